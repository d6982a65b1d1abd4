"""Speed and size of the site, on a server of its own on loopback.

python -m benchmarks.serving DB
"""

import argparse
import json
import random
import re
import time
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from itertools import islice
from typing import Any
from urllib.parse import urlencode

from sqlalchemy import select

from benchmarks.measuring import memory_mb, percentile, server
from benchmarks.wishes import TUNING
from recommender.storage.database import Database
from recommender.storage.tables import aspects, hotels

LOAD_SECONDS = 60
CLIENTS = 4


def fetch(connection: HTTPConnection, path: str, gzip: bool = True) -> tuple[float, int, bytes]:
    started = time.perf_counter()
    connection.request("GET", path, headers={"Accept-Encoding": "gzip, deflate"} if gzip else {})
    answer = connection.getresponse()
    body = answer.read()
    return 1000 * (time.perf_counter() - started), answer.status, body


def searches(db: str, seed: int, kind: str = "/api/v1/recommendations") -> Any:
    """Endless searches for one to three wishes, each near another hotel."""
    with Database(db).reading() as connection:
        spots = connection.execute(select(hotels.c.lat, hotels.c.lng).where(hotels.c.lat.is_not(None))).all()
        ids = list(connection.scalars(select(aspects.c.id)))
    chance = random.Random(seed)
    while True:
        lat, lng = chance.choice(spots)
        wants = "".join(f"&want={aspect}:{chance.randint(1, 3)}" for aspect in chance.sample(ids, chance.randint(1, 3)))
        yield f"{kind}?near={lat + chance.uniform(-0.01, 0.01):.3f},{lng:.3f}{wants}"


def worded_searches() -> list[str]:
    requests = map(json.loads, TUNING.read_text("utf-8").splitlines())
    return [f"/api/v1/recommendations?{urlencode({'city': asked['city'], 'q': asked['text']})}" for asked in requests]


def print_latency(name: str, connection: HTTPConnection, paths: Any) -> None:
    answers = [fetch(connection, path) for path in paths]
    times, failed = [answer[0] for answer in answers], sum(answer[1] != 200 for answer in answers)
    print(
        f"{name}: median {percentile(times, 0.5):.1f} ms, p95 {percentile(times, 0.95):.1f} ms, {failed} errors",
        flush=True,
    )


def first_page_bytes(connection: HTTPConnection, gzip: bool) -> int:
    """The page with its styles, scripts and the modules that they import."""
    wanted, total = ["/"], 0
    for path in wanted:
        text = fetch(connection, path, gzip=False)[2].decode()
        total += len(fetch(connection, path, gzip)[2])
        linked = re.findall(r'(?:href|src)="(/(?:static|leaflet)/[^"]+)"', text)
        imported = [f"/static/js/{name}" for name in re.findall(r'from "\./([\w.-]+)"', text)]
        wanted += [found for found in dict.fromkeys(linked + imported) if found not in wanted]
    return total


def load(db: str, port: int) -> None:
    def client(seed: int) -> list[int]:
        connection, statuses = HTTPConnection("127.0.0.1", port), []
        for path in searches(db, seed):
            if time.monotonic() > deadline:
                return statuses
            statuses.append(fetch(connection, path)[1])
        return statuses

    deadline = time.monotonic() + LOAD_SECONDS
    with ThreadPoolExecutor(CLIENTS) as pool:
        statuses = [status for found in pool.map(client, range(CLIENTS)) for status in found]
    errors = sum(status != 200 for status in statuses)
    print(
        f"{CLIENTS} clients for {LOAD_SECONDS} s: {len(statuses) / LOAD_SECONDS:.0f} requests a second, {errors} errors"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("db")
    db, started = parser.parse_args().db, time.monotonic()
    with server(db) as (process, port):
        connection = HTTPConnection("127.0.0.1", port)
        health = json.loads(fetch(connection, "/healthz")[2])
        print(f"Up in {time.monotonic() - started:.2f} s with {health['hotels']:,} hotels")
        print_latency("A recommendation with its quotes", connection, islice(searches(db, 0), 1_000))
        print_latency("The search page", connection, islice(searches(db, 1, "/"), 300))
        with Database(db).reading() as reader:
            largest = reader.scalar(select(hotels.c.id).order_by(hotels.c.reviews.desc()).limit(1))
        print_latency(
            "The largest hotel's page", connection, [f"/hotels/{largest}", f"/hotels/{largest}?aspect=bed"] * 50
        )
        sent, plain = (first_page_bytes(connection, gzip) / 1000 for gzip in (True, False))
        print(f"The first page without tiles: {sent:.0f} KB as sent, {plain:.0f} KB uncompressed")
        load(db, port)
        print(f"Memory afterwards: {memory_mb(process):.0f} MB")
        first, *others = worded_searches()
        print(f"The first search with words: {fetch(connection, first)[0]:.0f} ms")
        print_latency("A search with words", connection, others)
        print(f"Memory with the wish reader: {memory_mb(process):.0f} MB")


if __name__ == "__main__":
    main()
