"""How much guests like the traveller have said. Of a party and a purpose, the one with less to say is reported."""

from collections.abc import Sequence

from recommender.directory.hotels import Hotel
from recommender.directory.scores import scores_by_traveller
from recommender.domain.reviews import OVERALL
from recommender.domain.scores import THIN_MENTIONS, TravellerScore
from recommender.domain.verdicts import FEW_REVIEWS
from recommender.search.answers import GuestsLikeYou, LikeYou
from recommender.storage.snapshot import Snapshot


def like_you(data: Snapshot, hotel: Hotel, aspect: str, travellers: Sequence[str]) -> LikeYou:
    least = min((_theirs(data, hotel, aspect, traveller) for traveller in travellers), key=lambda said: said.mentions)
    return LikeYou(praise=least.praise, complaints=least.complaints, few=least.mentions < THIN_MENTIONS)


def guests_like_you(data: Snapshot, hotel: Hotel, travellers: Sequence[str]) -> GuestsLikeYou:
    reviews = {traveller: _theirs(data, hotel, OVERALL, traveller).reviews for traveller in sorted(travellers)}
    fewest = min(reviews, key=reviews.__getitem__)
    return GuestsLikeYou(traveller=fewest, reviews=reviews[fewest], few=reviews[fewest] < FEW_REVIEWS)


def _theirs(data: Snapshot, hotel: Hotel, aspect: str, traveller: str) -> TravellerScore:
    return scores_by_traveller(data, hotel.city, aspect, traveller).get(hotel.id, TravellerScore())
