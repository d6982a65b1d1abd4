"""Weak labels, and the classifiers trained on them."""
