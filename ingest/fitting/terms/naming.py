"""Naming each cluster after an aspect, which decides which terms belong to which."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ingest.fitting.terms.embedding import Vectors
from ingest.fitting.terms.nouns import Noun
from recommender.domain.catalogue import WORD_LISTS, Aspect, Catalogue

# Cosine similarities, chosen by reading the clusters of the Booking.com reviews.
CLUSTER_FIT = 0.33  # a cluster this near an aspect's seeds takes its name
SURE_FIT = 0.55  # a member this near them is about that aspect wherever it stands
HINT_FIT = 0.4  # and one this near, only where the clause names nothing else
NOVEL = 0.43  # a term of a discovered aspect is further than this from every other aspect
CORE = 0.5  # members this near an unnamed cluster's commonest term make up a discovered aspect
DISCOVERY_SHARE = 0.002  # of all clauses must judge it
JUDGED_SHARE = 0.2  # of its mentions too: guests often name their family, and never judge it
DISCOVERY_OPINIONS, DISCOVERY_HOTELS = 20, 3
MAX_DISCOVERED = 5


@dataclass(frozen=True)
class Naming:
    aspect_of: dict[str, str | None]
    sure: set[str]
    discovered: tuple[Aspect, ...]


def name_clusters(
    nouns: Sequence[Noun],
    labels: NDArray[np.int64],
    vector_of: Mapping[str, Vectors],
    catalogue: Catalogue,
    clauses: int,
) -> Naming:
    vectors = np.stack([vector_of[noun.term] for noun in nouns])
    seeded = [aspect for aspect in catalogue.aspects.values() if aspect.seeds]
    fit = np.column_stack([_nearness(vectors, [vector_of[seed] for seed in aspect.seeds]) for aspect in seeded])
    listed = {term for aspect in catalogue.aspects.values() for name in WORD_LISTS for term in getattr(aspect, name)}
    weights = np.log1p([noun.mentions for noun in nouns])
    aspect_of: dict[str, str | None] = {noun.term: None for noun in nouns}
    sure = {noun.term for noun, best in zip(nouns, fit.max(axis=1), strict=True) if best >= SURE_FIT}
    cores = []
    for label in np.unique(labels):
        members = np.flatnonzero(labels == label)
        cluster_fit = np.average(fit[members], axis=0, weights=weights[members])
        nearest = int(cluster_fit.argmax())
        if cluster_fit[nearest] >= CLUSTER_FIT:
            belongs = (fit[members, nearest] >= HINT_FIT) & (fit[members, nearest] >= fit[members].max(axis=1) - 0.1)
            aspect_of |= {nouns[member].term: seeded[nearest].id for member in members[belongs].tolist()}
        elif free := [
            number for number in members.tolist() if nouns[number].term not in listed and fit[number].max() < NOVEL
        ]:
            judged = [number for number in free if _is_judged(nouns[number])]
            cores += [
                [nouns[number] for number in free if vectors[number] @ vectors[head] >= CORE] for head in judged[:1]
            ]

    room_left = MAX_DISCOVERED - sum(aspect.discovered for aspect in catalogue.aspects.values())
    topics = _one_for_each_topic(cores, vector_of)
    strong = sorted((core for core in topics if _is_strong(core, clauses)), key=_judgements, reverse=True)
    novel = [aspect for aspect in map(_discover, strong) if aspect.id not in catalogue.aspects]
    discovered = novel[: max(room_left, 0)]
    seeds = {seed: aspect.id for aspect in [*seeded, *discovered] for seed in aspect.seeds}
    for term in aspect_of:
        # A compound is a kind of its last word: a rooftop bar is a bar.
        head = term.rpartition(" ")[2]
        aspect_of[term] = seeds.get(term) or aspect_of[term] or (seeds.get(head) if head != "room" else None)
        if head in seeds:
            sure.add(term)
    return Naming(aspect_of, sure, tuple(discovered))


def _nearness(vectors: Vectors, seeds: list[Vectors]) -> Vectors:
    """Similarity to an aspect's two nearest seeds: its seeds are too varied to have one centre."""
    nearness: Vectors = np.sort(vectors @ np.stack(seeds).T, axis=1)[:, -2:].mean(axis=1)
    return nearness


def _is_judged(noun: Noun) -> bool:
    return noun.unplaced >= JUDGED_SHARE * noun.mentions


def _judgements(core: Sequence[Noun]) -> int:
    return sum(noun.unplaced for noun in core)


def _one_for_each_topic(cores: list[list[Noun]], vector_of: Mapping[str, Vectors]) -> list[list[Noun]]:
    """Clustering can part "bike" from "bicycle". The less judged core then joins the other, as far as it is near."""
    topics: dict[str, list[Noun]] = {}

    def is_near(term: str, name: str) -> bool:
        return bool(vector_of[term] @ vector_of[name] >= CORE)

    for core in sorted(cores, key=_judgements, reverse=True):
        own_name = _name(core)
        name = next((name for name in topics if is_near(own_name, name)), own_name)
        topics.setdefault(name, []).extend(noun for noun in core if is_near(noun.term, name))
    return list(topics.values())


def _name(core: Sequence[Noun]) -> str:
    return max(filter(_is_judged, core), key=lambda noun: noun.mentions).term


def _is_strong(core: Sequence[Noun], clauses: int) -> bool:
    is_judged = _judgements(core) >= max(DISCOVERY_OPINIONS, DISCOVERY_SHARE * clauses)
    return len(core) > 1 and is_judged and core[0].hotels >= DISCOVERY_HOTELS


def _discover(core: Sequence[Noun]) -> Aspect:
    name = _name(core)
    return Aspect.from_cluster(
        name.replace(" ", "-"), name.capitalize(), f"better for {name}", [noun.term for noun in core]
    )
