"""Audit every verdict and count that the site gives for every hotel. It fails if any does not hold.

python -m benchmarks.claims DB [--every N] [--follow-every N]

It asks a server of its own on loopback, and checks the answers against its own count of the stored opinions. It shares
no code with what it checks, so the rules of docs/site.md are written out again here.
"""

import argparse
import html
import json
import re
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from http.client import HTTPConnection
from statistics import fmean
from typing import Any, NamedTuple
from urllib.parse import urlencode

from sqlalchemy import Connection, text

from benchmarks.measuring import server
from recommender.storage.database import Database

PATTERN, CITY_HOTELS = 5, 5
SIDES = {"positive": "praise", "neutral": "neutral", "negative": "complaints"}
EVERYONE = "everyone"
ROUNDING = 1e-4  # of a city's shares, as the site gives them
EXAMPLES = 3
WISHES = "staff", "space", "quiet", "breakfast"


class Said(NamedTuple):
    """Reviews, by their verdict on one aspect."""

    praise: int
    neutral: int
    complaints: int
    reviews: int

    @property
    def mentions(self) -> int:
        return self.praise + self.neutral + self.complaints

    def share(self, side: str) -> float:
        return getattr(self, side) / max(self.reviews, 1)

    @property
    def balance(self) -> float:
        return self.share("praise") - self.share("complaints")


@dataclass
class Recount:
    """Of one hotel or one city."""

    hotels: int = 0
    reviews: Counter[str] = field(default_factory=Counter)  # by traveller
    verdicts: Counter[tuple[str, str, str]] = field(default_factory=Counter)  # by traveller, aspect and side

    def said(self, aspect: str, traveller: str = EVERYONE) -> Said:
        return Said(*(self.verdicts[traveller, aspect, side] for side in SIDES.values()), self.reviews[traveller])

    def add(self, other: "Recount") -> None:
        self.hotels += other.hotels
        self.reviews.update(other.reviews)
        self.verdicts.update(other.verdicts)


def recount(connection: Connection, hotel_id: int) -> Recount:
    found, travellers, clauses = Recount(hotels=1), {}, defaultdict(list)
    for review in connection.execute(
        text("SELECT id, party, purpose FROM reviews WHERE hotel_id = :id AND NOT is_repeat"), {"id": hotel_id}
    ):
        family = "family" if "family" in (review.party or "") else None
        travellers[review.id] = {EVERYONE, review.party, review.purpose, family} - {None}
        found.reviews.update(travellers[review.id])
    query = text("SELECT review_id, aspect, polarity * confidence FROM opinions WHERE hotel_id = :id AND aspect > ''")
    for review_id, aspect, leaning in connection.execute(query, {"id": hotel_id}):
        clauses[review_id, aspect].append(leaning)
    for (review_id, aspect), leanings in clauses.items():
        net = fmean(leanings)
        side = "praise" if net >= 25 else "complaints" if net <= -25 else "neutral"
        for traveller in travellers.get(review_id, ()):
            found.verdicts[traveller, aspect, side] += 1
    return found


