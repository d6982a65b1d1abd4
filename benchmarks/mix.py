"""A first ingest of 100,000 reviews, a third of them not in English, and each reader's own pace.

    python -m benchmarks.mix DATA

The English reviews are Booking.com's. Each of the others joins three M-ABSA sentences of one language, out of ten.
"""

import argparse
import json
import random
import tempfile
import time
from pathlib import Path

import pandas as pd

from benchmarks.measuring import BOOKING, measure, print_stages
from ingest.reading.findings import ReviewTexts
from ingest.reading.models import starter_models
from ingest.reading.reader import read
from recommender.domain.catalogue import load_catalogue

REVIEWS, SENTENCES_EACH = 100_000, 3


def mixed(data: Path) -> pd.DataFrame:
    chance = random.Random(0)
    files = sorted(data.glob("languages/mabsa-*.jsonl"))
    languages = [[json.loads(line)["text"] for line in file.read_text().splitlines()] for file in files]
    table = pd.read_csv(data / BOOKING, dtype=str, keep_default_na=False).sample(REVIEWS, random_state=0)
    is_foreign = [number % 3 == 0 for number in range(REVIEWS)]
    table.loc[is_foreign, ["Positive_Review", "Negative_Review"]] = ""
    texts = [" ".join(chance.sample(chance.choice(languages), SENTENCES_EACH)) if one else "" for one in is_foreign]
    return table.assign(text=texts)


def print_pace(name: str, table: pd.DataFrame) -> None:
    boxes = table[["Positive_Review", "Negative_Review", "text"]].replace(["No Positive", "No Negative"], "")
    reviews = [ReviewTexts(number, 0, None, *texts) for number, texts in enumerate(boxes.itertuples(index=False))]
    models = starter_models(load_catalogue())
    read(reviews[:20], models)
    started = time.monotonic()
    effort = sum(read(reviews[start : start + 2_500], models).effort for start in range(0, len(reviews), 2_500))
    seconds = time.monotonic() - started
    print(f"{name}: {len(reviews) / seconds:,.0f} reviews a second on one core; {effort / seconds:,.0f} of effort")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--pace-only", action="store_true")
    args = parser.parse_args()
    table = mixed(args.data)
    print_pace("English", table[table["text"] == ""].head(20_000))
    print_pace("Other languages", table[table["text"] != ""].head(2_500))
    if not args.pace_only:
        with tempfile.TemporaryDirectory() as scratch:
            table.to_csv(file := Path(scratch, "mix.csv"), index=False)
            print_stages(measure("ingest", file, "--column", "text=text", "--db", Path(scratch, "mix.db")))


if __name__ == "__main__":
    main()
