"""What a search answers."""

from dataclasses import dataclass
from typing import Annotated, Literal

from recommender.directory.alerts import Alert
from recommender.directory.cities import CityFacts
from recommender.directory.hotels import HotelFacts
from recommender.directory.need_evidence import HotelNeed
from recommender.directory.places import Place
from recommender.directory.quotes import Quote, Quotes
from recommender.domain.answers import About
from recommender.domain.reviews import Party
from recommender.domain.scores import AspectScore
from recommender.wishes.liked_hotel import Likeness
from recommender.wishes.meanings import ReadWish
from recommender.wishes.wish import Importance, Wish

AreaKind = Literal["city", "near", "far"]
Criticised = Annotated[bool, About("Its complaint is typical of what guests say, and not one that merely exists.")]


@dataclass(frozen=True)
class WishScore(AspectScore):
    weight: float
    contribution: Annotated[float, About("Points that this wish adds to the match.")]
    quotes: Quotes
    criticised: Criticised


@dataclass(frozen=True)
class LikeYou:
    praise: int
    complaints: int
    few: bool


@dataclass(frozen=True)
class TravellerWishScore(WishScore):
    """For an aspect, when the search says who is travelling."""

    like_you: LikeYou


@dataclass(frozen=True)
class Strength(AspectScore):
    quotes: Quotes
    criticised: Criticised


@dataclass(frozen=True)
class WatchOut(AspectScore):
    quote: Quote | None


@dataclass(frozen=True)
class GuestsLikeYou:
    traveller: str
    reviews: int
    few: bool


@dataclass(frozen=True)
class GoodValue:
    lead: Annotated[float, About("Points of match over the median of its peers, with distance left out.")]
    peers: Annotated[int, About("The hotels in its city that it was measured against: those at about its price.")]


@dataclass(frozen=True)
class Result(HotelFacts):
    match: Annotated[float, About("0 to 10: the wishes' contributions, less distance_cost.")]
    distance_cost: float
    aspects: Annotated[dict[str, WishScore | TravellerWishScore], About("By wish, or `overall` when there is none.")]
    needs: Annotated[dict[str, HotelNeed], About("By wish, for those of the wishes that are needs.")]
    alerts: list[Alert]
    distance_km: Annotated[float | None, About("From `near`. In whole kilometres if the hotel is `approximate`.")]
    centre_km: Annotated[float | None, About("From the centre, in a search by city.")]
    strengths: Annotated[list[Strength], About("What it does best, when there are no wishes.")]
    watch_out: list[WatchOut]
    guests_like_you: GuestsLikeYou | None
    good_value: Annotated[GoodValue | None, About("Its match is well above what its price buys in its city.")]


@dataclass(frozen=True)
class SearchedArea:
    kind: Annotated[AreaKind, About("`far` is the nearest covered city, for a position far from any hotel.")]
    city: str


@dataclass(frozen=True)
class OtherCity(CityFacts):
    distance_km: float | None


@dataclass(frozen=True)
class FarArea(SearchedArea):
    distance_km: float | None
    other_cities: list[OtherCity]


@dataclass(frozen=True)
class WishFacts:
    id: str
    label: str
    weight: float
    must: bool
    importance: Importance
    aspect: str | None
    need: str | None

    @classmethod
    def of(cls, wish: Wish) -> "WishFacts":
        need = wish.need.id if wish.need else None
        return cls(wish.id, wish.label, wish.weight, wish.must, wish.importance, wish.aspect, need)


@dataclass(frozen=True)
class RankedWish(WishFacts):
    removed: Annotated[
        int | None, About("For a must, the hotels within the radius that fail it. One hotel can fail several.")
    ]


@dataclass(frozen=True)
class SaidWish(WishFacts):
    said: Annotated[str, About("The words that name it.")]

    @classmethod
    def of_read(cls, read: ReadWish) -> "SaidWish":
        return cls(**vars(WishFacts.of(read.wish)), said=read.said)


@dataclass(frozen=True)
class ReadPlace(Place):
    used: Annotated[bool, About("False where `near` or another `city` won over it, or it was dropped.")]


@dataclass(frozen=True)
class Reading:
    understood: list[SaidWish]
    rejected: Annotated[list[SaidWish], About("What is not wanted, or not cared about.")]
    ignored: Annotated[list[str], About("The labels of the rejected.")]
    not_understood: list[str]
    unsure: Annotated[list[SaidWish], About("What the words may ask for. It is not ranked on.")]
    search_words: Annotated[list[str], About("What was asked for but is not ranked on, to look for in reviews.")]
    place: ReadPlace | None
    unknown_places: list[str]
    party: Party | None
    max_price: Annotated[float | None, About("For a night. The answer's `budget` says whether it was applied.")]
    currencies: Annotated[list[str], About("What the currency named with it can be. A dollar can be several.")]
    dropped: Annotated[list[str], About("Those of `drop` that name something in the words.")]
    problem: Annotated[str | None, About("Why the words were not read at all.")]
    notes: Annotated[list[str], About("Sentences for the traveller on the place, party, price and any problem.")]


@dataclass(frozen=True)
class Budget:
    max_price: float
    from_words: bool


@dataclass(frozen=True)
class Listed:
    """What listings say of the hotels in the area, and so what can be filtered on."""

    currencies: Annotated[list[str | None], About("Of its prices, commonest first. Null is a currency not given.")]
    has_stars: bool


@dataclass(frozen=True)
class LeftOut:
    """Hotels that fail nothing, but of which a filter could not tell. Each counts once, under its first reason."""

    no_price: int
    other_currency: int
    no_stars: int
    no_position: Annotated[int, About("Or a doubtful one, in a search with a radius.")]


@dataclass(frozen=True)
class Loosen:
    condition: str
    advice: str
    hotels: Annotated[int, About("How many come back if this condition alone is given up.")]


@dataclass(frozen=True)
class Recommendations:
    results: list[Result]
    total: int
    unknown: Annotated[int, About("Hotels that a must for a need leaves out only because guests do not say.")]
    left_out: LeftOut
    offset: int
    area: SearchedArea | FarArea
    listed: Listed
    currency: Annotated[str | None, About("Of the prices that are filtered and sorted on. Others are not compared.")]
    budget: Annotated[Budget | None, About("The ceiling that was applied.")]
    wishes: list[RankedWish]
    reading: Annotated[Reading | None, About("Of the wishes in words.")]
    like: Annotated[Likeness | None, About("The hotel that `like` names, and what it adds to the wishes.")]
    loosen: Annotated[list[Loosen], About("When nothing matches, the conditions to give up.")]
    refresh: Annotated[int, About("The run whose data this is.")]
