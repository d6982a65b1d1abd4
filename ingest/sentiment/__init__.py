"""Stages 3 and 4: weak labels, and the classifiers trained on them."""
