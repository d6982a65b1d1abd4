"""A hotel in two or three sentences, put together from its counts. Each claim links to the reviews that make it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated

from recommender.directory.hotels import Hotel
from recommender.domain import verdicts
from recommender.domain.answers import About
from recommender.domain.phrases import counted, share_phrase, usual_phrase
from recommender.domain.reviews import Polarity, Purpose
from recommender.domain.scores import Score, Share
from recommender.hotel.guests import Traveller
from recommender.hotel.points import Point, aspect_phrase, aspect_point, points
from recommender.storage.snapshot import Snapshot

MANY = 0.2  # of the guests


@dataclass(frozen=True)
class SummaryPart:
    text: str
    filter: Annotated[dict[str, str] | None, About("The parameters of `reviews` that list the reviews behind it.")] = (
        None
    )
    reviews: Annotated[int | None, About("How many those are.")] = None


@dataclass(frozen=True)
class Summary:
    text: str
    parts: Annotated[list[SummaryPart], About("The same text in pieces, to be joined with nothing between.")]


_Words = list[SummaryPart | str]


def summary(data: Snapshot, hotel: Hotel, scores: Mapping[str, Score], travellers: Sequence[Traveller]) -> Summary:
    if all(max(score.praise, score.complaints) < verdicts.PATTERN for score in scores.values()):
        words = _no_pattern(hotel)
    else:
        words = [*_praise(data, hotel, scores), " ", *_complaints(data, hotel, scores), *_apart(data, travellers)]
    parts = [SummaryPart(piece) if isinstance(piece, str) else piece for piece in words]
    return Summary("".join(part.text for part in parts), parts)


def _no_pattern(hotel: Hotel) -> _Words:
    link = SummaryPart(counted(hotel.reviews, "review"), filter={}, reviews=hotel.reviews)
    return ["No pattern shows yet in its ", link, ". No praise or complaint comes from five guests or more."]


def _praise(data: Snapshot, hotel: Hotel, scores: Mapping[str, Score]) -> _Words:
    if found := points(data, hotel, scores, Polarity.POSITIVE):
        return ["Guests praise ", *_listed([[_linked(point)] for point in found]), "."]
    if commonest := _commonest(data, hotel, scores, Polarity.POSITIVE):
        return ["The commonest praise is for ", *commonest, "."]
    return ["Nothing draws praise from five guests or more."]


def _complaints(data: Snapshot, hotel: Hotel, scores: Mapping[str, Score]) -> _Words:
    if found := points(data, hotel, scores, Polarity.NEGATIVE):
        shares = [Share(point.guests, hotel.reviews) for point in found]
        figures = [f"{share_phrase(shares[0])} guests", *map(share_phrase, shares[1:])]
        said: list[_Words] = [[_linked(point), f" ({figure})"] for point, figure in zip(found, figures, strict=True)]
        return ["Many" if min(share.rate for share in shares) >= MANY else "Some", " complain of ", *_listed(said), "."]
    if commonest := _commonest(data, hotel, scores, Polarity.NEGATIVE):
        return ["The commonest complaint is about ", *commonest, "."]
    return ["Nothing draws complaints from five guests or more."]


def _commonest(data: Snapshot, hotel: Hotel, scores: Mapping[str, Score], polarity: Polarity) -> _Words | None:
    """It is no verdict, so it comes with its figure and the city's."""
    said = (aspect_point(data, aspect, score, polarity) for aspect, score in scores.items())
    point = max(said, key=lambda point: point.guests)
    if point.guests < verdicts.PATTERN:
        return None
    share, usual = Share(point.guests, hotel.reviews), scores[point.topic.id].usual
    beside = f"; {usual_phrase(share, usual.on(polarity), hotel.city.label)}" if usual else ""
    return [_linked(point), f" ({share_phrase(share)} guests{beside})"]


def _apart(data: Snapshot, travellers: Sequence[Traveller]) -> _Words:
    """The surest difference. Nearly all guests travel for leisure, so those are no type to speak of."""
    differences = [(who, found) for who in travellers if who.id != Purpose.LEISURE for found in who.differences]
    if not differences:
        return []
    who, found = max(differences, key=lambda pair: pair[1].apartness)
    polarity = Polarity[found.polarity.upper()]
    wanted = {"traveller": str(who.id), "aspect": found.aspect, "polarity": found.polarity}
    link = SummaryPart(aspect_phrase(data, found.aspect, polarity), wanted, found.reviews)
    verb = "praise" if polarity == Polarity.POSITIVE else "complain of"
    return [f" {who.label} are likelier than other guests to {verb} ", link, "."]


def _linked(point: Point) -> SummaryPart:
    whole_aspect = {"aspect": point.topic.id, "polarity": point.polarity.name.lower()}
    return SummaryPart(point.phrase, {"detail": point.detail} if point.detail else whole_aspect, point.guests)


def _listed(items: Sequence[_Words]) -> _Words:
    """A, B and C."""
    words: _Words = list(items[0])
    for number, item in enumerate(items[1:], 2):
        words += [" and " if number == len(items) else ", ", *item]
    return words
