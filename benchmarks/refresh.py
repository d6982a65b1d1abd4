"""What a small refresh costs. It adds reviews to the database, so give it a copy.

    python -m benchmarks.refresh FILE DB

FILE is the one that the database was made from. Each trial adds a hundred of its rows, from any hotels, with their
texts shuffled and a later date.
"""

import argparse
import tempfile
from pathlib import Path

import pandas as pd

from benchmarks.measuring import measure, print_stages

REVIEWS, TRIALS = 100, 8


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("file", type=Path)
    parser.add_argument("db")
    args = parser.parse_args()
    rows = pd.read_csv(args.file, dtype=str, keep_default_na=False)
    with tempfile.TemporaryDirectory() as scratch:
        for trial in range(TRIALS):
            more, others = rows.sample(REVIEWS), rows.sample(REVIEWS)
            more = more.assign(Review_Date="8/14/2017", Positive_Review=others["Positive_Review"].to_numpy())
            more.to_csv(file := Path(scratch, f"more-{trial}.csv"), index=False)
            measured = measure("ingest", file, "--db", args.db)
            print(f"{REVIEWS} more reviews: {measured.seconds:.1f} s, {measured.peak_mb:.0f} MB", flush=True)
    print_stages(measured)
    print(f"The whole file again: {measure('ingest', args.file, '--db', args.db).seconds:.1f} s")


if __name__ == "__main__":
    main()
