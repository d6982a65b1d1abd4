"""Printing results, summaries and progress."""
