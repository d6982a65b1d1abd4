"""What the wish reader marks in a request, and the columns of its logits. A change to those needs new weights."""

from dataclasses import dataclass
from enum import StrEnum

from recommender.domain.reviews import Party


class Strength(StrEnum):
    WANTED = "wanted"
    NICE = "nice"
    MUST = "must"
    REJECTED = "rejected"  # not wanted, or not cared about


OTHER = "other"  # a real wish that has no id
WISH_TAGS = (
    *"""location staff checkin cleanliness quiet room space bed bathroom climate wifi amenities view style breakfast
    dining wellness parking value step-free lift walk-in-shower bathtub air-conditioning kettle coffee-machine fridge
    kitchen safe desk balcony blackout pool spa gym terrace garden bar restaurant room-service ev-charging
    airport-shuttle bikes laundry luggage-storage early-checkin late-checkout cot family-room pets gluten-free vegan
    halal smoke-free safe-area""".split(),
    OTHER,
)
PARTY_OF_TAG = {f"@{party}": party for party in (Party.SOLO, Party.COUPLE, Party.FAMILY, Party.GROUP)}
PLACE, CITY, PRICE = "@place", "@city", "@price"  # to stay near, to travel to, and to pay for a night at most
TAGS = (*WISH_TAGS, *PARTY_OF_TAG, PLACE, CITY, PRICE)

# Each tag is a yes or a no. The strengths are a choice, which matters where a word names a wish.
TAG_COLUMNS = slice(0, len(TAGS))
STRENGTH_COLUMNS = slice(len(TAGS), len(TAGS) + len(Strength))
COLUMNS = STRENGTH_COLUMNS.stop

SURE = 0.65  # the confidence from which a mark is acted on; chosen on the tuning requests


@dataclass(frozen=True)
class Mark:
    """A run of words with one tag."""

    tag: str
    start: int  # offsets into the request
    end: int
    confidence: float
    strength: Strength

    def overlaps(self, other: "Mark") -> bool:
        return self.start < other.end and other.start < self.end

    def holds(self, other: "Mark") -> bool:
        return self.start <= other.start and other.end <= self.end


@dataclass(frozen=True)
class MarkedWord:
    written: str
    start: int
    end: int
    strength: Strength  # if it names a wish


@dataclass(frozen=True)
class MarkedRequest:
    text: str
    words: list[MarkedWord]
    marks: list[Mark]

    def said(self, mark: Mark) -> str:
        return self.text[mark.start : mark.end]

    def tagged(self, *tags: str) -> list[Mark]:
        return [mark for mark in self.marks if mark.tag in tags]

    def surely(self, *tags: str) -> list[Mark]:
        return [mark for mark in self.tagged(*tags) if mark.confidence >= SURE]
