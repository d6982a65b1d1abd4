"""The one ranking function behind the command line, the API and the page."""

from collections.abc import Sequence
from operator import sub

from recommender.domain.errors import UserError
from recommender.domain.scores import Score
from recommender.search.answers import Recommendations
from recommender.search.area import Area, find_area, unknown_last
from recommender.search.conditions import conditions, what_to_loosen, with_hotels_removed
from recommender.search.explanation import explain
from recommender.search.matching import Ranked, distance_cost, qualities, shares
from recommender.search.need_musts import left_out_as_unknown, need_conditions
from recommender.search.past_stays import liked_hotel, starting_from, with_default_wishes, without
from recommender.search.request import Search
from recommender.search.wish_scores import wish_scores
from recommender.search.worded import with_words
from recommender.storage.snapshot import Snapshot
from recommender.wishes.wish import MAX_WISHES, OVERALL_WISH, Wish


def recommend(data: Snapshot, asked: Search) -> Recommendations:
    liked = liked_hotel(data, asked)
    worded = with_words(data, starting_from(liked, asked))
    search, wishes = worded.search, with_default_wishes(data, worded)
    if len(wishes) > MAX_WISHES:
        raise UserError(f"A search can hold up to {MAX_WISHES} wishes.")
    area = without(liked, find_area(data, search.city, search.near, search.radius))
    candidates, ranked_on = area.candidates, wishes or [OVERALL_WISH]

    # Column by column, with candidates known by their number, since only one page of them is ever shown.
    columns = [_scores(data, area, wish, search) for wish in ranked_on]
    costs = [distance_cost(candidate.km) if candidate.km and area.kind == "near" else 0 for candidate in candidates]
    matches = list(map(sub, qualities(columns, shares(ranked_on)), costs))
    need_musts = list(need_conditions(data, area, wishes))
    applied = [*conditions(search, candidates, ranked_on, columns), *need_musts]
    passing = set(range(len(candidates))).difference(*(condition.failing for condition in applied))
    unknown = left_out_as_unknown(applied)
    ranked = _in_order(area, matches, unknown if search.unknown and need_musts else passing, search.sort)
    page = [
        Ranked(
            hotel=candidates[number].hotel,
            km=candidates[number].km,
            match=max(matches[number], 0),
            distance_cost=costs[number],
            scores=[column[number] for column in columns],
        )
        for number in ranked[search.offset : search.offset + search.limit]
    ]
    return Recommendations(
        results=explain(data, page, wishes, search, area.kind),
        total=len(ranked),
        unknown=len(unknown),
        offset=search.offset,
        area=area.shown(),
        wishes=with_hotels_removed(wishes, applied),
        reading=worded.reading,
        like=liked,
        loosen=[] if ranked or passing else what_to_loosen(applied),
        refresh=data.run_id,
    )


def _scores(data: Snapshot, area: Area, wish: Wish, search: Search) -> list[Score]:
    """In the order of the area's candidates."""
    tables = {city.id: wish_scores(data, city, wish, search.travellers) for city in area.cities}
    return [tables[candidate.hotel.city.id][candidate.hotel.id] for candidate in area.candidates]


def _in_order(area: Area, matches: Sequence[float], listed: set[int], sort: str) -> list[int]:
    """The candidates are known by their numbers."""
    ranked = sorted(listed)
    ranked.sort(key=matches.__getitem__, reverse=True)
    if sort == "nearest" and area.kind != "far":
        ranked.sort(key=lambda number: unknown_last(area.candidates[number].km))
    return ranked
