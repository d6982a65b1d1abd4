"""The hotels that a filter left out only because it could not tell."""

from recommender.domain.phrases import counted, listed
from recommender.search.answers import LeftOut
from recommender.search.conditions import MAX_PRICE, RADIUS, STARS
from recommender.search.need_musts import left_out_as_unknown
from recommender.search.weighing import Weighing


def count_left_out(weighed: Weighing, lists_unknown: bool) -> LeftOut:
    """Of those that would otherwise be in the list, be it the usual one or that of the unknown musts."""
    eligible = {number for condition in weighed.filters for number in condition.unknown}
    eligible.difference_update(*(condition.failing - condition.unknown for condition in weighed.filters))
    if lists_unknown:
        eligible &= left_out_as_unknown(weighed.need_musts, [])
    else:
        eligible.difference_update(*(must.failing for must in weighed.need_musts))
    untold = {condition.name: condition.unknown & eligible for condition in weighed.filters}
    unpriced, starless, unplaced = (untold.get(name, set()) for name in (MAX_PRICE, STARS, RADIUS))
    no_price = sum(weighed.candidates[number].hotel.price is None for number in unpriced)
    return LeftOut(
        no_price=no_price,
        other_currency=len(unpriced) - no_price,
        no_stars=len(starless - unpriced),
        no_position=len(unplaced - starless - unpriced),
    )


def left_out_phrase(left_out: LeftOut) -> str:
    """A sentence, or nothing."""
    reasons = {
        "with no known price": left_out.no_price,
        "priced in another or an unknown currency": left_out.other_currency,
        "with no known star class": left_out.no_stars,
        "with no sure position": left_out.no_position,
    }
    parts = [f"{counted(hotels, 'hotel')} {reason}" for reason, hotels in reasons.items() if hotels]
    return f"Your filters left out {listed(parts)}." if parts else ""
