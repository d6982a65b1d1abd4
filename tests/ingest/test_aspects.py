import json
from dataclasses import replace

import numpy as np
import pytest

from ingest.fitting.terms.clustering import CLUSTERERS, cluster
from ingest.fitting.terms.naming import name_clusters
from ingest.fitting.terms.nouns import Noun
from ingest.reading.vocabulary import Term
from recommender.directory.inventory import latest_metrics
from recommender.domain.catalogue import Aspect, Catalogue
from recommender.storage.database import Database
from recommender.storage.snapshot import snapshot
from tests.reading import opinions
from tests.support import run, run_json


@pytest.mark.parametrize("method", CLUSTERERS)
def test_each_clusterer_finds_plain_groups(method):
    groups = np.repeat(np.arange(4), 10)
    vectors = np.eye(8)[groups] + np.random.default_rng(0).normal(0, 0.03, (40, 8))
    found = cluster(method, vectors, 4, [f"aspect {group}" for group in groups])
    assert found.seed_agreement == pytest.approx(1)
    assert found.silhouette > 0.9
    assert found.davies_bouldin < 0.3
    assert found.calinski_harabasz > 100


def test_the_clustering_decides_where_a_term_belongs():
    vectors = {"bed": [1, 0, 0], "pool": [0, 1, 0], "lounger": [0.707, 0.707, 0], "tuesday": [0, 0, 1]}
    nouns = [Noun(term, 50, 9, 0) for term in vectors]
    catalogue = Catalogue(
        {"bed": Aspect("bed", "Bed", seeds=("bed",)), "spa": Aspect("spa", "Spa", seeds=("pool",))}, frozenset()
    )

    def named(labels):
        return name_clusters(
            nouns, np.array(labels), {t: np.array(v) for t, v in vectors.items()}, catalogue, 100
        ).aspect_of

    assert named([0, 1, 0, 2]) == {"bed": "bed", "pool": "spa", "lounger": "bed", "tuesday": None}
    assert named([0, 1, 1, 2])["lounger"] == "spa"


def test_only_a_thing_that_guests_judge_is_discovered():
    vectors = {"bed": [1, 0, 0], "lift": [0, 1, 0], "elevator": [0, 1, 0], "family": [0, 0, 1], "kid": [0, 0, 1]}
    nouns = [Noun(term, 100, 9, unplaced=60 if term in ("lift", "elevator") else 2) for term in vectors]
    catalogue = Catalogue({"bed": Aspect("bed", "Bed", seeds=("bed",))}, frozenset())
    vector_of = {term: np.array(vector) for term, vector in vectors.items()}
    naming = name_clusters(nouns, np.array([0, 1, 1, 2, 2]), vector_of, catalogue, 1_000)
    assert [(aspect.id, aspect.seeds) for aspect in naming.discovered] == [("lift", ("lift", "elevator"))]


@pytest.mark.parametrize("labels", [[0, 1, 1, 1, 1, 3, 3], [0, 1, 1, 2, 2, 3, 3], [0, 1, 2, 3, 4, 5, 5]])
def test_one_topic_is_discovered_once_however_it_is_cut(labels):
    directions = {"bed": 0, "bike": 1, "saddle": 1, "bicycle": 1, "tandem": 1, "lift": 2, "elevator": 2}
    nouns = [Noun(term, 100 - rank, 9, unplaced=60 - rank) for rank, term in enumerate(directions)]
    catalogue = Catalogue({"bed": Aspect("bed", "Bed", seeds=("bed",))}, frozenset())
    vector_of = {term: np.eye(3)[direction] for term, direction in directions.items()}
    naming = name_clusters(nouns, np.array(labels), vector_of, catalogue, 1_000)
    assert [(aspect.id, aspect.seeds) for aspect in naming.discovered] == [
        ("bike", ("bike", "saddle", "bicycle", "tandem")),
        ("lift", ("lift", "elevator")),
    ]


def test_a_cluster_places_an_opinion_that_the_reader_had_no_aspect_for(starter):
    def read_with(aspect):
        terms = {"garden": Term(aspect, sure=True, synonym_of="garden")}
        return opinions(replace(starter, terms=terms), liked="The garden was lovely")

    assert [read_with(aspect) for aspect in (None, "style", "view")] == [set(), {"+style"}, {"+view"}]


def test_all_three_clusterings_are_recorded_and_the_best_is_used(sample_db):
    with snapshot(Database(sample_db)) as data:
        metrics = latest_metrics(data)["aspects"]
    assert [found["method"] for found in metrics["candidates"]] == list(CLUSTERERS)
    assert all(found["davies_bouldin"] > 0 < found["calinski_harabasz"] for found in metrics["candidates"])
    assert metrics["chosen"] == max(metrics["candidates"], key=lambda found: found["merit"])["method"]


def test_an_aspect_outside_the_catalogue_is_discovered_and_used(sample_db):
    discovered = {
        found["id"]: found for found in run_json("aspects", "--db", sample_db)["aspects"] if found["discovered"]
    }
    assert {"bike", "bicycle"} <= set(discovered["bike"]["terms"])
    results = run_json("recommend", "--city", "London", "--want", "bike", "--limit", 50, "--db", sample_db)["results"]
    silent = [found for hotel in results if not (found := hotel["aspects"]["bike"])["praise"] + found["complaints"]]
    assert {found["lacking"] for found in silent} == {False}
    assert all(found["score"] > 6 for found in silent)
    assert "bike: Bike" in run("aspects", "--db", sample_db)
    said = json.loads(run("analyze", "--db", sample_db, stdin="The bicycle was broken.\n"))["opinions"]
    assert [(found["aspect"], found["polarity"]) for found in said] == [("bike", "negative")]


def test_half_of_a_stripped_contraction_is_no_term(starter):
    assert {"wasn", "didn", "couldn"}.isdisjoint(name for name, term in starter.terms.items() if term.is_noun)
