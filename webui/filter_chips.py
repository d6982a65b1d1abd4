"""The radius, the budget and the stars as chips, so that no filter is at work unseen."""

from collections.abc import Iterator

from recommender.domain.money import money_phrase
from recommender.search.answers import Reading, Recommendations
from recommender.search.pricing import said_phrase, why_unapplied
from recommender.search.request import Search
from recommender.search.worded import price_part
from webui.chips import Chip, Offer
from webui.search_controls import exactly, least_stars_phrase
from webui.wish_addresses import WishAddresses


def filter_chips(search: Search, answer: Recommendations, links: WishAddresses) -> Iterator[Chip]:
    if search.radius:
        label = f"Within {search.radius:g} km{' of the centre' if answer.area.kind == 'city' else ''}"
        yield Chip("radius:", "filter", label, remove=links.changed(radius=None))
    if answer.budget:
        label = f"Up to {money_phrase(answer.budget.max_price, answer.currency)} a night"
        note = "currency not given" if answer.currency is None and answer.listed.currencies else ""
        yield Chip("price:", "filter", label, remove=links.without_budget(answer.reading), note=note)
    if search.stars:
        yield Chip("stars:", "filter", least_stars_phrase(search.stars), remove=links.changed(stars=None))


def budget_offers(reading: Reading, answer: Recommendations, links: WishAddresses) -> Iterator[Offer]:
    """For a ceiling in the words that is not at work. Only the traveller can say that bare numbers are euros."""
    if not reading.max_price or answer.budget:
        return
    label, part = f"Up to {said_phrase(reading)} a night", price_part(reading.max_price)
    if part in reading.dropped:
        yield Offer("price:", label, links.restored(part), "removed")
    elif answer.listed.currencies == [None]:
        anyway = links.changed(max_price=exactly(reading.max_price), currency=None)
        yield Offer("price:", label, anyway, "prices here give no currency; apply anyway")
    else:
        yield Offer("price:", label, None, why_unapplied(answer.listed, answer.currency))
