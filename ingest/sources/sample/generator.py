"""A seeded generator of invented hotels and their reviews, in the Booking.com layout."""

import csv
import random
import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, timedelta
from importlib.resources import files
from itertools import product
from pathlib import Path
from typing import NamedTuple

from ingest.sources.fields import Listing
from ingest.sources.sample.prices import invent_listing
from recommender.domain.geometry import Point

HOTELS_PER_CITY = 22
LAST_DAY = date(2025, 6, 30)
OPTIONAL = frozenset({"wellness", "parking", "view", "bike"})


@dataclass(frozen=True)
class _Topic:
    """One section of phrases.toml."""

    share: float
    nouns: list[str]
    good: list[str]
    bad: list[str]
    praise: list[str]
    complaints: list[str]


class _Remark(NamedTuple):
    sentence: str
    is_praise: bool


_PHRASES = tomllib.loads(files("ingest.sources.sample").joinpath("phrases.toml").read_text("utf-8"))
_TOPICS = {name: _Topic(**section) for name, section in _PHRASES.items()}
_CITIES = {
    "London United Kingdom": Point(51.511, -0.125),
    "Amsterdam Netherlands": Point(52.366, 4.888),
    "Barcelona Spain": Point(41.395, 2.160),
}
_NAME_WORDS = "Paper Copper Velvet Clockwork Saffron Drowsy Marble Indigo Wandering Patchwork Amber".split()
_NAME_THINGS = "Heron Teapot Compass Lantern Otter Pear Kite Thimble".split()
_NAME_FORMS = ("The {}", "Hotel {}", "{} House", "{} Inn", "The {} Hotel")
_FILLERS = {
    "transit": ("metro", "station", "tram stop", "bus stop"),
    "sight": ("museums", "cathedral", "market", "old town"),
}
_ASIDES = ("We stayed for {n} nights", "We had breakfast at eight", "It was our first visit", "We came for a concert")
_PARTIES = {
    "Couple": 45,
    "Solo traveler": 22,
    "Group": 12,
    "Family with young children": 13,
    "Family with older children": 8,
}
_ROOMS = ("Double Room", "Superior Double Room", "Twin Room", "Junior Suite")
_COUNTRIES = (
    "United Kingdom",
    "Ireland",
    "Australia",
    "Canada",
    "Germany",
    "Italy",
    "Spain",
    "India",
    "Brazil",
    "Japan",
)


@dataclass(frozen=True)
class InventedHotel:
    name: str
    address: str
    position: Point | None
    polish: float  # the chance that a guest praises an ordinary topic rather than complains
    strengths: tuple[str, ...]
    weaknesses: tuple[str, ...]
    reviews: int

    @property
    def listing(self) -> Listing:
        return invent_listing(self.name, self.polish, "GBP" if self.address.endswith("United Kingdom") else "EUR")


def invent_hotels(seed: int = 7) -> list[InventedHotel]:
    chance = random.Random(seed)
    names = chance.sample(list(product(_NAME_WORDS, _NAME_THINGS)), HOTELS_PER_CITY * len(_CITIES))
    hotels = []
    for (city, centre), number in product(_CITIES.items(), range(HOTELS_PER_CITY)):
        planted = chance.sample(list(_TOPICS), 5)
        position = Point(round(chance.gauss(centre.lat, 0.008), 5), round(chance.gauss(centre.lng, 0.013), 5))
        hotels.append(
            InventedHotel(
                name=chance.choice(_NAME_FORMS).format(" ".join(names.pop())),
                address=f"{chance.randint(1, 180)} Imaginary Street {city}",
                position=None if number == 0 else position,  # as in the real file, a few have no coordinates
                polish=chance.uniform(0.58, 0.8),
                strengths=tuple(planted[:3]),
                weaknesses=tuple(planted[3:]),
                reviews=6 if number == 1 else chance.randint(45, 95),
            )
        )
    return hotels


