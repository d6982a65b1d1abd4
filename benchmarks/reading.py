"""The reader against labelled texts that it never trained on: accuracy, calibration and speed.

python -m benchmarks.reading DATA
"""

import argparse
import json
import time
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from benchmarks.quality import TOPICS
from ingest.columnar import rows_of
from ingest.reading.findings import Findings, ReviewTexts
from ingest.reading.models import starter_models
from ingest.reading.reader import read
from recommender.domain.catalogue import load_catalogue
from recommender.domain.reviews import Polarity

CONFIDENCE_BANDS = (40, 55, 70, 85, 95, 100)


class Claim(NamedTuple):
    text: int
    about: str
    side: str


def load(path: Path) -> list[dict]:
    with path.open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def read_texts(rows: Sequence[dict]) -> Findings:
    reviews = [ReviewTexts(number, 0, **{row.get("part", "text"): row["text"]}) for number, row in enumerate(rows)]
    return read(reviews, starter_models(load_catalogue()))


def opinions_in(rows: Sequence[dict]) -> dict[Claim, int]:
    """With the highest confidence of each."""
    stated = (found for found in rows_of(read_texts(rows).opinions) if found.aspect and not found.is_echo)
    return {
        Claim(found.review_id, found.aspect, Polarity(found.polarity).name.lower()): found.confidence
        for found in sorted(stated, key=lambda found: found.confidence)
    }


def f1(found: set[Claim], labelled: set[Claim], side: str | None = None) -> float:
    found, labelled = ({claim for claim in claims if side in (None, claim.side)} for claims in (found, labelled))
    return 2 * len(found & labelled) / (len(found) + len(labelled))


def report(name: str, found: set[Claim], labelled: set[Claim]) -> None:
    print(f"{name:<16}F1 {f1(found, labelled):.3f}, on complaints {f1(found, labelled, 'negative'):.3f}", flush=True)


def model_labelled(data: Path) -> None:
    rows = load(data / "opinions/check.jsonl")
    found = opinions_in(rows)
    labelled = {
        Claim(number, opinion["aspect"], opinion["polarity"])
        for number, row in enumerate(rows)
        for opinion in row["opinions"]
        if opinion["aspect"] != "other"
    }
    for name, parts in (("boxes", ("liked", "disliked")), ("prose", ("text",))):
        report(
            name, *({claim for claim in claims if rows[claim.text]["part"] in parts} for claims in (found, labelled))
        )
    confidence, is_right = np.array(list(found.values())), np.array([claim in labelled for claim in found])
    for band in range(1, len(CONFIDENCE_BANDS)):
        inside = np.digitize(confidence, CONFIDENCE_BANDS) == band
        print(f"  {inside.sum():4} opinions at {confidence[inside].mean():.0f}%: {is_right[inside].mean():.0%} right")


def needs(data: Path) -> None:
    rows = load(data / "needs/check.jsonl")
    sides = {True: "has", False: "lacks"}
    labelled = {Claim(number, row["need"], sides[row["has"]]) for number, row in enumerate(rows) if row["has"] in sides}
    found = {Claim(need.review_id, need.need, sides[need.has]) for need in rows_of(read_texts(rows).needs)}
    asked = {claim for claim in found if claim.about == rows[claim.text]["need"]}
    print(f"{'needs':<16}has {f1(asked, labelled, 'has'):.3f}, lacks {f1(asked, labelled, 'lacks'):.3f}")


def labelled_by_people(data: Path) -> None:
    for path in [*sorted(data.glob("sentences/*.jsonl")), *sorted(data.glob("languages/*.jsonl"))]:
        rows, started = load(path), time.process_time()
        found = {claim._replace(about=TOPICS[claim.about]) for claim in opinions_in(rows) if claim.about in TOPICS}
        print(f"{len(rows) / (time.process_time() - started):5.0f} sentences a second on one core: ", end="")
        report(path.stem, found, {Claim(number, *label) for number, row in enumerate(rows) for label in row["labels"]})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    data = parser.parse_args().data
    for measure in (model_labelled, needs, labelled_by_people):
        measure(data)


if __name__ == "__main__":
    main()
