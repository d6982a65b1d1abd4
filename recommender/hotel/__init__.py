"""One hotel's profile and reviews, its alternatives, what its owner should fix, and comparisons."""
