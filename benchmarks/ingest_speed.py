"""Time and memory of a first ingest, beside running every model on every clause.

python -m benchmarks.ingest_speed DATA [--db PATH|URL]
"""

import argparse
import os
import random
import tempfile
import time
from pathlib import Path
from statistics import median

import pandas as pd

from benchmarks.measuring import BOOKING, measure, print_stages
from ingest.fitting.sentiment.weak_labels import vader
from ingest.fitting.terms.pretrained import sentence_encoder, spacy_tagger
from ingest.reading.findings import ReviewTexts
from ingest.reading.sample import read_clauses
from ingest.sources.sample.generator import write_sample
from ingest.workers.pool import batched, local_workers

SAMPLE_CLAUSES = 20_000


def clause_texts(reviews: list[ReviewTexts]) -> list[str]:
    return [clause.text for clause in read_clauses(reviews)]


def baseline_seconds(reviews: pd.DataFrame) -> float:
    """Timed on a sample and scaled up. spaCy and VADER are given perfect use of every core; loading is free."""
    boxes = {"liked": reviews["Positive_Review"], "disliked": reviews["Negative_Review"]}
    texts = [ReviewTexts(0, 0, **{box: text}) for box, column in boxes.items() for text in column if text[:3] != "No "]
    with local_workers(len(texts)) as workers:
        clauses = [text for batch in workers.map(clause_texts, batched(texts, 5_000)) for text in batch]
    distinct, cores, total = list(dict.fromkeys(clauses)), os.cpu_count() or 1, 0.0
    tagger, encoder, scorer = spacy_tagger(), sentence_encoder(), vader()
    for name, population, share, work in (
        ("VADER", clauses, cores, lambda sample: list(map(scorer.polarity_scores, sample))),
        ("spaCy's tagger", clauses, cores, lambda sample: list(tagger.pipe(sample, disable=["lemmatizer"]))),
        ("MiniLM, float32", distinct, 1, lambda sample: encoder.encode(sample, batch_size=64)),
    ):
        sample, started = random.Random(0).sample(population, SAMPLE_CLAUSES), time.monotonic()
        work(sample)
        seconds = (time.monotonic() - started) * len(population) / len(sample) / share
        print(f"  {name:<40}{seconds:7.0f} s for {len(population):,} clauses", flush=True)
        total += seconds
    return total


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--db", help="a new database to use (default: a scratch one)")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        db, sample = args.db or Path(scratch, "full.db"), Path(scratch, "sample.csv")
        print("First ingest", flush=True)
        first = measure("ingest", args.data / BOOKING, "--db", db)
        print_stages(first)

        reviews = pd.read_csv(args.data / BOOKING, dtype=str, keep_default_na=False)
        asked = [measure("recommend", "--city", "Paris", "--want", "quiet", "--db", db).seconds for _ in range(5)]
        print(f"recommend, with start-up: {median(asked):.2f} s")
        write_sample(sample)
        print(f"The demo's sample: {measure('ingest', sample, '--db', Path(scratch, 'demo.db')).seconds:.1f} s")

    print("Every model on every clause", flush=True)
    baseline = baseline_seconds(reviews)
    print(f"The baseline takes {baseline / 60:.0f} minutes. Ingest is {baseline / first.seconds:.1f} times faster.")


if __name__ == "__main__":
    main()
