"""What a traveller asks for. The command line, the API and the page all fill in the same request."""

from collections.abc import Sequence
from dataclasses import dataclass

from recommender.domain.errors import UserError
from recommender.domain.geometry import Point
from recommender.wishes.reading import MAX_CHARACTERS

MAX_LIMIT = 500
MAX_RADIUS_KM = 500
MAX_PRICE = 1_000_000_000
MAX_STARS = 5
SORTS = ("match", "nearest", "price")


@dataclass(frozen=True)
class Search:
    city: str | None = None
    near: Point | None = None
    default_city: str | None = None  # where neither those nor the words give a place
    want: Sequence[str] = ()
    must: Sequence[str] = ()
    default_want: Sequence[str] = ()  # from a past stay; those two and the words win over it
    like: int | None = None  # the id of a hotel whose distinctions to rank on
    unknown: bool = False  # list the hotels that a must for a need leaves out as unknown, in place of the rest
    words: str = ""
    drop: Sequence[str] = ()  # the ids of what the words say, but the search should not act on
    party: str | None = None
    purpose: str | None = None
    radius: float | None = None
    max_price: float | None = None
    currency: str | None = None  # of prices to filter and sort on; by default, the commonest in the area
    stars: float | None = None  # at least
    sort: str = "match"
    limit: int = 10
    offset: int = 0
    languages: Sequence[str] = ()  # that the traveller reads, which quotes prefer

    def __post_init__(self) -> None:
        if self.radius is not None and not 0 < self.radius <= MAX_RADIUS_KM:
            raise UserError(f"The radius must be above 0 and up to {MAX_RADIUS_KM} km.")
        if self.max_price is not None and not 0 < self.max_price <= MAX_PRICE:
            raise UserError(f"The highest price must be above 0 and up to {MAX_PRICE:,}.")
        if self.stars is not None and not 1 <= self.stars <= MAX_STARS:
            raise UserError(f"The stars must be from 1 to {MAX_STARS}.")
        if len(self.words) > MAX_CHARACTERS:
            raise UserError(f"A wish in words can be up to {MAX_CHARACTERS} characters long.")

    @property
    def travellers(self) -> list[str]:
        return [traveller for traveller in (self.party, self.purpose) if traveller]
