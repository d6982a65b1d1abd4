"""What a search is ranked on, and what else its words said, as chips. Every change to one is a link."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import get_args

from recommender.domain.phrases import removed_phrase
from recommender.domain.reviews import TRAVELLERS, Party
from recommender.search.answers import RankedWish, Reading, ReadPlace, Recommendations, SaidWish
from recommender.search.request import Search
from recommender.search.worded import PARTY_PREFIX, PLACE_PREFIX
from recommender.wishes.wish import IMPORTANCE, Importance
from webui.chips import Chip, Choice, Offer
from webui.filter_chips import budget_offers, filter_chips
from webui.wish_addresses import WishAddresses, review_search_address

_LEVELS = {"nice": "Nice to have", "important": "Important", "must": "A must"}


@dataclass(frozen=True)
class ReadingChips:
    active: list[Chip]
    left_out: list[Offer] = field(default_factory=list)
    unsure: list[Offer] = field(default_factory=list)
    review_searches: dict[str, str] = field(default_factory=dict)  # addresses, by the words to look for


def reading_chips(search: Search, answer: Recommendations, links: WishAddresses) -> ReadingChips:
    reading = answer.reading
    said = {wish.id: wish.said for wish in reading.understood} if reading else {}
    lent = {wish.id for wish in answer.like.wishes} if answer.like else set()
    active = [_wish_chip(wish, said.get(_subject(wish)), wish.id in lent, links) for wish in answer.wishes]
    if reading and reading.place and reading.place.used:
        active.append(_place_chip(reading.place, answer, links))
    active += [*_party_chips(search, reading, links), *filter_chips(search, answer, links)]
    if reading is None:
        return ReadingChips(active)
    ranked_on = set(map(_subject, answer.wishes))
    left_out = [*_left_out(search, reading, links), *budget_offers(reading, answer, links)]
    return ReadingChips(
        active,
        left_out=[offer for offer in left_out if offer.id not in ranked_on],
        unsure=[_wish_offer(wish, links) for wish in reading.unsure if wish.id not in ranked_on],
        review_searches={words: review_search_address(answer.area.city, words) for words in reading.search_words},
    )


def _subject(wish: RankedWish) -> str:
    return wish.need or wish.id


def _wish_chip(wish: RankedWish, said: str | None, is_lent: bool, links: WishAddresses) -> Chip:
    has_own_weight = not wish.must and wish.weight != IMPORTANCE[wish.importance]
    note = f"weight {wish.weight:g}" if has_own_weight else wish.importance
    hints = {
        "nice": "Counts half as much",
        "important": "Counts in full",
        "must": f"Only hotels {'that are known to have it' if wish.need else 'that guests praise for it'}",
    }
    return Chip(
        id=_subject(wish),
        kind="must" if wish.must else "wish",
        label=wish.label,
        note=note if wish.removed is None else f"must, {removed_phrase(wish.removed)}",
        said=said,
        remove=links.without(_subject(wish), would_return=is_lent or said is not None),
        choices=[
            Choice(_LEVELS[level], links.weighted(_subject(wish), level), level == note, hints[level])
            for level in get_args(Importance)
        ],
    )


def _place_chip(place: ReadPlace, answer: Recommendations, links: WishAddresses) -> Chip:
    """Without the Louvre, the search stays in Paris."""
    stay = {"city": answer.area.city} if answer.area.kind == "near" else {}
    return Chip("place:", "place", _where(place), remove=links.dropped(PLACE_PREFIX + place.name, **stay))


def _where(place: ReadPlace) -> str:
    return f"{'In' if place.kind in ('city', 'town') else 'Near'} {place.name}"


def _party_chips(search: Search, reading: Reading | None, links: WishAddresses) -> Iterator[Chip]:
    said = reading.party if reading else None
    party = search.party or (said if PARTY_PREFIX + str(said) not in search.drop else None)
    if party:
        yield Chip(
            id="party:",
            kind="party",
            label=TRAVELLERS[party],
            remove=links.dropped(PARTY_PREFIX + said, party=None) if said else links.changed(party=None),
            choices=[Choice(TRAVELLERS[one], links.changed(party=one.value), one == party) for one in Party],
        )


def _left_out(search: Search, reading: Reading, links: WishAddresses) -> Iterator[Offer]:
    for wish in reading.rejected:
        yield _wish_offer(wish, links, "not needed")
    for wish in reading.understood:
        if wish.id in reading.dropped:
            yield Offer(wish.id, wish.label, links.restored(wish.id), "removed")
    if (place := reading.place) and not place.used:
        part = PLACE_PREFIX + place.name
        why = "removed" if part in reading.dropped else "you chose another place"
        yield Offer("place:", _where(place), links.restored(part, city=None, near=None, place=None), why)
    if reading.party and not search.party and PARTY_PREFIX + reading.party in reading.dropped:
        yield Offer("party:", TRAVELLERS[reading.party], links.restored(PARTY_PREFIX + reading.party), "removed")


def _wish_offer(wish: SaidWish, links: WishAddresses, note: str = "") -> Offer:
    """One click never makes a must."""
    importance: Importance = "nice" if wish.importance == "nice" else "important"
    return Offer(wish.id, wish.label, links.weighted(wish.id, importance), note)
