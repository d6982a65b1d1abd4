"""Learning what is particular to an operator's own reviews."""
