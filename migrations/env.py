"""Runs on the connection that `recommender.storage.migrating.migrate` passes in."""

from alembic import context

from recommender.storage.migrating import VERSION_TABLE
from recommender.storage.tables import metadata

context.configure(
    connection=context.config.attributes["connection"],
    target_metadata=metadata,
    version_table=VERSION_TABLE,
    render_as_batch=True,
    transactional_ddl=True,
)
with context.begin_transaction():
    context.run_migrations()