@dataclass
class Audit:
    site: HTTPConnection
    hotels: dict[int, Recount]
    city: Recount
    checked: Counter[str]
    broken: dict[str, list[str]]

    def page(self, path: str, **query: Any) -> str:
        self.site.request("GET", f"{path}?{urlencode(query, doseq=True)}")
        answer = self.site.getresponse()
        body = answer.read().decode()
        if answer.status != 200:
            sys.exit(f"{path} {query} answered {answer.status}: {body[:200]}")
        return body

    def api(self, path: str, **query: Any) -> Any:
        return json.loads(self.page(f"/api/v1/{path}", **query))

    def check(self, claim: str, holds: bool, where: str) -> None:
        self.checked[claim] += 1
        if not holds:
            self.broken[claim].append(where)

    def excess(self, said: Said, aspect: str, side: str) -> float:
        """Over the city's share. In a city too small to compare, anything is."""
        return said.share(side) - (self.city.said(aspect).share(side) if self.city.hotels >= CITY_HOTELS else -1)

    def score(self, hotel_id: int, entry: Any) -> None:
        aspect, standing = entry["id"], entry["standing"]
        said, where = self.hotels[hotel_id].said(aspect), f"hotel {hotel_id}, {aspect}"
        self.check("Counts equal a recount", all(entry[side] == getattr(said, side) for side in SIDES.values()), where)
        if standing is not None:
            praise, complaints = self.excess(said, aspect, "praise"), self.excess(said, aspect, "complaints")
            is_belied = standing >= 0.6 and praise < -ROUNDING and complaints > ROUNDING
            is_belied |= standing <= 0.4 and praise > ROUNDING and complaints < -ROUNDING
            self.check("Standing", said.mentions >= PATTERN and not is_belied, where)

    def strength(self, hotel_id: int, entry: Any) -> None:
        said = self.hotels[hotel_id].said(entry["id"])
        is_high = self.city.hotels < CITY_HOTELS or (entry["standing"] or 0) >= 0.6
        holds = said.praise >= PATTERN and said.praise > 2 * said.complaints and is_high
        self.check("Strength or well liked", holds, f"hotel {hotel_id}, {entry['id']}")

    def weakness(self, claim: str, hotel_id: int, entry: Any) -> None:
        said = self.hotels[hotel_id].said(entry["id"])
        is_unusual = self.excess(said, entry["id"], "complaints") > -ROUNDING and (entry["standing"] or 0) <= 0.4
        holds = said.complaints >= PATTERN and 2 * said.complaints > said.praise and is_unusual
        self.check(claim, holds, f"hotel {hotel_id}, {entry['id']}")

    def alternative(self, hotel_id: int, other_id: int, aspect: str) -> None:
        here, there = self.hotels[hotel_id].said(aspect), self.hotels[other_id].said(aspect)
        is_good = there.praise >= PATTERN and there.praise > there.complaints
        holds = is_good and there.share("complaints") < here.share("complaints")
        self.check("Does better", holds, f"hotel {other_id} for {hotel_id}, {aspect}")

    def traveller(self, hotel_id: int, who: Any) -> None:
        aspects = {"praise": who["most_praised"], "complaints": who["most_complained_of"]}
        for side, aspect in aspects.items():
            if aspect:
                theirs, everyone = self.hotels[hotel_id].said(aspect, who["id"]), self.hotels[hotel_id].said(aspect)
                others = Said(*(whole - part for whole, part in zip(everyone, theirs, strict=True)))
                is_more = getattr(theirs, side) >= PATTERN and theirs.share(side) >= 1.499 * others.share(side)
                holds = is_more and others.reviews > 0 and aspects["praise"] != aspects["complaints"]
                self.check("Sets a traveller apart", holds, f"hotel {hotel_id}, {who['id']}, {aspect}")

    def summary(self, hotel_id: int, summary: Any) -> None:
        is_backed = all(part["reviews"] >= PATTERN for part in summary["parts"] if part["filter"])
        sentences = len(re.findall(r"\.(?: |$)", summary["text"]))
        self.check("Summary", is_backed and sentences in (2, 3), f"hotel {hotel_id}")

    def comparison(self, profile: Any, other_id: int, wish: str) -> None:
        """On every aspect, as a traveller with one wish sees it."""
        pair, labels = (profile["id"], other_id), {entry["label"]: entry["id"] for entry in profile["aspects"].values()}
        page = html.unescape(self.page("/compare", hotel=pair, search=urlencode({"want": wish})))
        for label, row in re.findall(r'<th scope="row">([^<]*)(.*?)</tr>', page, re.S):
            if aspect := labels.get(label.strip()):
                verdicts = re.findall(r'<td class="(\w*)"', row)
                if "ahead" in verdicts:
                    self.ahead("Ahead", *(pair if verdicts[0] == "ahead" else reversed(pair)), aspect=aspect)
                if "about the same" in row and 'class="bar' in row:
                    fewest = min(self.hotels[hotel_id].said(aspect).mentions for hotel_id in pair)
                    self.check("About the same", fewest >= PATTERN, f"hotels {pair}, {aspect}")
        picked = re.search(r'class="picked">\s*<a href="/hotels/(\d+)', page)
        if picked and re.search(r'id="decision">.* it is ahead on ', page):
            self.ahead("Book this one", *(pair if int(picked[1]) == pair[0] else reversed(pair)), aspect=wish)

    def ahead(self, claim: str, hotel_id: int, other_id: int, aspect: str) -> None:
        ahead, behind = self.hotels[hotel_id].said(aspect), self.hotels[other_id].said(aspect)
        holds = min(ahead.mentions, behind.mentions) >= PATTERN and ahead.balance > behind.balance
        self.check(claim, holds, f"hotel {hotel_id} against {other_id}, {aspect}")

    def for_you(self, city: str, wish: str) -> None:
        search = {"city": city, "want": wish, "party": "couple"}
        for result in self.api("recommendations", **search, limit=3)["results"]:
            page = self.page(f"/hotels/{result['id']}", search=urlencode(search))
            shown = re.findall(r'(?:"match"><strong|"Give or take [\d.]+")>([\d.]+)<', page.partition("for-you")[2])
            on_card = [f"{figure:.1f}" for figure in (result["match"], result["aspects"][wish]["score"])]
            self.check("For you equals the card", shown[:2] == on_card, f"hotel {result['id']}, {wish}")

    def profile(self, profile: Any) -> None:
        hotel_id, aspects = profile["id"], profile["aspects"]
        for entry in aspects.values():
            self.score(hotel_id, entry)
        for aspect in profile["strengths"]:
            self.strength(hotel_id, aspects[aspect])
        if profile["weak_point"]:
            self.weakness("Weak point", hotel_id, aspects[profile["weak_point"]])
        for other in profile["alternatives"]:
            self.alternative(hotel_id, other["id"], profile["weak_point"])
            is_placed = all(hotel["lat"] is not None and not hotel["approximate"] for hotel in (profile, other))
            self.check("Nearby", is_placed or other["distance_km"] is None, f"hotel {other['id']} for {hotel_id}")
        for who in profile["travellers"]:
            self.traveller(hotel_id, who)
        self.summary(hotel_id, profile["summary"])
        for need in profile["needs"].values():
            if need["status"] != "unknown":
                self.check("Has or lacks", need[need["status"]] > 0, f"hotel {hotel_id}, {need['id']}")
        for alert in profile["alerts"]:
            self.check("Alert", alert["guests"] >= 2 and bool(alert["reports"]), f"hotel {hotel_id}, {alert['id']}")

    def search(self, city: str) -> None:
        for offset in range(0, len(self.hotels), 100):
            for result in self.api("recommendations", city=city, limit=100, offset=offset)["results"]:
                for entry in result["strengths"]:
                    self.strength(result["id"], entry)
                for entry in result["watch_out"]:
                    self.weakness("Watch out", result["id"], entry)

    def lists(self, profile: Any) -> None:
        for count, wanted in linked_counts(profile):
            if count:
                total = self.api(f"hotels/{profile['id']}/reviews", limit=1, **wanted)["total"]
                self.check("A count equals its list", total == count, f"hotel {profile['id']}, {wanted}")


