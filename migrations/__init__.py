"""Alembic migrations, installed as `recommender.migrations`."""
