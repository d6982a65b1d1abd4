"""Ingest at ten times the size, and search among 100,000 hotels.

    python -m benchmarks.scale DATA reviews hotels

The reviews are generated. A box joins the first half of one real text to the second half of another, so lengths and
wording are real but only stock phrases repeat. Each real city is copied, hotels and all, into other large towns.
"""

import argparse
import csv
import random
import re
import tempfile
from http.client import HTTPConnection
from itertools import cycle, islice
from pathlib import Path

import pandas as pd

from benchmarks.measuring import BOOKING, measure, memory_mb, print_stages, server
from benchmarks.serving import fetch, print_latency, searches
from ingest.hotels.gazetteer import gazetteer

SIZES = {"reviews": (10, None), "hotels": (68, 3)}  # copies of the real hotels, and reviews for each
BOXES = ("Positive_Review", "Negative_Review")
KEPT = ("Review_Date", "Reviewer_Score", "Reviewer_Nationality", "Tags")


def is_stock(text: str) -> bool:
    return len(text.split()) <= 3


def halves(text: str) -> tuple[str, str]:
    """Cut at a capital where there is one, since that is where a sentence starts."""
    starts = [capital.start() for capital in re.finditer(r"(?<=[a-z] )[A-Z][a-z]", text)]
    cut = starts[len(starts) // 2] if starts else text.find(" ", len(text) // 2) + 1
    return text[:cut], text[cut:]


def generate(data: Path, path: Path, copies: int, reviews_each: int | None) -> None:
    """With `reviews_each`, every hotel gets that many reviews, not as many as its real one has."""
    real = pd.read_csv(data / BOOKING, dtype=str, keep_default_na=False)
    print(f"{pd.concat([real[box] for box in BOXES]).nunique() / 2 / len(real):.0%} of the real boxes are distinct")
    chance, towns = random.Random(0), cycle(gazetteer().towns)
    pieces = {box: [halves(text) for text in real[box] if not is_stock(text)] for box in BOXES}
    real = real.assign(country=real["Hotel_Address"].str.split().str[-1])
    for axis in ("lat", "lng"):
        degrees = pd.to_numeric(real[axis], errors="coerce")
        real[axis] = (degrees - degrees.groupby(real["country"]).transform("median")).fillna(0)
    if reviews_each:
        real = real.groupby(["Hotel_Name", "Hotel_Address"]).head(reviews_each)
    written, distinct = 0, set()
    with path.open("w", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["Hotel_Name", "city", "lat", "lng", *KEPT, *BOXES])
        for _ in range(copies):
            town_of = {country: next(towns) for country in real["country"].unique()}
            for row in real.itertuples():
                town = town_of[row.country]
                position = round(town.position.lat + row.lat, 5), round(town.position.lng + row.lng, 5)
                boxes = [
                    text if is_stock(text) else chance.choice(pieces[box])[0] + chance.choice(pieces[box])[1]
                    for box in BOXES
                    for text in [getattr(row, box)]
                ]
                name = f"{row.Hotel_Name} {town.name}"
                writer.writerow([name, town.name, *position, *(getattr(row, column) for column in KEPT), *boxes])
                written += 2
                distinct.update(map(hash, boxes))
    print(f"Generated {written // 2:,} reviews; {len(distinct) / written:.0%} of their boxes are distinct", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("tests", nargs="+", choices=SIZES)
    parser.add_argument("--work", type=Path, help="keep the files and databases here, and reuse the files")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        for test in args.tests:
            file, db = Path(args.work or scratch, f"{test}.csv"), Path(args.work or scratch, f"{test}.db")
            if not file.exists():
                generate(args.data, file, *SIZES[test])
            db.unlink(missing_ok=True)
            print_stages(measure("ingest", file, "--db", db))
            print(f"The database takes {db.stat().st_size / 1e9:.1f} GB", flush=True)
            with server(db) as (process, port):
                connection = HTTPConnection("127.0.0.1", port)
                print_latency("A nearby search", connection, islice(searches(str(db), 0), 2_000))
                print(
                    f"{fetch(connection, '/healthz')[2].decode().strip()}; the server holds {memory_mb(process):.0f} MB"
                )


if __name__ == "__main__":
    main()
