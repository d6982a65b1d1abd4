"""Comparing classifiers on any labelled texts."""
