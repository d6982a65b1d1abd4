"""Cutting and tagging English clauses by rule."""
