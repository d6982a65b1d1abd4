"""One hotel's profile and reviews, its alternatives, and comparisons."""
