"""Stage 8: from opinions to tallies, quotes and scores."""
