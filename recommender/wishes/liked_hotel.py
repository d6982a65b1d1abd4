"""The wishes behind "like this hotel, but in Vienna"."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from recommender.directory.hotels import Hotel, HotelFacts
from recommender.domain.answers import About
from recommender.domain.phrases import counted, listed, share_phrase, usual_phrase
from recommender.domain.standing import MIN_CITY_HOTELS
from recommender.domain.verdicts import FEW_REVIEWS
from recommender.storage.snapshot import Snapshot
from recommender.wishes.distinctions import Distinction, characters
from recommender.wishes.overlaps import aspects_behind

MAX_WISHES = 4
LIGHTEST, HEAVIEST = 1.0, 3.0


@dataclass(frozen=True)
class LikedWish:
    id: str
    label: str
    weight: Annotated[float, About("3 for what sets it apart most, and the others in proportion, down to 1.")]
    want: Annotated[str, About("As a search's `want` takes it.")]
    reason: str
    filter: Annotated[dict[str, str], About("The parameters of the hotel's `reviews` that list those behind it.")]
    reviews: Annotated[int, About("How many those are.")]


@dataclass(frozen=True)
class Likeness:
    hotel: HotelFacts
    wishes: Annotated[list[LikedWish], About("What sets it apart in its own city, if anything. Heaviest first.")]
    is_compared: Annotated[bool, About("False in a city of under five hotels, where these are only what guests like.")]
    text: Annotated[str, About("The same in a sentence.")]


def likeness(data: Snapshot, hotel: Hotel) -> Likeness:
    chosen = _each_once(data, characters(data, [hotel])[hotel.id].distinctions)[:MAX_WISHES]
    wishes = [_liked(distinction, widest_lead=chosen[0].lead, city=hotel.city.label) for distinction in chosen]
    is_compared = hotel.city.hotels >= MIN_CITY_HOTELS
    return Likeness(
        hotel.facts(), wishes, is_compared, _sentence(hotel, [f"“{wish.label}”" for wish in wishes], is_compared)
    )


def _each_once(data: Snapshot, distinctions: Sequence[Distinction]) -> list[Distinction]:
    """Of "Pool" and "Pool, spa and gym", the one that comes first."""
    chosen: list[Distinction] = []
    covered: set[str] = set()
    for distinction in distinctions:
        wish = distinction.wish
        about = aspects_behind(data, wish.id) if wish.need else {wish.id}
        if covered.isdisjoint(about):
            chosen.append(distinction)
            covered |= about
    return chosen


def _liked(distinction: Distinction, widest_lead: float, city: str) -> LikedWish:
    wish, said, usual = distinction.wish, distinction.said, distinction.usual
    weight = round(max(HEAVIEST * distinction.lead / widest_lead, LIGHTEST), 1)
    beside = "" if usual is None else f"; {usual_phrase(said, usual, city)}"
    return LikedWish(
        id=wish.id,
        label=wish.label,
        weight=weight,
        want=f"{wish.id}:{weight:g}",
        reason=f"{share_phrase(said)} guests {'wrote of having it' if wish.need else 'praised it'}{beside}",
        filter={"need": wish.id, "side": "has"} if wish.need else {"aspect": wish.id, "polarity": "positive"},
        reviews=said.guests,
    )


def _sentence(hotel: Hotel, labels: Sequence[str], is_compared: bool) -> str:
    """The labels come in quotes, since some hold an "and" of their own."""
    if labels and not is_compared:
        return f"Guests like {hotel.name} for {listed(labels)}. {hotel.city.label} has too few hotels to compare."
    if labels:
        return f"{hotel.name} stands out in {hotel.city.label} for {listed(labels)}."
    if hotel.reviews < FEW_REVIEWS:
        return f"Nothing sets {hotel.name} apart yet, in its {counted(hotel.reviews, 'review')}."
    return f"No strength clearly sets {hotel.name} apart from other hotels in {hotel.city.label}."
