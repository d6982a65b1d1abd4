"""Many rows held as a dataclass of columns, which cross between processes far faster than rows do."""

from collections.abc import Sequence
from dataclasses import fields
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

Value = TypeVar("Value")
Columns = TypeVar("Columns")

Whole = NDArray[np.int64]
Flags = NDArray[np.bool_]
Names = NDArray[Any]
Column: TypeAlias = Sequence[Value] | NDArray[Any]  # in an array of floats, NaN stands for None


def plain_columns(columns: "DataclassInstance", bool_as: type = bool) -> dict[str, Sequence[Any]]:
    """Each column by its name, holding Python's own values. SQLite's driver takes numbers far faster than booleans."""
    plain = {field.name: _plain(getattr(columns, field.name), bool_as) for field in fields(columns)}
    lengths = {name: len(values) for name, values in plain.items()}
    if len(set(lengths.values())) > 1:
        raise ValueError(f"The columns of {type(columns).__name__} differ in length: {lengths}.")
    return plain


def rows_of(columns: "DataclassInstance") -> list[SimpleNamespace]:
    """Each entry with the columns' names. It is slow, and is for a few texts."""
    plain = plain_columns(columns)
    return [SimpleNamespace(**dict(zip(plain, entry, strict=True))) for entry in zip(*plain.values(), strict=True)]


def chosen_rows(columns: Columns, chosen: NDArray[Any]) -> Columns:
    """By a mask or by their numbers."""
    return type(columns)(**{name: np.asarray(column)[chosen] for name, column in vars(columns).items()})


def listed_rows(columns: Columns, numbers: Sequence[int]) -> Columns:
    """The same for columns that are lists."""
    return type(columns)(**{name: [column[number] for number in numbers] for name, column in vars(columns).items()})


def joint_key(*keys: NDArray[np.integer]) -> Whole:
    """One number for each row, which sorts as its keys do, and several times faster."""
    joint = np.zeros(len(keys[0]), np.int64)
    for key in keys if len(joint) else ():
        from_zero = key.astype(np.int64) - key.min()
        if (int(joint.max()) + 1) * (int(from_zero.max()) + 1) > np.iinfo(np.int64).max:
            joint, from_zero = (np.unique(sparse, return_inverse=True)[1] for sparse in (joint, from_zero))
        joint = joint * (from_zero.max() + 1) + from_zero
    return joint


def _plain(column: Column[Any], bool_as: type) -> Sequence[Any]:
    if not isinstance(column, np.ndarray):
        return column
    if column.dtype.kind == "b":
        column = column.astype(bool_as)
    values: list[Any] = (np.ma.masked_array(column, np.isnan(column)) if column.dtype.kind == "f" else column).tolist()
    return values
