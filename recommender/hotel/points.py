"""What a hotel's summary has to say: the few things that set it apart, each as concrete as its guests make it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import chain

from sqlalchemy import func, select

from recommender.directory.aspects import all_aspects
from recommender.directory.cities import City
from recommender.directory.hotels import Hotel, hotels_in
from recommender.directory.scores import IN_CITY
from recommender.domain import verdicts
from recommender.domain.reviews import Polarity
from recommender.domain.scores import Score, Share
from recommender.domain.standing import MIN_CITY_HOTELS
from recommender.hotel.details import Topic, phrasebook
from recommender.hotel.opinion_filters import clauses_on, terms_of_things
from recommender.storage.snapshot import Snapshot, remembered
from recommender.storage.tables import term_tallies

POINTS = {Polarity.POSITIVE: 3, Polarity.NEGATIVE: 2}
THINGS = {Polarity.POSITIVE: 2, Polarity.NEGATIVE: 1}  # of those points, at most
TYPICAL = 0.25  # of the guests on a topic, who must give a detail for it to stand for them


@dataclass(frozen=True)
class Point:
    phrase: str
    topic: Topic
    polarity: Polarity
    guests: int
    detail: str | None = None  # its id; without one, the point is about the whole aspect


@dataclass(frozen=True)
class _Tally:
    praise: int
    complaints: int

    def on(self, polarity: Polarity) -> int:
        return self.praise if polarity == Polarity.POSITIVE else self.complaints


def points(data: Snapshot, hotel: Hotel, scores: Mapping[str, Score], polarity: Polarity) -> list[Point]:
    """Praise leads with the things that few other hotels have, and complaints with the weak point."""
    is_praise = polarity == Polarity.POSITIVE
    things = _distinct(_things(data, hotel, polarity), THINGS[polarity])
    judged = verdicts.strengths(scores) if is_praise else verdicts.weak_points(scores)
    repeated = {point.topic.aspect for point in things}
    wholes = (aspect_point(data, aspect, scores[aspect], polarity) for aspect in judged if aspect not in repeated)
    aspects = (_detailed(data, hotel, whole.topic, polarity) or whole for whole in wholes)
    chosen = _distinct(chain(things, aspects), POINTS[polarity])
    return chosen if is_praise else sorted(chosen, key=lambda point: -point.guests)


def aspect_point(data: Snapshot, aspect: str, score: Score, polarity: Polarity) -> Point:
    guests = score.praise if polarity == Polarity.POSITIVE else score.complaints
    return Point(aspect_phrase(data, aspect, polarity), _topic(data, aspect), polarity, guests)


def aspect_phrase(data: Snapshot, aspect: str, polarity: Polarity) -> str:
    topic = _topic(data, aspect)
    return topic.praised if polarity == Polarity.POSITIVE else topic.criticised


def _topic(data: Snapshot, aspect: str) -> Topic:
    label = f"the {all_aspects(data)[aspect].label.lower()}"
    return phrasebook().aspects.get(aspect) or Topic(aspect, aspect, praised=label, criticised=label)


def _distinct(candidates: Iterator[Point], wanted: int) -> list[Point]:
    """The first few, less any that ends like an earlier one: "the rooftop pool" has said "the pool"."""
    chosen: dict[str, Point] = {}
    for point in candidates:
        chosen.setdefault(point.phrase.split()[-1], point)
        if len(chosen) == wanted:
            break
    return list(chosen.values())


def _things(data: Snapshot, hotel: Hotel, polarity: Polarity) -> Iterator[Point]:
    """Those named far more here than in the city, most named first."""
    tallies, usual = _thing_tallies(data, hotel.city).get(hotel.id, {}), _usual_rates(data, hotel.city, polarity)
    is_judged = verdicts.is_well_liked if polarity == Polarity.POSITIVE else verdicts.is_criticised
    for thing, said in sorted(tallies.items(), key=lambda item: -item[1].on(polarity)):
        score = Score(0, margin=0, standing=None, reviews=hotel.reviews, praise=said.praise, complaints=said.complaints)
        if is_judged(score) and verdicts.stands_out(Share(said.on(polarity), hotel.reviews), usual.get(thing)):
            point = _detailed(data, hotel, thing, polarity)
            if point and verdicts.stands_out(Share(point.guests, hotel.reviews), usual=None):
                yield point


def _detailed(data: Snapshot, hotel: Hotel, topic: Topic, polarity: Polarity) -> Point | None:
    """The detail that most of its guests give, if enough do."""
    if not (details := phrasebook().details_of(topic, polarity)):
        return None
    clauses = clauses_on(data, hotel, topic, polarity)
    guests = {detail: len({said.review_id for said in clauses if detail.is_said_in(said.text)}) for detail in details}
    best = max(details, key=guests.__getitem__)
    if guests[best] < max(verdicts.PATTERN, TYPICAL * len({said.review_id for said in clauses})):
        return None
    return Point(best.phrase, topic, polarity, guests[best], best.id)


@remembered
def _thing_tallies(data: Snapshot, city: City) -> dict[int, dict[Topic, _Tally]]:
    """By hotel. A guest who uses two of a thing's terms counts twice, so these only choose what to count properly."""
    found: dict[int, dict[Topic, _Tally]] = {}
    sums = [func.sum(column).label(column.name) for column in term_tallies.c["praise", "complaints"]]
    query = select(term_tallies.c.hotel_id, *sums).where(term_tallies.c.hotel_id.in_(IN_CITY))
    for thing, terms in terms_of_things(data).items():
        of_thing = query.where(term_tallies.c.term.in_(terms)).group_by(term_tallies.c.hotel_id)
        for row in data.rows(of_thing, city=city.id):
            found.setdefault(row.hotel_id, {})[thing] = _Tally(row.praise, row.complaints)
    return found


@remembered
def _usual_rates(data: Snapshot, city: City, polarity: Polarity) -> dict[Topic, float]:
    if city.hotels < MIN_CITY_HOTELS:
        return {}
    reviews, tallies = sum(hotel.reviews for hotel in hotels_in(data, city).values()), _thing_tallies(data, city)
    return {
        thing: sum(said[thing].on(polarity) for said in tallies.values() if thing in said) / reviews
        for thing in phrasebook().things
    }
