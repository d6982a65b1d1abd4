"""A hotel's score on one wish, as it is stored and as it is shown."""

from dataclasses import dataclass
from datetime import date
from typing import Annotated, Literal, NamedTuple

from recommender.domain.answers import About
from recommender.domain.reviews import OVERALL, Polarity

THIN_MENTIONS = 5

Trend = Literal["improving", "declining"]
_TRENDS: dict[int, Trend | None] = {1: "improving", 0: None, -1: "declining"}


class Share(NamedTuple):
    """So many guests out of so many reviews."""

    guests: int
    reviews: int

    @property
    def rate(self) -> float:
        return self.guests / self.reviews if self.reviews else 0


@dataclass(frozen=True)
class Usual:
    """The shares of all the reviews in a city that praise an aspect, and that complain of it."""

    praise: float
    complaints: float

    def on(self, polarity: Polarity) -> float:
        return self.praise if polarity == Polarity.POSITIVE else self.complaints


class Score(NamedTuple):
    score: float
    margin: float
    standing: float | None
    reviews: int  # all the hotel's, whatever they mention
    praise: int = 0
    neutral: int = 0
    complaints: int = 0
    trend: int = 0
    trend_since: date | None = None
    lacking: bool = False
    watch_out: bool = False
    usual: Usual | None = None  # of an aspect, in a city that is large enough for standings

    @property
    def praising(self) -> Share:
        return Share(self.praise, self.reviews)

    @property
    def complaining(self) -> Share:
        return Share(self.complaints, self.reviews)

    @property
    def mentions(self) -> int:
        return self.praise + self.neutral + self.complaints


class TravellerScore(NamedTuple):
    """How one type of traveller's verdict differs from everyone's."""

    shift: float = 0
    reviews: int = 0  # all theirs of the hotel, whatever they mention
    praise: int = 0
    neutral: int = 0
    complaints: int = 0

    @property
    def mentions(self) -> int:
        return self.praise + self.neutral + self.complaints


@dataclass(frozen=True)
class AspectScore:
    id: str
    label: str
    better: Annotated[str, About("Completes '... than 92% of Paris hotels'.")]
    score: Annotated[float, About("0 to 10.")]
    margin: Annotated[float, About("Half the width of a 90% interval.")]
    standing: Annotated[
        float | None, About("The share of the city's other hotels that it beats, if guests bear it out.")
    ]
    reviews: Annotated[int, About("All the hotel's, which the counts are out of.")]
    usual: Usual | None
    praise: int
    neutral: int
    complaints: int
    trend: Annotated[Trend | None, About("Given where it is more than noise.")]
    trend_since: Annotated[date | None, About("The start of the quarter in which that change began.")]
    lacking: Annotated[bool, About("Guests say that there is none. Silence is never lacking.")]
    thin: Annotated[bool, About("Fewer than five reviews mention it. For `overall`, there are fewer than five.")]

    @property
    def mentions(self) -> int:
        return self.praise + self.neutral + self.complaints

    @property
    def is_overall(self) -> bool:
        return self.id == OVERALL


def shown_score(score: Score, *, id: str, label: str, better: str) -> AspectScore:
    return AspectScore(
        id=id,
        label=label,
        better=better,
        score=round(score.score, 3),
        margin=score.margin,
        standing=score.standing,
        reviews=score.reviews,
        usual=score.usual,
        praise=score.praise,
        neutral=score.neutral,
        complaints=score.complaints,
        trend=_TRENDS[score.trend],
        trend_since=score.trend_since,
        lacking=score.lacking,
        thin=(score.reviews if id == OVERALL else score.mentions) < THIN_MENTIONS,
    )
