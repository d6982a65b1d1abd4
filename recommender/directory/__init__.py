"""Look-ups in one refresh: hotels, places, scores, quotes and totals."""
