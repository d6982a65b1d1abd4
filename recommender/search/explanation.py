"""Why each hotel is where it is: its figures on each wish, quotes, and what to watch out for."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from recommender.directory.alerts import alerts_of
from recommender.directory.aspects import AspectInfo, all_aspects
from recommender.directory.need_evidence import HotelNeed, needs_of
from recommender.directory.quotes import QuoteBook, Quotes
from recommender.directory.scores import hotel_scores, warnings_in
from recommender.directory.things import counted_once
from recommender.domain import verdicts
from recommender.domain.reviews import Polarity
from recommender.domain.scores import AspectScore, Score
from recommender.search.answers import AreaKind, Result, Strength, TravellerWishScore, WatchOut, WishScore
from recommender.search.good_value import good_values
from recommender.search.like_you import guests_like_you, like_you
from recommender.search.matching import Ranked, contributions, shares
from recommender.search.request import Search
from recommender.storage.snapshot import Snapshot
from recommender.wishes.wish import OVERALL_WISH, Wish

STRENGTHS_SHOWN = 2


@dataclass(frozen=True)
class _Remarks:
    """What is said of a hotel although the traveller did not ask."""

    strengths: list[AspectScore]
    warnings: list[AspectScore]


def explain(
    data: Snapshot, page: Sequence[Ranked], wishes: Sequence[Wish], search: Search, area_kind: AreaKind
) -> list[Result]:
    if not page:
        return []
    page = _with_guests_counted_once(data, page, wishes)
    remarks, travellers = _remarks(data, page, wishes), search.travellers
    unasked = {entry.id for remarked in remarks.values() for entry in remarked.strengths + remarked.warnings}
    quoted = [*wishes, *(Wish.of(all_aspects(data)[aspect]) for aspect in unasked)]
    book = QuoteBook(data, list(remarks), quoted, search.languages)
    needs = needs_of(data, list(remarks), [wish.need for wish in wishes if wish.need], search.languages)
    alerts = alerts_of(data, list(remarks), search.languages)
    values = good_values(data, page, wishes or [OVERALL_WISH], travellers)

    def result(ranked: Ranked) -> Result:
        hotel, km, remarked = ranked.hotel, _shown_km(ranked), remarks[ranked.hotel.id]
        wished_needs = {wish.id: needs[hotel.id][wish.need.id] for wish in wishes if wish.need}
        entries = _wish_scores(data, ranked, wishes or [OVERALL_WISH], travellers, book, wished_needs)
        return Result(
            **vars(hotel.facts()),
            match=round(ranked.match, 3),
            distance_cost=round(ranked.distance_cost, 3),
            aspects={entry.id: entry for entry in entries},
            needs=wished_needs,
            alerts=alerts[hotel.id],
            distance_km=None if area_kind == "city" else km,
            centre_km=km if area_kind == "city" else None,
            strengths=[
                Strength(**vars(entry), quotes=book.both(hotel.id, entry.id), criticised=False)
                for entry in remarked.strengths
            ],
            watch_out=[
                WatchOut(**vars(entry), quote=book.take(hotel.id, entry.id, Polarity.NEGATIVE))
                for entry in remarked.warnings
            ],
            guests_like_you=guests_like_you(data, hotel, travellers) if travellers else None,
            good_value=values.get(hotel.id),
        )

    return list(map(result, page))


def _shown_km(ranked: Ranked) -> float | None:
    if ranked.km is None:
        return None
    return float(math.floor(ranked.km) + 1) if ranked.hotel.approximate else round(ranked.km, 2)


def _with_guests_counted_once(data: Snapshot, page: Sequence[Ranked], wishes: Sequence[Wish]) -> list[Ranked]:
    columns = [{ranked.hotel.id: ranked.scores[number] for ranked in page} for number in range(len(wishes) or 1)]
    for number, wish in enumerate(wishes):
        if len(wish.terms) > 1:
            columns[number] = counted_once(data, columns[number], wish.terms)
    return [ranked._replace(scores=[column[ranked.hotel.id] for column in columns]) for ranked in page]


def _wish_scores(
    data: Snapshot,
    ranked: Ranked,
    wishes: Sequence[Wish],
    travellers: Sequence[str],
    book: QuoteBook,
    needs: Mapping[str, HotelNeed],
) -> Iterator[WishScore]:
    for wish, score, points in zip(wishes, ranked.scores, contributions(ranked.scores, shares(wishes)), strict=True):
        quotes = _as_quotes(needs[wish.id]) if wish.need else book.both(ranked.hotel.id, wish.id)
        entry = WishScore(
            **vars(wish.describe(score)),
            weight=wish.weight,
            contribution=round(points, 3),
            quotes=quotes,
            criticised=needs[wish.id].criticised if wish.need else verdicts.is_complaint_typical(score),
        )
        if travellers and wish.aspect and not wish.terms:
            entry = TravellerWishScore(**vars(entry), like_you=like_you(data, ranked.hotel, wish.id, travellers))
        yield entry


def _as_quotes(need: HotelNeed) -> Quotes:
    said = need.quotes
    against = said.lacks if need.status == "lacks" else said.complaint or said.lacks
    return Quotes(praise=said.has if need.praise else None, complaint=against)


def _remarks(data: Snapshot, page: Sequence[Ranked], wishes: Sequence[Wish]) -> dict[int, _Remarks]:
    """With no wishes, a hotel is introduced by what it does best."""
    aspects, hotels = all_aspects(data), [ranked.hotel for ranked in page]
    asked = {wish.aspect for wish in wishes if not wish.terms}
    if wishes:  # only the warnings are needed, and those are few enough to remember
        stored = {hotel.id: warnings_in(data, hotel.city).get(hotel.id, {}) for hotel in hotels}
    else:
        stored = hotel_scores(data, [hotel.id for hotel in hotels])
    remarks = {}
    for hotel_id, scores in stored.items():
        unasked = {aspect: score for aspect, score in scores.items() if aspect in aspects and aspect not in asked}
        best = [] if wishes else verdicts.strengths({aspect: scores[aspect] for aspect in aspects})
        remarks[hotel_id] = _Remarks(
            strengths=_described(best[:STRENGTHS_SHOWN], aspects, scores),
            warnings=_described(verdicts.warnings(unasked), aspects, scores),
        )
    return remarks


def _described(chosen: list[str], aspects: Mapping[str, AspectInfo], scores: Mapping[str, Score]) -> list[AspectScore]:
    return [Wish.of(aspects[aspect]).describe(scores[aspect]) for aspect in chosen]
