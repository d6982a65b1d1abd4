"""What a hotel's owner should fix first."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from sqlalchemy import func, select

from recommender.directory.aspects import all_aspects
from recommender.directory.hotels import Hotel
from recommender.directory.quotes import Quote, QuoteBook
from recommender.domain.reviews import Polarity
from recommender.domain.scores import AspectScore
from recommender.domain.text import shown_term
from recommender.domain.verdicts import REPEATED
from recommender.hotel.opinion_filters import on_aspect
from recommender.storage.repeats import is_counted
from recommender.storage.snapshot import Snapshot
from recommender.storage.tables import opinions, reviews, terms
from recommender.wishes.wish import Wish

FIXES_SHOWN, QUOTES_SHOWN, TERMS_SHOWN = 5, 3, 5
DOUBT_REVIEWS = 5  # pulls the lost score of a handful of complainers toward the usual half point
USUAL_LOSS = 0.5


@dataclass(frozen=True)
class Fix:
    id: str
    label: str
    complaints: int
    praise: int
    their_score: float | None  # the mean guest score of those who complained
    priority: float
    terms: list[str]
    quotes: list[Quote]


def fix_first(data: Snapshot, hotel: Hotel, aspects: Iterable[AspectScore]) -> list[Fix]:
    fixes = [_fix(data, hotel, aspect) for aspect in aspects if aspect.complaints >= REPEATED]
    first = sorted(fixes, key=lambda fix: -fix.priority)[:FIXES_SHOWN]
    book = QuoteBook(data, [hotel.id], [Wish.of(all_aspects(data)[fix.id]) for fix in first])

    def quotes(fix: Fix) -> list[Quote]:
        return [quote for _ in range(QUOTES_SHOWN) if (quote := book.take(hotel.id, fix.id, Polarity.NEGATIVE))]

    return [replace(fix, quotes=quotes(fix)) for fix in first]


def _fix(data: Snapshot, hotel: Hotel, aspect: AspectScore) -> Fix:
    """Its priority is the guests who complained, times how far below the hotel's mean they scored it."""
    said_here = (opinions.c.hotel_id == hotel.id) & is_counted(opinions.c.review_id)
    complaining = said_here, on_aspect(hotel, aspect.id, Polarity.NEGATIVE)
    figures = select(func.count(reviews.c.score).label("scored"), func.avg(reviews.c.score).label("mean"))
    theirs = data.row(figures.where(reviews.c.id.in_(select(opinions.c.review_id).where(*complaining))))
    lost = max((hotel.guest_score or 0) - (theirs.mean or 0), 0)
    loss = (theirs.scored * lost + DOUBT_REVIEWS * USUAL_LOSS) / (theirs.scored + DOUBT_REVIEWS)
    telling = select(terms.c.term).where(terms.c.origin != "hints")
    named = select(opinions.c.term).where(*complaining, opinions.c.term.in_(telling)).group_by(opinions.c.term)
    commonest = data.rows(named.order_by(func.count().desc(), opinions.c.term).limit(TERMS_SHOWN))
    return Fix(
        id=aspect.id,
        label=aspect.label,
        complaints=aspect.complaints,
        praise=aspect.praise,
        their_score=theirs.mean and round(theirs.mean, 2),
        priority=round(aspect.complaints * loss, 2),
        terms=[shown_term(row.term) for row in commonest],
        quotes=[],
    )
