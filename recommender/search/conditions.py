"""What leaves a hotel out of the results, and which condition to give up when none is left."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from recommender.domain.scores import Score
from recommender.search.answers import Loosen
from recommender.search.area import Candidate
from recommender.search.request import Search
from recommender.wishes.wish import Wish

RADIUS = "radius"
MUST_STANDING = 0.5
MUST_FLOOR, MUST_WITHOUT_STANDING, MUST_ALWAYS = 6.5, 7.5, 9.0


@dataclass(frozen=True)
class Condition:
    name: str  # a parameter of the search, or a wish's id
    advice: str  # how to give it up
    failing: set[int]  # the numbers of the candidates that do not meet it


def conditions(
    search: Search, candidates: Sequence[Candidate], wishes: Sequence[Wish], columns: Sequence[Sequence[Score]]
) -> Iterator[Condition]:
    """There is a column for each wish, with a score for each candidate."""
    if search.radius:
        distances = enumerate(candidate.km for candidate in candidates)
        failing = {number for number, km in distances if km is None or km > search.radius}
        yield Condition(RADIUS, "Widen the radius", failing)
    for wish, column in zip(wishes, columns, strict=True):
        if wish.must:
            failing = {number for number, score in enumerate(column) if not meets(wish, score)}
            yield Condition(wish.id, f"Make {wish.label} important, not a must", failing)


def meets(wish: Wish, score: Score) -> bool:
    """Whether a hotel satisfies a must-have: it has the thing, and is in the better half of its city."""
    if wish.terms:
        return score.praise > score.complaints
    if score.lacking or score.score < MUST_FLOOR:
        return False
    if score.standing is None:
        return score.score >= MUST_WITHOUT_STANDING
    return score.standing >= MUST_STANDING or score.score >= MUST_ALWAYS


def what_to_loosen(applied: Sequence[Condition]) -> list[Loosen]:
    """Each condition with the hotels that dropping it alone would bring back, or else the one that fails most."""
    failures = Counter(number for condition in applied for number in condition.failing)
    options = [
        Loosen(condition.name, condition.advice, hotels=sum(failures[number] == 1 for number in condition.failing))
        for condition in sorted(applied, key=lambda condition: -len(condition.failing))
    ]
    options.sort(key=lambda option: -option.hotels)
    return [option for option in options if option.hotels] or options[:1]
