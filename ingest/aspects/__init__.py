"""Stages 5 to 7: find nouns, cluster and name them, and tag clauses."""
