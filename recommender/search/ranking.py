"""The one ranking function behind the command line, the API and the page."""

from recommender.search.answers import Recommendations
from recommender.search.area import unknown_last
from recommender.search.conditions import what_to_loosen, with_hotels_removed
from recommender.search.explanation import explain
from recommender.search.left_out import count_left_out
from recommender.search.need_musts import left_out_as_unknown
from recommender.search.past_stays import without
from recommender.search.pricing import with_price_note
from recommender.search.request import Search
from recommender.search.settling import Settled, settle
from recommender.search.weighing import Weighing, weigh
from recommender.storage.snapshot import Snapshot


def recommend(data: Snapshot, asked: Search) -> Recommendations:
    settled = settle(data, asked)
    search, area, pricing = settled.search, without(settled.liked, settled.area), settled.pricing
    weighed = weigh(data, settled, area)
    applied = weighed.conditions
    passing = set(range(len(area.candidates))).difference(*(condition.failing for condition in applied))
    unknown = left_out_as_unknown(weighed.need_musts, weighed.filters)
    lists_unknown = search.unknown and bool(weighed.need_musts)
    ranked = _in_order(settled, weighed, unknown if lists_unknown else passing)
    page = list(map(weighed.ranked, ranked[search.offset : search.offset + search.limit]))
    return Recommendations(
        results=explain(data, page, settled.wishes, search, area.kind),
        total=len(ranked),
        unknown=len(unknown),
        left_out=count_left_out(weighed, lists_unknown),
        offset=search.offset,
        area=area.shown(),
        listed=pricing.listed,
        currency=pricing.currency,
        budget=pricing.budget,
        wishes=with_hotels_removed(settled.wishes, applied),
        reading=with_price_note(settled.reading, pricing),
        like=settled.liked,
        loosen=[] if ranked or passing else what_to_loosen(applied),
        refresh=data.run_id,
    )


def _in_order(settled: Settled, weighed: Weighing, listed: set[int]) -> list[int]:
    """The candidates are known by their numbers. The match breaks ties, and orders those with no distance or price."""
    ranked, candidates = sorted(listed), weighed.candidates
    ranked.sort(key=weighed.matches.__getitem__, reverse=True)
    if settled.search.sort == "nearest":
        ranked.sort(key=lambda number: unknown_last(candidates[number].sure_km))
    elif settled.search.sort == "price":
        ranked.sort(key=lambda number: unknown_last(settled.pricing.price_of(candidates[number].hotel)))
    return ranked
