"""Scoring the cities in which something changed, and saving the aspects that go with the scores."""

from collections import Counter
from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np
from sqlalchemy import Connection, select

from ingest.arrays import pack, unpack
from ingest.scoring.estimate import estimate
from ingest.scoring.evidence import Evidence
from ingest.scoring.rows import score_rows, traveller_rows
from ingest.scoring.served import Served, rewrite, served
from ingest.store.bulk import insert_columns, replace_columns
from ingest.store.changes import Move, moves_since, scores_of
from ingest.store.evidence import city_evidence
from recommender.directory.aspects import AspectInfo
from recommender.domain.catalogue import Aspect, Catalogue
from recommender.storage.among import is_among
from recommender.storage.settings import read_setting, write_setting
from recommender.storage.tables import aspects, city_scores, hotel_evidence, hotels, scores, traveller_scores

RECIPE_SETTING = "scoring"
_CODE_VERSION = 1  # raise it when the same aggregates would give other scores, or kept arrays change their form


def forget_other_recipes(connection: Connection, catalogue: Catalogue) -> None:
    """Before any hotel's evidence is renewed."""
    recipe = [_CODE_VERSION, catalogue.digest, [aspect.id for aspect in catalogue.scored]]
    if read_setting(connection, RECIPE_SETTING) != recipe:
        connection.execute(hotel_evidence.delete())
        connection.execute(city_scores.delete())
        write_setting(connection, RECIPE_SETTING, recipe)


class DueCity(NamedTuple):
    id: int
    changed: list[int]  # its hotels that have new evidence


def due_cities(connection: Connection, city_ids: set[int], changed: set[int]) -> list[DueCity]:
    due = {city_id: DueCity(city_id, []) for city_id in sorted(city_ids)}
    query = select(*hotel_evidence.c["hotel_id", "city_id"]).where(is_among(hotel_evidence.c.hotel_id, changed))
    for hotel in connection.execute(query):
        due[hotel.city_id].changed.append(hotel.hotel_id)
    return list(due.values())


def score_cities(connection: Connection, cities: Sequence[DueCity], catalogue: Catalogue) -> list[Move]:
    """One by one, so that nothing outside a hotel's own city can move its scores, and any process may score any."""
    scored, moves = catalogue.scored, []
    for city in cities:
        before = scores_of(connection, city.changed)
        evidence = city_evidence(connection, city.id, [aspect.id for aspect in scored])
        _score_city(connection, city.id, evidence, scored, set(city.changed))
        moves += moves_since(connection, before)
    return moves


def finish_scoring(connection: Connection, catalogue: Catalogue, changed: set[int]) -> None:
    gone = list(connection.scalars(select(hotels.c.id).where(is_among(hotels.c.id, changed), hotels.c.reviews == 0)))
    _delete_scores(connection, gone)
    _save_aspects(connection, catalogue)


def _score_city(
    connection: Connection, city_id: int, city: Evidence, scored: Sequence[Aspect], changed: Collection[int]
) -> None:
    of_city = city_scores.c.city_id == city_id
    kept = connection.scalar(select(city_scores.c.served).where(of_city))
    connection.execute(city_scores.delete().where(of_city))
    if not city.hotel_ids.size:
        return
    due = rewrite(Served(**unpack(kept)) if kept else None, served(city, estimate(city, scored)), changed)
    _delete_scores(connection, changed)  # they may have been scored on other aspects
    replace_columns(connection, scores, score_rows(city, due.served, due.scores))
    shifted = is_among(traveller_scores.c.hotel_id, city.hotel_ids[due.shifts].tolist())
    connection.execute(traveller_scores.delete().where(shifted))
    insert_columns(connection, traveller_scores, traveller_rows(city, due.served, due.shifts))
    mentions = dict(zip(city.aspect_ids, np.sum(city.everyone.counts.mentions, axis=0).tolist(), strict=True))
    connection.execute(city_scores.insert().values(city_id=city_id, mentions=mentions, served=pack(vars(due.served))))


def _delete_scores(connection: Connection, hotel_ids: Collection[int]) -> None:
    for table in (scores, traveller_scores):
        connection.execute(table.delete().where(is_among(table.c.hotel_id, hotel_ids)))


def _save_aspects(connection: Connection, catalogue: Catalogue) -> None:
    connection.execute(aspects.delete())
    by_city = list(connection.scalars(select(city_scores.c.mentions)))
    mentions = sum(map(Counter, by_city), Counter[str]())
    rows = [
        AspectInfo(
            id=aspect.id,
            label=aspect.label,
            better=aspect.better,
            optional=aspect.optional,
            discovered=aspect.discovered,
            merged_ids=[other.id for other in catalogue.aspects.values() if other.merge_into == aspect.id],
            mentions=mentions[aspect.id],
        )
        for aspect in catalogue.scored
    ]
    if by_city:
        connection.execute(aspects.insert(), [row._asdict() for row in rows])
