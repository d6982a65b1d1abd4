"""The labels and the recipe that make the shipped weights. It is not in the wheel."""
