"""The tables, and safe ways to open and read the database."""
