"""What the search form offers. A control that could change nothing in this area is not offered."""

from dataclasses import dataclass
from typing import NamedTuple

from recommender.directory.aspects import AspectInfo, all_aspects
from recommender.directory.needs import NeedInfo, all_needs
from recommender.domain.money import stars_phrase
from recommender.search.answers import Recommendations
from recommender.search.request import MAX_STARS, Search
from recommender.storage.snapshot import Snapshot
from recommender.wishes.wish import IMPORTANCE, Wish, parse_wants, wish_named
from webui.search_form import MUST_WEIGHING

RADII = (0.5, 1, 2, 5, 10, 25)
STAR_CLASSES = (2, 3, 4, 5)


class Option(NamedTuple):
    value: str
    text: str


@dataclass(frozen=True)
class Controls:
    aspects: list[AspectInfo]
    needs: dict[str, list[NeedInfo]]  # by group
    chosen: dict[str, Option]  # how much each wish matters, by the id of its chip
    things: list[Wish]  # chosen, but with no chip
    radii: list[Option]
    sorts: list[Option]
    has_price: bool
    currencies: list[Option]  # these two are empty where there is no choice
    stars: list[Option]


def controls(data: Snapshot, search: Search, answer: Recommendations) -> Controls:
    """An id that is both an aspect and a need gets one chip, for what a search takes it to mean."""
    needs: dict[str, list[NeedInfo]] = {}
    for need in all_needs(data).values():
        if wish_named(data, need.id).need:
            needs.setdefault(need.group, []).append(need)
    wishes, listed = parse_wants(data, search.want, search.must).values(), answer.listed
    sorts = [Option("match", "Best match"), Option("nearest", "Nearest")]
    can_sort_by_price = listed.currencies or search.sort == "price"
    return Controls(
        aspects=[aspect for aspect in all_aspects(data).values() if not wish_named(data, aspect.id).need],
        needs=needs,
        chosen={wish.subject: _how(wish) for wish in wishes},
        things=[wish for wish in wishes if wish.terms],
        radii=[Option(exactly(km), f"{km:g} km") for km in sorted({*RADII, search.radius or RADII[0]})],
        sorts=[*sorts, Option("price", "Lowest price")] if can_sort_by_price else sorts,
        has_price=bool(listed.currencies or search.max_price),
        currencies=_currencies(search, answer),
        stars=_star_classes(search.stars) if listed.has_stars or search.stars else [],
    )


def exactly(number: float | None) -> str:
    """As a control holds it, so that sending the form does not change it."""
    return "" if number is None else str(number).removesuffix(".0")


def least_stars_phrase(stars: float) -> str:
    return stars_phrase(stars) + ("" if stars == MAX_STARS else " or more")


def _how(wish: Wish) -> Option:
    if wish.weight == IMPORTANCE[wish.importance]:
        return Option(wish.importance, wish.importance)
    if wish.must:
        return Option(MUST_WEIGHING + exactly(wish.weight), f"must, weight {wish.weight:g}")
    return Option(exactly(wish.weight), f"weight {wish.weight:g}")


def _currencies(search: Search, answer: Recommendations) -> list[Option]:
    """The area's commonest needs no choosing, so a search that moves to another city takes up that city's."""
    usual, *others = answer.listed.currencies or [None]
    codes = dict.fromkeys(filter(None, [*others, search.currency and answer.currency]))
    return (
        [Option("", f"Local ({usual})" if usual else "Not given"), *(Option(code, code) for code in codes)]
        if codes
        else []
    )


def _star_classes(chosen: float | None) -> list[Option]:
    classes = sorted({*STAR_CLASSES, chosen or MAX_STARS})
    return [Option("", "Any"), *(Option(exactly(stars), least_stars_phrase(stars)) for stars in classes)]