def write_sample(path: Path, seed: int = 7) -> None:
    chance = random.Random(seed)
    rows = [_review(hotel, chance) | _listed(hotel) for hotel in invent_hotels(seed) for _ in range(hotel.reviews)]
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        writer.writerows(rows)


def _review(hotel: InventedHotel, chance: random.Random) -> dict[str, object]:
    """Its cells, by their headings."""
    said = list(_opinions(hotel, chance))
    chance.shuffle(said)
    liked = [remark.sentence for remark in said if remark.is_praise]
    disliked = [remark.sentence for remark in said if not remark.is_praise]
    score = min(10, max(2.5, chance.gauss(3.2 + 7 * hotel.polish, 0.6) + 0.25 * len(liked) - 0.45 * len(disliked)))
    if liked and disliked and chance.random() < 0.15:  # praise strays into the disliked box
        disliked[0] = f"{liked.pop()} but {disliked[0][0].lower()}{disliked[0][1:]}"
    if liked and chance.random() < 0.15:
        liked.insert(0, _filled(chance.choice(_ASIDES), chance))
    day = LAST_DAY - timedelta(days=chance.randrange(730))
    tags = [
        "Business trip" if chance.random() < 0.2 else "Leisure trip",
        *chance.choices(list(_PARTIES), list(_PARTIES.values())),
        chance.choice(_ROOMS),
        f"Stayed {chance.randint(2, 5)} nights",
    ]
    is_punctuated = chance.random() < 0.7
    return {
        "Hotel_Address": hotel.address,
        "Review_Date": f"{day.month}/{day.day}/{day.year}",
        "Hotel_Name": hotel.name,
        "Reviewer_Nationality": chance.choice(_COUNTRIES),
        "Negative_Review": _box(disliked, is_punctuated) or chance.choice(("No Negative", "No Negative", "Nothing")),
        "Positive_Review": _box(liked, is_punctuated) or "No Positive",
        "Reviewer_Score": round(score, 1),
        "Tags": str([f" {tag} " for tag in tags]),
        "lat": hotel.position.lat if hotel.position else "NA",
        "lng": hotel.position.lng if hotel.position else "NA",
    }


def _listed(hotel: InventedHotel) -> dict[str, object]:
    listing = hotel.listing
    return {
        "Hotel_Price": listing.price,
        "Currency": listing.currency,
        "Price_Date": listing.price_date,
        "Hotel_Stars": listing.stars,
    }


def _opinions(hotel: InventedHotel, chance: random.Random) -> Iterator[_Remark]:
    for name, topic in _TOPICS.items():
        if name in hotel.strengths:
            share, praise = topic.share + 0.15, 0.96
        elif name in hotel.weaknesses:
            share, praise = topic.share + 0.12, 0.12
        else:
            share, praise = topic.share * (0.1 if name in OPTIONAL else 0.6), hotel.polish
        if chance.random() < share:
            is_praise = chance.random() < praise
            yield _Remark(_sentence(topic, is_praise, chance), is_praise)


def _sentence(topic: _Topic, is_praise: bool, chance: random.Random) -> str:
    if chance.random() < 0.55:
        return _filled(chance.choice(topic.praise if is_praise else topic.complaints), chance)
    noun, verdict = chance.choice(topic.nouns), chance.choice(topic.good if is_praise else topic.bad)
    sentence = chance.choice(
        ("the {} was {}", "the {} was {}", "{} was {}", "I thought the {} was {}", "we found the {} {}")
    )
    ending = chance.choice(("", "", "", " on both of our visits", " throughout our stay", " for a hotel of this class"))
    sentence = sentence.format(noun, verdict) + ending
    return sentence[0].upper() + sentence[1:]


def _filled(sentence: str, chance: random.Random) -> str:
    return sentence.format(n=chance.randint(2, 5), **{name: chance.choice(words) for name, words in _FILLERS.items()})


def _box(sentences: list[str], is_punctuated: bool) -> str:
    text = " ".join(f"{sentence}." for sentence in sentences)
    return text if is_punctuated else " ".join(re.findall(r"\w+", text))
