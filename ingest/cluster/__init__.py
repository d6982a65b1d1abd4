"""A first ingest or a refit on PostgreSQL, in which a cluster's workers write to staging tables themselves."""
