"""What VADER, each classifier and each clustering change: fit on one sample of the real reviews, and read another.

python -m benchmarks.stages DATA
"""

import argparse
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.measuring import BOOKING
from ingest.columnar import plain_columns
from ingest.fitting.fit import TRAINING_CLAUSES, read_sample
from ingest.fitting.sentiment.classifiers import CLASSIFIERS, split_by_hotel, train
from ingest.fitting.sentiment.contest import distinct, label, train_classifiers
from ingest.fitting.sentiment.weak_labels import corrected_labels
from ingest.fitting.terms.clustering import CLUSTERERS
from ingest.fitting.terms.placing import find_terms, fit_aspects
from ingest.progress import Progress
from ingest.reading.findings import ReviewTexts, SampleClause
from ingest.reading.models import Models, starter_models
from ingest.reading.reader import read
from ingest.reading.tone import ToneModel
from ingest.sources.values import clean_text
from ingest.workers.pool import Workers
from recommender.domain.catalogue import load_catalogue
from recommender.domain.reviews import Part

FITTED_REVIEWS, READ_REVIEWS = 30_000, 8_000


def texts_of(table: pd.DataFrame) -> list[ReviewTexts]:
    rows = zip(pd.factorize(table["Hotel_Name"])[0], table["Positive_Review"], table["Negative_Review"], strict=True)
    return [
        ReviewTexts(number, int(hotel), liked=clean_text(liked), disliked=clean_text(disliked))
        for number, (hotel, liked, disliked) in enumerate(rows)
    ]


def compare_tones(clauses: list[SampleClause], starter: Models, unseen: pd.DataFrame) -> None:
    """The boxes are hidden and read as one free text, as on a site without them, and then serve as the truth."""
    labelled = label(distinct(clauses)[:TRAINING_CLAUSES], Workers(), int)
    without_vader = replace(labelled, by_vader=np.zeros_like(labelled.by_vader))
    labels = corrected_labels(labelled.clauses, labelled.by_vader)
    changed = np.mean(labels != corrected_labels(labelled.clauses, without_vader.by_vader))
    print(f"VADER decides {changed:.1%} of the labels")

    split = split_by_hotel([clause.hotel_id for clause in labelled.clauses])
    tones = {name: train(name, labelled.features, labels, split).model for name in CLASSIFIERS}
    tones["the winner without VADER"] = train_classifiers(without_vader, int).winner
    tones["no classifier"] = ToneModel(0 * starter.tone.weights, 0 * starter.tone.bias)
    boxed = texts_of(unseen)
    reviews = [ReviewTexts(one.id, one.hotel_id, title=one.liked, text=one.disliked) for one in boxed]
    for name, tone in tones.items():
        found = read(reviews, replace(starter, tone=tone))
        agreement = pd.Series(found.readings.tone).corr(pd.Series(unseen["Reviewer_Score"].to_numpy(float)), "spearman")
        things = pd.DataFrame(plain_columns(found.opinions)).query("aspect.isna()")
        on_its_side = ((things["part"] == Part.TITLE) == (things["polarity"] > 0)).mean()
        print(f"  {name:<26}tone against score {agreement:.3f}; {len(things):,} things, {on_its_side:.1%} as their box")


def compare_clusterings(clauses: list[SampleClause], starter: Models, unseen: pd.DataFrame) -> None:
    catalogue = starter.catalogue
    vocabulary, variants = find_terms(clauses, catalogue), {"no clustering": replace(starter, terms={})}
    for method in CLUSTERERS:
        placed = fit_aspects(vocabulary, catalogue, Progress(), [method])
        aspects = catalogue.aspects | {aspect.id: aspect for aspect in placed.discovered}
        variants[method] = Models(replace(catalogue, aspects=aspects), starter.tone, placed.terms)
    for name, models in variants.items():
        found = pd.DataFrame(plain_columns(read(texts_of(unseen), models).opinions))
        print(
            f"  {name:<26}{found['aspect'].count():,} with an aspect, {found['aspect'].isna().sum():,} things, "
            f"{found.loc[found['term'].str.contains(' '), 'term'].nunique()} compound terms; "
            f"discovered {[aspect.id for aspect in models.catalogue.aspects.values() if aspect.discovered]}"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    table = pd.read_csv(parser.parse_args().data / BOOKING, dtype=str, keep_default_na=False)
    table = table.sample(FITTED_REVIEWS + READ_REVIEWS, random_state=0)
    clauses, starter = (
        read_sample(texts_of(table[:FITTED_REVIEWS]), Workers(), Progress()),
        starter_models(load_catalogue()),
    )
    compare_tones(clauses, starter, table[FITTED_REVIEWS:])
    compare_clusterings(clauses, starter, table[FITTED_REVIEWS:])


if __name__ == "__main__":
    main()
