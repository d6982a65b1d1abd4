"""Speed of finding hotels and words, and how often a mistyped name finds its hotel.

python -m benchmarks.finding DB
"""

import argparse
import json
import random
from http.client import HTTPConnection
from urllib.parse import urlencode

from sqlalchemy import select

from benchmarks.measuring import server
from benchmarks.serving import fetch, print_latency
from recommender.storage.database import Database
from recommender.storage.tables import cities, hotels

NAMES = 300
THINGS = "hairdryer, kettle, cot, iron, balcony, bed bugs, canal view, air conditioning, didn't work, vegan".split(", ")
COMMONEST = ["room", "staff", "the"]


def mistyped(name: str, chance: random.Random) -> str:
    """Its words shuffled, and one letter of the longest dropped, changed or swapped with the next."""
    *others, word = sorted(name.lower().split(), key=len)
    at = chance.randrange(max(len(word) - 1, 1))
    slip = chance.choice([word[at + 1 : at + 2], "x" + word[at + 1 : at + 2], word[at : at + 2][::-1]])
    words = [*others, word[:at] + slip + word[at + 2 :]]
    return " ".join(chance.sample(words, len(words)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("db")
    db, chance = parser.parse_args().db, random.Random(0)
    with Database(db).reading() as reader:
        query = select(*hotels.c["id", "name"], cities.c.label).join(cities).where(hotels.c.reviews > 0)
        listed = reader.execute(query.order_by(hotels.c.reviews.desc(), hotels.c.id)).all()
    names = [hotel.name for hotel in chance.sample(listed, min(NAMES, len(listed)))]
    by_name = [f"/api/v1/hotels?{urlencode({'q': mistyped(name, chance)})}" for name in names]
    with server(db) as (_, port):
        connection = HTTPConnection("127.0.0.1", port)
        found = [json.loads(fetch(connection, path, gzip=False)[2])["hotels"] for path in by_name]
        firsts = sum(hotel["name"] == name for name, best in zip(names, found, strict=True) for hotel in best[:1])
        print(f"A mistyped name comes first {firsts} times of {len(names)}")
        print_latency("A mistyped name", connection, by_name)
        for kind, searches in (("things", THINGS), ("the commonest words", COMMONEST)):
            in_hotel = [f"/api/v1/hotels/{listed[0].id}/reviews?{urlencode({'q': words})}" for words in searches]
            in_city = [f"/api/v1/reviews?{urlencode({'city': listed[0].label, 'q': words})}" for words in searches]
            print_latency(f"The largest hotel's reviews, for {kind}", connection, in_hotel * 5)
            print_latency(f"Its city's reviews, for {kind}", connection, in_city * 5)


if __name__ == "__main__":
    main()
