"""What a hotel's owner should fix first."""

from collections import Counter
from dataclasses import dataclass
from statistics import fmean
from typing import Annotated

from recommender.directory.aspects import all_aspects
from recommender.directory.quotes import Quote
from recommender.domain import verdicts
from recommender.domain.answers import About
from recommender.domain.months import UNDATED
from recommender.domain.scores import Share
from recommender.domain.text import shown_term
from recommender.owner.evidence import Evidence, Selection
from recommender.owner.periods import RECENT, YEAR
from recommender.owner.score_gaps import score_gaps
from recommender.owner.things import Thing
from recommender.storage.snapshot import Snapshot
from recommender.wishes.vocabulary import vocabulary

FIXES_SHOWN, TERMS_SHOWN = 5, 5
LEAST_GAP = 0.2  # points, for the order alone: a complaint is worth something even where the scores do not show it


@dataclass(frozen=True)
class Cost:
    gap: Annotated[float, About("Points by which its guests scored below those with the same other complaints.")]
    margin: Annotated[float, About("Half the width of the gap's 95% interval.")]
    of_mean: Annotated[float, About("That gap, spread over all the scored reviews.")]
    is_clear: Annotated[bool, About("The gap is beyond its margin, and enough to notice.")]


@dataclass(frozen=True)
class Fix:
    id: Annotated[str, About("Its aspect's.")]
    thing: str
    label: str
    complaints: Annotated[int, About("Guests who complained of the thing.")]
    recent: Annotated[int | None, About("Those of them in the last two quarters. Null without dates.")]
    praise: Annotated[int, About("Guests who praised its aspect.")]
    their_score: Annotated[float | None, About("The mean score of those who complained.")]
    cost: Annotated[Cost | None, About("Null where fewer than five of them gave a score.")]
    priority: float
    terms: list[str]
    quotes: list[Quote]

    @property
    def is_a_pattern(self) -> bool:
        return self.complaints >= verdicts.PATTERN


@dataclass(frozen=True)
class Fixes:
    first: list[Fix]
    later: list[Fix]  # the other things that two guests or more complained of
    ceased: list[Fix]  # those that guests have stopped complaining of


def ranked_fixes(data: Snapshot, evidence: Evidence) -> Fixes:
    """In order of guests times gap, with what fewer than five guests said last. They have no quotes yet."""
    complainers = {thing: evidence.reviews(Selection(thing)) for thing in evidence.things}
    repeated = {thing: guests for thing, guests in complainers.items() if len(guests) >= verdicts.REPEATED}
    costs = _costs(data, evidence, repeated)
    fixes = [_fix(data, evidence, evidence.things[thing], costs.get(thing)) for thing in repeated]
    fixes.sort(key=lambda fix: (not fix.is_a_pattern, -fix.priority, fix.thing))
    ceased = [fix for fix in fixes if _has_ceased(evidence, fix.thing)]
    current = [fix for fix in fixes if fix not in ceased]
    return Fixes(current[:FIXES_SHOWN], later=current[FIXES_SHOWN:], ceased=ceased)


def _costs(data: Snapshot, evidence: Evidence, things: dict[str, set[int]]) -> dict[str, Cost]:
    """By thing. The rest of each aspect's complaints take part too, or the things would be blamed for them."""
    remarks = [remark for thing in things for remark in evidence.remarks[thing]]
    complainers = dict(things)
    for aspect in all_aspects(data):
        told = {remark.review_id for remark in remarks if aspect in remark.aspects}
        complainers[f"the rest of {aspect}"] = evidence.reviews(Selection(aspect=aspect)) - told
    scores = {review: guest.score for review, guest in evidence.guests.items() if guest.score is not None}
    return {
        thing: Cost(
            gap=round(gap.points, 2),
            margin=round(gap.margin, 2),
            of_mean=round(gap.points * scored / len(scores), 3),
            is_clear=verdicts.is_a_score_gap(gap.points, gap.margin),
        )
        for thing, gap in score_gaps(scores, complainers).items()
        if thing in things and (scored := len(things[thing] & scores.keys())) >= verdicts.PATTERN
    }


def _fix(data: Snapshot, evidence: Evidence, thing: Thing, cost: Cost | None) -> Fix:
    guests, theirs = evidence.count(Selection(thing.id)), evidence.scores(Selection(thing.id))
    known = vocabulary(data)
    named = Counter(remark.term for remark in evidence.remarks[thing.id] if remark.term in known)
    return Fix(
        id=thing.aspect,
        thing=thing.id,
        label=thing.label,
        complaints=guests,
        recent=evidence.count(Selection(thing.id, period=RECENT)) if evidence.periods[RECENT] else None,
        praise=evidence.count(Selection(aspect=thing.aspect, polarity="positive")),
        their_score=round(fmean(theirs), 2) if theirs else None,
        cost=cost,
        priority=round(guests * max(cost.gap if cost else 0, LEAST_GAP), 2),
        terms=[shown_term(term) for term, _ in named.most_common(TERMS_SHOWN)],
        quotes=[],
    )


def _has_ceased(evidence: Evidence, thing: str) -> bool:
    """Only after a year without a complaint, since hot rooms come back each summer."""
    months = [evidence.guests[review].month for review in evidence.reviews(Selection(thing))]
    if UNDATED in months or max(months) >= evidence.periods[RECENT].stop - YEAR:
        return False
    written = [guest.month for guest in evidence.guests.values() if guest.wrote and guest.month != UNDATED]
    since = sum(month > max(months) for month in written)
    return verdicts.change(Share(0, since), Share(len(months), len(written) - since)) is not None