def linked_counts(profile: Any) -> Iterator[tuple[int | None, dict[str, str]]]:
    """Each with the filter for its list."""
    yield profile["reviews"], {}
    for aspect, entry in profile["aspects"].items():
        yield from ((entry[side], {"aspect": aspect, "polarity": polarity}) for polarity, side in SIDES.items())
    for polarity, terms in (("positive", profile["terms"]["praised"]), ("negative", profile["terms"]["complained_of"])):
        yield from ((term["reviews"], {"term": term["term"], "polarity": polarity}) for term in terms)
    for who in profile["travellers"]:
        yield who["reviews"], {"traveller": who["id"]}
        for found in who["differences"]:
            yield found["reviews"], {"traveller": who["id"], "aspect": found["aspect"], "polarity": found["polarity"]}
    for need_id, need in profile["needs"].items():
        yield from ((need[side], {"need": need_id, "side": side}) for side in ("has", "lacks"))
        if need["criticised"]:
            yield need["complaints"], {"need": need_id, "side": "has", "polarity": "negative"}
    yield from ((alert["guests"], {"alert": alert["id"]}) for alert in profile["alerts"])
    yield from ((part["reviews"], part["filter"]) for part in profile["summary"]["parts"])


def hotels_by_city(connection: Connection) -> dict[str, list[int]]:
    found = defaultdict(list)
    query = (
        "SELECT label, hotels.id FROM hotels JOIN cities ON cities.id = city_id WHERE reviews > 0 ORDER BY hotels.id"
    )
    for city, hotel_id in connection.execute(text(query)):
        found[city].append(hotel_id)
    return found


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("db")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="audit the pages of one hotel in N")
    parser.add_argument("--follow-every", type=int, default=1, metavar="N", help="follow the links of one in N")
    options = parser.parse_args()
    checked: Counter[str] = Counter()
    broken: dict[str, list[str]] = defaultdict(list)
    with server(options.db) as (_, port), Database(options.db).reading() as connection:
        for city, hotel_ids in hotels_by_city(connection).items():
            hotels = {hotel_id: recount(connection, hotel_id) for hotel_id in hotel_ids}
            audit = Audit(HTTPConnection("127.0.0.1", port), hotels, Recount(), checked, broken)
            for counted in hotels.values():
                audit.city.add(counted)
            audit.search(city)
            audited = hotel_ids[:: options.every]
            for number, hotel_id in enumerate(audited):
                profile = audit.api(f"hotels/{hotel_id}")
                audit.profile(profile)
                wish = WISHES[number % len(WISHES)]
                if number < len(WISHES):
                    audit.for_you(city, wish)
                if number:
                    audit.comparison(profile, audited[number - 1], wish)
                if number % options.follow_every == 0:
                    audit.lists(profile)
    for claim, count in sorted(checked.items()):
        print(f"{claim:<26}{count:>8,} checked {len(broken[claim]):>7,} broken  {'; '.join(broken[claim][:EXAMPLES])}")
    return int(any(broken.values()))


if __name__ == "__main__":
    sys.exit(main())
