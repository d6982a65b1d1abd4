"""What reviews hold that we do not pass on: contact details, and people's names in featured quotes."""
