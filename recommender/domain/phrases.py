"""Figures in a traveller's words, the same on the page and in the terminal."""

import math
from collections.abc import Sequence
from datetime import date

from recommender.domain.reviews import Polarity
from recommender.domain.scores import AspectScore, Share, Usual

PER_HUNDRED_FROM = 50  # reviews; with fewer, "in 100" would claim more guests than there were


def standing_phrase(entry: AspectScore, city: str) -> str:
    """Such as "quieter than 92% of Paris hotels"."""
    standing = entry.standing
    if entry.lacking:
        return "guests say there is none"
    if not entry.mentions and not entry.is_overall:
        return "the score is a guess"
    if entry.thin:
        return f"too few {'reviews' if entry.is_overall else 'mentions'} to be sure"
    if standing is None:
        return ""
    if standing == 1:
        return f"the best in {city}"
    if standing == 0:
        return f"the lowest in {city}"
    if standing < 0.5:
        return f"behind {min(math.floor(100 * (1 - standing)), 99)}% of {city} hotels"
    return f"{entry.better} than {math.floor(100 * standing)}% of {city} hotels"


def guests_phrase(entry: AspectScore, city: str) -> str:
    """Such as "12 in 100 guests complained; 15 is usual in London"."""
    if entry.is_overall:
        return ""
    if not entry.mentions:
        return "no guest mentioned it"
    if side := telling_side(entry):
        return _side_phrase(entry, side, city)
    mixed = f", {entry.neutral:,} neutral" if entry.neutral else ""
    return f"{entry.praise:,} praised, {entry.complaints:,} complained{mixed}"


def complaints_phrase(entry: AspectScore, city: str) -> str:
    return _side_phrase(entry, Polarity.NEGATIVE, city)


def telling_side(entry: AspectScore) -> Polarity | None:
    """Praise or complaints: whichever does more to explain where the hotel stands. None if nothing is usual."""
    if not entry.usual or entry.thin:
        return None
    merits = {side: _merit(entry, entry.usual, side) for side in (Polarity.NEGATIVE, Polarity.POSITIVE)}
    is_good = sum(merits.values()) > 0 if entry.standing is None else entry.standing >= 0.5
    return (max if is_good else min)(merits, key=merits.__getitem__)


def share_phrase(share: Share) -> str:
    if share.reviews < PER_HUNDRED_FROM:
        return f"{share.guests} of {share.reviews}"
    return f"{per_hundred(share.rate)} in 100"


def usual_phrase(share: Share, usual: float, city: str) -> str:
    """To follow `share_phrase`."""
    has_unit = share.guests and share.reviews >= PER_HUNDRED_FROM
    return f"{per_hundred(usual)}{'' if has_unit else ' in 100'} is usual in {city}"


def _side_phrase(entry: AspectScore, side: Polarity, city: str) -> str:
    share = _share(entry, side)
    who = f"{share_phrase(share)} guests" if share.guests else "no guest"
    beside = f"; {usual_phrase(share, entry.usual.on(side), city)}" if entry.usual else ""
    return f"{who} {'praised it' if side == Polarity.POSITIVE else 'complained'}{beside}"


def per_hundred(rate: float) -> str:
    return str(round(100 * rate) or ("under 1" if rate else 0))


def _share(entry: AspectScore, side: Polarity) -> Share:
    return Share(entry.praise if side == Polarity.POSITIVE else entry.complaints, entry.reviews)


def _merit(entry: AspectScore, usual: Usual, side: Polarity) -> float:
    """How much better than usual. On square roots, 1 in 100 against 4 is as telling as 16 against 25."""
    return side * (math.sqrt(_share(entry, side).rate) - math.sqrt(usual.on(side)))


def distance_phrase(km: float) -> str:
    if km < 0.975:
        return f"{max(round(km * 20), 1) * 50} m"
    return f"{km:.1f} km" if km < 10 else f"{km:,.0f} km"


def month_phrase(day: date | None) -> str:
    return f"{day:%b %Y}" if day else ""


def stale_phrase(last_review: date | None) -> str:
    return f"No reviews since {month_phrase(last_review)}. It may have changed or closed."


def removed_phrase(hotels: int) -> str:
    """What a must did."""
    return f"removed {counted(hotels, 'hotel') if hotels else 'no hotel'}"


def listed(items: Sequence[str]) -> str:
    """A, B and C."""
    return " and ".join(filter(None, (", ".join(items[:-1]), *items[-1:])))


def counted(number: int, singular: str, plural: str = "") -> str:
    return f"{number:,} {singular if number == 1 else plural or singular + 's'}"
