"""Stage 1: read files into reviews."""
