"""Which hotel a review is about, and where that hotel is."""
