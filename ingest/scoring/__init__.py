"""Stage 8: from stored aggregates to scores. estimate.py lists the steps, and docs/scoring.md explains them."""
