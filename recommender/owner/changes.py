"""What changed in a hotel's last two quarters, against the year before them."""

from collections.abc import Iterator
from dataclasses import dataclass
from statistics import fmean
from typing import Annotated

from recommender.directory.aspects import all_aspects
from recommender.domain import verdicts
from recommender.domain.answers import About
from recommender.domain.scores import Share
from recommender.owner.evidence import WRITTEN, Evidence, Selection
from recommender.owner.periods import BEFORE, RECENT, YEAR_AGO, Period, shown_period
from recommender.storage.snapshot import Snapshot


@dataclass(frozen=True)
class Stretch(Period):
    written: Annotated[int, About("Its reviews that have words, which a change's guests are out of.")]
    scored: int
    guest_score: float | None


@dataclass(frozen=True)
class Change:
    label: str
    thing: str | None
    aspect: Annotated[str | None, About("Given where it is not of one thing.")]
    polarity: Annotated[str, About("positive for praise, negative for complaints.")]
    recent: Annotated[int, About("Guests.")]
    before: int
    rose: bool

    @property
    def is_good(self) -> bool:
        return self.rose == (self.polarity == "positive")


@dataclass(frozen=True)
class Lately:
    recent: Stretch
    before: Stretch
    is_comparable: Annotated[bool, About("Both have enough reviews with words.")]
    knows_the_season: Annotated[bool, About("So have the same months a year earlier.")]
    score_change: Annotated[float | None, About("Given where it is beyond chance.")]
    changes: list[Change]


def lately(data: Snapshot, evidence: Evidence) -> Lately | None:
    """None where no review has a date."""
    if not evidence.periods[RECENT]:
        return None
    written = {period: evidence.count(Selection(period=period, having=WRITTEN)) for period in evidence.periods}
    scores = {period: evidence.scores(Selection(period=period)) for period in evidence.periods}

    def stretch(period: str) -> Stretch:
        mean = round(fmean(scores[period]), 2) if scores[period] else None
        shown = shown_period(evidence.periods[period])
        return Stretch(**vars(shown), written=written[period], scored=len(scores[period]), guest_score=mean)

    found = [_change(evidence, label, subject, written) for label, subject in _subjects(data, evidence)]
    return Lately(
        recent=stretch(RECENT),
        before=stretch(BEFORE),
        is_comparable=min(written[RECENT], written[BEFORE]) >= verdicts.FEW_REVIEWS,
        knows_the_season=written[YEAR_AGO] >= verdicts.FEW_REVIEWS,
        score_change=verdicts.score_change(scores[RECENT], scores[BEFORE]),
        changes=sorted(filter(None, found), key=lambda change: change.is_good),
    )


def _subjects(data: Snapshot, evidence: Evidence) -> Iterator[tuple[str, Selection]]:
    for thing in evidence.things.values():
        yield thing.label, Selection(thing.id)
    for aspect in all_aspects(data).values():
        for polarity in ("negative", "positive"):
            yield aspect.label, Selection(aspect=aspect.id, polarity=polarity)


def _change(evidence: Evidence, label: str, subject: Selection, written: dict[str, int]) -> Change | None:
    shares = {period: Share(evidence.count(subject._replace(period=period)), written[period]) for period in written}
    direction = verdicts.change(shares[RECENT], shares[BEFORE], same_season=shares[YEAR_AGO])
    if direction is None:
        return None
    return Change(
        label=label,
        thing=subject.thing,
        aspect=subject.aspect,
        polarity=subject.polarity,
        recent=shares[RECENT].guests,
        before=shares[BEFORE].guests,
        rose=direction > 0,
    )
