"""Running pure work on every core, or on a cluster."""
