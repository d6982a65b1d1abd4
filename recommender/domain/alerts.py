"""Rare things that matter more than any average."""

from typing import NamedTuple

FEWEST_GUESTS = 2


class AlertKind(NamedTuple):
    id: str
    label: str
    months: int  # a report lapses when the hotel's reviews have gone on for this long after it


ALERT_KINDS = {
    kind.id: kind
    for kind in (
        AlertKind("bed-bugs", "Bed bugs", months=12),
        AlertKind("theft", "Theft", months=12),
        AlertKind("pests", "Mice or insects", months=12),
        AlertKind("mould", "Mould", months=6),
        AlertKind("building-works", "Building works", months=3),
    )
}
