"""How often guests bring each aspect and need up."""

from sqlalchemy import func, select

from recommender.directory.cities import City
from recommender.directory.hotels import hotels_in
from recommender.directory.scores import IN_CITY
from recommender.domain.reviews import OVERALL
from recommender.storage.snapshot import Snapshot, remembered
from recommender.storage.tables import hotel_needs, hotels, scores

_REVIEWS = select(func.sum(hotels.c.reviews).label("reviews"))
_ON_ASPECTS = (
    select(scores.c.aspect.label("id"), func.sum(scores.c.praise + scores.c.complaints).label("guests"))
    .where(scores.c.aspect != OVERALL)
    .group_by(scores.c.aspect)
)
_ON_NEEDS = select(
    hotel_needs.c.need.label("id"),
    func.sum(hotel_needs.c.praise + hotel_needs.c.complaints + hotel_needs.c.lacks).label("guests"),
).group_by(hotel_needs.c.need)
_HAD = (
    select(hotel_needs.c.need, func.sum(hotel_needs.c.has).label("guests"))
    .where(hotel_needs.c.hotel_id.in_(IN_CITY))
    .group_by(hotel_needs.c.need)
)


@remembered
def remark_rates(data: Snapshot) -> dict[str, float]:
    """By id, the share of all reviews that praise it, complain of it or miss it."""
    reviews = data.row(_REVIEWS).reviews
    return {row.id: row.guests / reviews for row in (*data.rows(_ON_NEEDS), *data.rows(_ON_ASPECTS))}


@remembered
def having_rates(data: Snapshot, city: City) -> dict[str, float]:
    """By need, the share of the city's reviews that tell of having it."""
    reviews = sum(hotel.reviews for hotel in hotels_in(data, city).values())
    return {row.need: row.guests / reviews for row in data.rows(_HAD, city=city.id)}
