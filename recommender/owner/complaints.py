"""A hotel's complaints, sorted by the concrete things that they are about."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import groupby
from operator import attrgetter
from typing import Any, NamedTuple

from sqlalchemy import select

from recommender.directory.aspects import all_aspects
from recommender.directory.hotels import Hotel
from recommender.domain.apostrophes import ENGLISH
from recommender.domain.reviews import Polarity
from recommender.domain.text import shown_term, term_of
from recommender.owner.things import Thing, thing_book
from recommender.privacy.contacts import masked
from recommender.storage.snapshot import Snapshot
from recommender.storage.spans import quoted_text, reading_of
from recommender.storage.tables import opinions, readings, reviews
from recommender.wishes.vocabulary import vocabulary

SURE = 60  # the reader's confidence, in per cent, from which a clause is taken for a complaint
_CLAUSE = "review_id", "part", "span_start"


class Remark(NamedTuple):
    """One clause, by the opinion in it that speaks best for it."""

    review_id: int
    number: int
    term: str
    aspects: frozenset[str]  # that the clause complains of
    worth: float  # as a quote


def complaints_by_thing(data: Snapshot, hotel: Hotel) -> dict[Thing, list[Remark]]:
    query = (
        select(opinions, quoted_text(opinions).label("text"), readings.c.language)
        .join_from(opinions, reviews, reviews.c.id == opinions.c.review_id)
        .join(readings, reading_of(opinions))
        .where(opinions.c.hotel_id == hotel.id, opinions.c.polarity == int(Polarity.NEGATIVE), ~reviews.c.is_repeat)
        .order_by(*opinions.c[_CLAUSE], opinions.c.number)
    )
    found = defaultdict(list)
    for _, group in groupby(data.rows(query), attrgetter(*_CLAUSE)):
        if clause := [opinion for opinion in group if opinion.confidence >= SURE]:
            things = _listed_things(data, clause) or set(_named_things(data, clause))
            aspects = frozenset(opinion.aspect for opinion in clause if opinion.aspect and not opinion.is_echo)
            for thing in things:
                best = max(clause, key=lambda opinion: (opinion.aspect == thing.aspect, opinion.quotability))
                worth = best.quotability / len(things)
                found[thing].append(Remark(best.review_id, best.number, best.term, aspects, worth))
    return {_as_read_here(thing, remarks): remarks for thing, remarks in found.items()}


def _as_read_here(thing: Thing, remarks: list[Remark]) -> Thing:
    """Under the aspect that most of its clauses count for: building works may be noise, or a mess."""
    clauses = Counter(aspect for remark in remarks for aspect in remark.aspects)
    return thing._replace(aspect=max([thing.aspect, *sorted(clauses)], key=clauses.__getitem__))


def _listed_things(data: Snapshot, clause: list[Any]) -> set[Thing]:
    """An aspect that the operator merged lives on in the other. One that they hid takes its things with it."""
    successors = {name: aspect.id for aspect in all_aspects(data).values() for name in (*aspect.merged_ids, aspect.id)}
    complained_of = {opinion.aspect for opinion in clause}
    aspects = frozenset(name for name, successor in successors.items() if successor in complained_of)
    things = thing_book().things_in(clause[0].text, aspects)
    return {thing._replace(aspect=successors[thing.aspect]) for thing in things if thing.aspect in successors}


def _named_things(data: Snapshot, clause: list[Any]) -> Iterator[Thing]:
    """The nouns that the reader anchored, for what no rule knows. Outside English, any word that it anchored."""
    for opinion in clause:
        term, aspect = vocabulary(data).get(opinion.term), all_aspects(data).get(opinion.aspect)
        if not aspect or opinion.is_echo or not thing_book().leaves_alone(opinion.term, aspect.id):
            continue
        is_foreign = opinion.language not in (None, ENGLISH) and opinion.term in term_of(masked(opinion.text))
        if term.is_noun and term.aspect == aspect.id if term else is_foreign:
            yield Thing(f"{aspect.id}:{opinion.term}", f"{aspect.label}: “{shown_term(opinion.term)}”", aspect.id)
