"""Choosing rows by any number of ids."""

from collections.abc import Iterable

from sqlalchemy import BigInteger, ColumnElement, bindparam


def is_among(column: ColumnElement[int], ids: Iterable[int]) -> ColumnElement[bool]:
    """The ids are written into the statement, since databases limit its parameters."""
    return column.in_(bindparam(None, list(ids), BigInteger, expanding=True, literal_execute=True))
