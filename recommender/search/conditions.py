"""What leaves a hotel out of the results, and which condition to give up when none is left."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from recommender.domain.scores import Score
from recommender.domain.verdicts import FEW_REVIEWS
from recommender.search.answers import Loosen, RankedWish, WishFacts
from recommender.search.area import Candidate
from recommender.search.request import Search
from recommender.wishes.wish import Wish

RADIUS, MAX_PRICE, STARS = "radius", "max_price", "stars"
MUST_STANDING = 0.5
MUST_FLOOR, MUST_WITHOUT_STANDING, MUST_ALWAYS = 6.5, 7.5, 9.0
MUST_PRAISE = 2  # guests, or one where the hotel has few reviews
MUST_COMPLAINTS_PER_PRAISE = 2  # at most; even the best air conditioning draws more complaints than praise


@dataclass(frozen=True)
class Condition:
    name: str  # a parameter of the search, or a wish's id
    advice: str  # how to give it up
    failing: set[int]  # the numbers of the candidates that do not meet it
    unknown: set[int] = field(default_factory=set)  # those of them that only lack evidence


def conditions(
    search: Search, candidates: Sequence[Candidate], wishes: Sequence[Wish], columns: Sequence[Sequence[Score]]
) -> Iterator[Condition]:
    """There is a column for each wish, with a score for each candidate."""
    if search.radius:
        yield within(RADIUS, "Widen the radius", [candidate.sure_km for candidate in candidates], most=search.radius)
    if search.stars:
        yield within(STARS, "Allow any stars", [candidate.hotel.stars for candidate in candidates], least=search.stars)
    for wish, column in zip(wishes, columns, strict=True):
        if wish.must and not wish.need:
            failing = {number for number, score in enumerate(column) if not meets(wish, score)}
            yield Condition(wish.id, f"Make {wish.label} important, not a must", failing)


def within(
    name: str, advice: str, figures: Sequence[float | None], least: float = 0, most: float = math.inf
) -> Condition:
    """There is a figure for each candidate. One that is unknown fails."""
    unknown = {number for number, figure in enumerate(figures) if figure is None}
    outside = {number for number, figure in enumerate(figures) if figure is not None and not least <= figure <= most}
    return Condition(name, advice, failing=unknown | outside, unknown=unknown)


def meets(wish: Wish, score: Score) -> bool:
    """Whether a hotel satisfies a must-have: guests praise it, and it is in the better half of its city."""
    if wish.terms:
        return score.praise > score.complaints
    if score.lacking or score.score < MUST_FLOOR or not _is_praised(score):
        return False
    if score.standing is None:
        return score.score >= MUST_WITHOUT_STANDING
    return score.standing >= MUST_STANDING or score.score >= MUST_ALWAYS


def _is_praised(score: Score) -> bool:
    """A good level can give a good score with no praise at all. That is a guess, and a must needs guests' word."""
    needed = MUST_PRAISE if score.reviews >= FEW_REVIEWS else 1
    return score.praise >= needed and score.complaints <= MUST_COMPLAINTS_PER_PRAISE * score.praise


def with_hotels_removed(wishes: Sequence[Wish], applied: Sequence[Condition]) -> list[RankedWish]:
    failing = {condition.name: condition.failing for condition in applied}
    too_far = failing.get(RADIUS, set())
    return [
        RankedWish(**vars(WishFacts.of(wish)), removed=len(failing[wish.id] - too_far) if wish.must else None)
        for wish in wishes
    ]


def what_to_loosen(applied: Sequence[Condition]) -> list[Loosen]:
    """Each condition with the hotels that dropping it alone would bring back, or else the one that fails most."""
    failures = Counter(number for condition in applied for number in condition.failing)
    options = [
        Loosen(condition.name, condition.advice, hotels=sum(failures[number] == 1 for number in condition.failing))
        for condition in sorted(applied, key=lambda condition: -len(condition.failing))
    ]
    options.sort(key=lambda option: -option.hotels)
    return [option for option in options if option.hotels] or options[:1]
