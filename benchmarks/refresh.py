"""What a small refresh costs. It adds reviews to the database, so give it a copy.

    python -m benchmarks.refresh FILE DB

FILE is the one that the database was made from. Each trial adds a hundred of its rows, from any hotels, with their
texts shuffled and a later date. The last gives them at the end of the whole file, as a later export would.
"""

import argparse
import tempfile
from pathlib import Path

import pandas as pd

from benchmarks.measuring import measure, print_stages

REVIEWS, TRIALS = 100, 8


def _more_like(rows: pd.DataFrame) -> pd.DataFrame:
    more, others = rows.sample(REVIEWS), rows.sample(REVIEWS)
    return more.assign(Review_Date="8/14/2017", Positive_Review=others["Positive_Review"].to_numpy())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("file", type=Path)
    parser.add_argument("db")
    args = parser.parse_args()
    rows = pd.read_csv(args.file, dtype=str, keep_default_na=False)
    with tempfile.TemporaryDirectory() as scratch:
        for trial in range(TRIALS):
            _more_like(rows).to_csv(file := Path(scratch, f"more-{trial}.csv"), index=False)
            measured = measure("ingest", file, "--db", args.db)
            print(f"{REVIEWS} more reviews: {measured.seconds:.1f} s, {measured.peak_mb:.0f} MB", flush=True)
        print_stages(measured)
        pd.concat([rows, _more_like(rows)]).to_csv(file := Path(scratch, "later.csv"), index=False)
        print(f"The whole file with {REVIEWS} more: {measure('ingest', file, '--db', args.db).seconds:.1f} s")
    print(f"The whole file again: {measure('ingest', args.file, '--db', args.db).seconds:.1f} s")


if __name__ == "__main__":
    main()
