"""Everything that ingest reads from or writes to the database."""
