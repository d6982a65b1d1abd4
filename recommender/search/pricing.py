"""Which prices a search can compare, and its ceiling. Two currencies, known or not, are never compared."""

from collections import Counter
from dataclasses import dataclass, replace

from recommender.directory.hotels import Hotel
from recommender.domain.money import currency_code, money_phrase
from recommender.search.answers import Budget, Listed, Reading
from recommender.search.area import Area
from recommender.search.request import Search
from recommender.wishes.prices import Ceiling


@dataclass(frozen=True)
class Pricing:
    listed: Listed
    currency: str | None  # None stands for the prices whose listing gave none
    budget: Budget | None = None
    said: Ceiling | None = None  # in the words, whether or not it could be applied

    def price_of(self, hotel: Hotel) -> float | None:
        return hotel.price if hotel.currency == self.currency else None


def pricing_in(area: Area, search: Search, said: Ceiling | None) -> Pricing:
    """A control is always obeyed. Words that no price here can answer are set aside, or they would empty the list."""
    hotels = [candidate.hotel for candidate in area.candidates]
    counts = Counter(hotel.currency for hotel in hotels if hotel.price is not None)
    listed = Listed([currency for currency, _ in counts.most_common()], any(hotel.stars for hotel in hotels))
    currency = currency_code(search.currency) if search.currency else next(iter(listed.currencies), None)
    if search.max_price:
        return Pricing(listed, currency, Budget(search.max_price, from_words=False))
    if said is None:
        return Pricing(listed, currency)
    meant = said.currencies or {currency}
    usable = [one for one in (currency, *listed.currencies) if one in meant and one in counts]
    if not usable:
        return Pricing(listed, currency, said=said)
    return Pricing(listed, usable[0], Budget(said.amount, from_words=True), said)


def why_unapplied(listed: Listed, currency: str | None) -> str:
    """Of a ceiling in the words."""
    if not listed.currencies:
        return "we know no prices here"
    if listed.currencies == [None]:
        return "prices here give no currency"
    return f"prices here are in {currency or next(filter(None, listed.currencies))}, and we do not convert"


def said_phrase(reading: Reading) -> str:
    """The ceiling in the words. A name that several currencies share is left out."""
    return money_phrase(reading.max_price or 0, reading.currencies[0] if len(reading.currencies) == 1 else None)


def with_price_note(reading: Reading | None, pricing: Pricing) -> Reading | None:
    if reading is None or pricing.said is None:
        return reading
    if pricing.budget:
        note = f"Your words ask for up to {money_phrase(pricing.budget.max_price, pricing.currency)} a night."
    else:
        why = why_unapplied(pricing.listed, pricing.currency)
        note = f"You gave a ceiling of {said_phrase(reading)} a night. It filters nothing, since {why}."
    return replace(reading, notes=[*reading.notes, note])
