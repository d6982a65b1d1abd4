"""The wish reader against requests that it never trained on, and its speed.

python -m benchmarks.wishes DB [FILE...]

DB holds the Booking.com reviews. Without a FILE, the project's own two sets are read. Only the tuning set's errors may
be listed: nobody who writes examples should see the hard set.
"""

import argparse
import json
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from benchmarks.measuring import percentile
from recommender.search.answers import Reading
from recommender.search.ranking import recommend
from recommender.search.request import Search
from recommender.storage.database import Database
from recommender.storage.snapshot import Snapshot, snapshot
from recommender.wishes.model import WISH_MODEL
from recommender.wishes.wish import THING_PREFIX

TUNING, HARD = (Path(__file__).parent / "requests" / f"{name}.jsonl" for name in ("tuning", "hard"))

Labelled = dict[str, Any]


@dataclass(frozen=True)
class Measured:
    right: float  # shares of the requests
    not_misread: float
    milliseconds: list[float] = field(repr=False)
    errors: list[str] = field(repr=False)


def misreadings(request: Labelled, reading: Reading) -> Iterator[str]:
    """What is ranked on, or made a must, without being asked for."""
    allowed = {*request["allowed"], *(one for choices in request["wishes"] for one in choices)}
    for wish in reading.understood:
        if not request["wishes"] and wish.id.startswith(THING_PREFIX):
            continue
        if wish.id not in allowed:
            yield f"extra {wish.id}"
        elif wish.must and not request["musts"]:
            yield f"must {wish.id}"


def omissions(request: Labelled, reading: Reading) -> Iterator[str]:
    is_must = {wish.id: wish.must for wish in reading.understood}
    yield from (f"no {choices[0]}" for choices in request["wishes"] if is_must.keys().isdisjoint(choices))
    if request["musts"] and not any(map(is_must.get, request["musts"])):
        yield "no must"
    if request["place"] and not reading.place:
        yield f"no place {reading.unknown_places}"
    if request["party"] not in (None, reading.party):
        yield "no party"
    if request["max_price"] not in (None, reading.max_price):
        yield "no price"


def measure(data: Snapshot, path: Path) -> Measured:
    requests = [json.loads(line) for line in path.read_text("utf-8").splitlines()]
    misread_requests, milliseconds, errors = 0, [], []
    for request in requests:
        started = time.perf_counter()
        reading = recommend(data, Search(city=request["city"], words=request["text"])).reading
        milliseconds.append(1000 * (time.perf_counter() - started))
        misread, missed = list(misreadings(request, reading)), list(omissions(request, reading))
        misread_requests += bool(misread)
        if misread or missed:
            errors.append(f"{', '.join(misread + missed)}: {request['text']}")
    return Measured(
        right=1 - len(errors) / len(requests),
        not_misread=1 - misread_requests / len(requests),
        milliseconds=milliseconds,
        errors=[] if path.name == HARD.name else errors,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("db")
    parser.add_argument("files", nargs="*", type=Path, default=[TUNING, HARD])
    parser.add_argument("--errors", action="store_true", help="list them, except the hard set's")
    arguments = parser.parse_args()
    WISH_MODEL.load()
    with snapshot(Database(arguments.db)) as data:
        for path in arguments.files:
            measured = measure(data, path)
            median, p95 = (percentile(measured.milliseconds, share) for share in (0.5, 0.95))
            for error in measured.errors if arguments.errors else ():
                print(f"  {error}")
            print(f"{path.stem}: right {measured.right:.3f}, not misread {measured.not_misread:.3f}")
            print(f"  the whole search: median {median:.0f} ms, p95 {p95:.0f} ms")


if __name__ == "__main__":
    main()
