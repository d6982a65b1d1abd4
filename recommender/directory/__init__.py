"""Look-ups in one refresh: cities, hotels, aspects, places, scores, quotes and totals."""
