"""Figures in a traveller's words, the same on the page and in the terminal."""

import math
from datetime import date

from recommender.domain.scores import AspectScore


def standing_phrase(entry: AspectScore, city: str) -> str:
    """Such as "quieter than 92% of Paris hotels"."""
    standing = entry.standing
    if entry.lacking:
        return "guests miss one or say little of it" if entry.complaints else "guests hardly mention it"
    if not entry.mentions and not entry.is_overall:
        return "going by its overall level"
    if standing is None:
        return ""
    if standing == 1:
        return f"the best in {city}"
    if standing == 0:
        return f"the lowest in {city}"
    if standing < 0.5:
        return f"behind {min(math.floor(100 * (1 - standing)), 99)}% of {city} hotels"
    return f"{entry.better} than {math.floor(100 * standing)}% of {city} hotels"


def distance_phrase(km: float) -> str:
    if km < 0.95:
        return f"{max(round(km * 20), 1) * 50} m"
    return f"{km:.1f} km" if km < 10 else f"{km:,.0f} km"


def month_phrase(day: date | None) -> str:
    return f"{day:%b %Y}" if day else ""


def counted(number: int, singular: str, plural: str = "") -> str:
    return f"{number:,} {singular if number == 1 else plural or singular + 's'}"
