"""Needs and alerts in a traveller's words, the same on the page and in the terminal."""

from recommender.directory.alerts import Alert
from recommender.directory.need_evidence import HotelNeed
from recommender.domain.phrases import counted, month_phrase


def need_verdict(need: HotelNeed) -> str:
    if need.status == "has":
        return "has it, but guests complain" if need.criticised else "has it"
    if need.status == "lacks":
        return "lacks it"
    if need.listed:
        return "unknown: guests and its listing disagree"
    if not need.guests:
        return "unknown: no guest says"
    return "unknown: not settled by guests" if need.has and need.lacks else "unknown: too few guests say"


def listed_phrase(need: HotelNeed) -> str:
    return {"has": "listed among its facilities", "lacks": "listed as not offered", None: ""}[need.listed]


def backers_phrase(need: HotelNeed) -> str:
    """Who stands behind its status: "listed, and 3 guests"."""
    guests = need.has if need.status == "has" else need.lacks
    if need.listed != need.status:
        return counted(guests, "guest")
    listed = "listed" if need.listed == "has" else listed_phrase(need)
    return f"{listed}, and {counted(guests, 'guest')}" if guests else listed


def confirm_phrase(*needs: HotelNeed) -> str:
    """Empty where none of them calls for it."""
    weighty = [need for need in needs if need.confirm and need.status != "unknown"]
    if any(need.listed == need.status for need in weighty):
        return "this is worth confirming with the hotel"
    return "this is guests’ word, and worth confirming with the hotel" if weighty else ""


def found_phrase(need: HotelNeed) -> str:
    return f"{counted(need.has, 'guest')} had it"


def missed_phrase(need: HotelNeed) -> str:
    return f"{need.lacks:,} did not" if need.has else f"{counted(need.lacks, 'guest')} did not have it"


def alert_period(alert: Alert) -> str:
    first, latest = month_phrase(alert.first), month_phrase(alert.latest)
    return f"in {latest}" if first == latest else f"from {first} to {latest}"
