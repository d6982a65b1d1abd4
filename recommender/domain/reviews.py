"""The words that describe a review and the opinions in it."""

from enum import IntEnum, StrEnum
from typing import NamedTuple


class Part(IntEnum):
    """The texts of a review. Each is stored in the column of the same name."""

    TITLE = 0
    LIKED = 1
    DISLIKED = 2
    TEXT = 3


class Polarity(IntEnum):
    NEGATIVE = -1
    NEUTRAL = 0
    POSITIVE = 1


class Party(StrEnum):
    COUPLE = "couple"
    SOLO = "solo"
    GROUP = "group"
    YOUNG_FAMILY = "young-family"
    OLDER_FAMILY = "older-family"
    FAMILY = "family"  # as a review's party: the children's ages are not known; as a traveller: any family


class Purpose(StrEnum):
    LEISURE = "leisure"
    BUSINESS = "business"


OVERALL = "overall"  # scored like an aspect, for a traveller with no wishes
TRAVELLERS: dict[str, str] = {
    Party.COUPLE: "Couples",
    Party.SOLO: "Solo travellers",
    Party.GROUP: "Groups",
    Party.FAMILY: "Families",
    Party.YOUNG_FAMILY: "Families with young children",
    Party.OLDER_FAMILY: "Families with older children",
    Purpose.LEISURE: "Leisure travellers",
    Purpose.BUSINESS: "Business travellers",
}


class Members(NamedTuple):
    """The review field, and its values, that make a guest one type of traveller."""

    field: str
    values: list[str]


def members(traveller: str) -> Members:
    if traveller == Party.FAMILY:
        return Members("party", [Party.FAMILY.value, Party.YOUNG_FAMILY.value, Party.OLDER_FAMILY.value])
    return Members("purpose" if traveller in tuple(Purpose) else "party", [str(traveller)])
