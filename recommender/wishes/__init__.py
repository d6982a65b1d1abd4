"""What a traveller wants, and reading it from their words."""
