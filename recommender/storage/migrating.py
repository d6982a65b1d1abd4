"""Which version of the schema a database has, and bringing it up to date."""

import pkgutil
from functools import cache
from importlib import import_module

from sqlalchemy import Connection, inspect, text

from recommender.domain.errors import UserError

# Our own name for it, so that another program that uses Alembic is not taken for us.
VERSION_TABLE = "staymatch_version"
NOT_OURS = "{} is not a staymatch database, so it was left untouched. Choose another --db."


@cache
def known_revisions() -> list[str]:
    """Read from the file names (v0001_...), because importing Alembic would slow every command."""
    modules = pkgutil.iter_modules(import_module("recommender.migrations.versions").__path__)
    return sorted(module.name[1:5] for module in modules)


def latest_revision() -> str:
    return known_revisions()[-1]


def revision(connection: Connection, name: str) -> str | None:
    """None for an empty database."""
    tables = inspect(connection).get_table_names()
    if not tables:
        return None
    if VERSION_TABLE not in tables:
        raise UserError(NOT_OURS.format(name))
    found = connection.scalar(text(f"SELECT version_num FROM {VERSION_TABLE}"))
    if found not in known_revisions():
        raise UserError(f"{name} was written by a newer staymatch, so it was left untouched. Upgrade staymatch.")
    return str(found)


def migrate(connection: Connection) -> None:
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", "recommender.migrations:.")
    command.upgrade(config, "head")
