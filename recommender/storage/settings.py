"""The few facts that belong to a database as a whole."""

from typing import Any

from sqlalchemy import Connection, select

from recommender.storage.tables import settings

IS_SAMPLE = "is_sample"
CATALOGUE_SETTING = "catalogue"  # the text of the operator's own


def read_setting(connection: Connection, name: str) -> Any:
    return connection.scalar(select(settings.c.value).where(settings.c.name == name))


def write_setting(connection: Connection, name: str, value: Any) -> None:
    connection.execute(settings.delete().where(settings.c.name == name))
    connection.execute(settings.insert(), {"name": name, "value": value})
