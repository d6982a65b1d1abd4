"""What the templates can call."""

from datetime import date
from typing import Any

from flask import Blueprint, g, url_for

from recommender.directory import need_phrases
from recommender.directory.inventory import totals
from recommender.domain import money, phrases
from recommender.domain.apostrophes import with_apostrophes
from recommender.domain.reviews import TRAVELLERS, Party
from recommender.domain.scores import AspectScore, Share
from recommender.domain.verdicts import HIGH
from recommender.search.distances import away_phrase
from recommender.search.good_value import good_value_phrase
from recommender.search.left_out import left_out_phrase
from webui.marking import stretches
from webui.query_strings import address
from webui.search_controls import exactly

blueprint = Blueprint("filters", __name__)

GUESTS = {"couple": "Couple", "solo": "Solo traveller", "group": "Group", "family": "Family",
          "young-family": "Family with young children", "older-family": "Family with older children"}  # fmt: skip
PARTIES = {party: label for party, label in TRAVELLERS.items() if party in tuple(Party)}

for name, function in {
    "standing": phrases.standing_phrase,
    "in_guests": phrases.guests_phrase,
    "complaints": phrases.complaints_phrase,
    "per_hundred": phrases.per_hundred,
    "distance": phrases.distance_phrase,
    "away": away_phrase,
    "good_value": good_value_phrase,
    "left_out": left_out_phrase,
    "exactly": exactly,
    "money": money.money_phrase,
    "price_notes": money.price_notes,
    "stars": money.stars_phrase,
    "month": phrases.month_phrase,
    "stale": phrases.stale_phrase,
    "counted": phrases.counted,
    "with_apostrophes": with_apostrophes,
    "stretches": stretches,
    "need_verdict": need_phrases.need_verdict,
    "listed_need": need_phrases.listed_phrase,
    "backers": need_phrases.backers_phrase,
    "found": need_phrases.found_phrase,
    "missed": need_phrases.missed_phrase,
    "alert_period": need_phrases.alert_period,
}.items():
    blueprint.add_app_template_filter(function, name)  # type: ignore[arg-type]
blueprint.add_app_template_global(address)
blueprint.add_app_template_global(need_phrases.confirm_phrase, "worth_confirming")
blueprint.add_app_template_global(GUESTS.get, "guest_label")


@blueprint.app_context_processor
def everywhere() -> dict[str, Any]:
    return {"totals": totals(g.snapshot) if "snapshot" in g else None, "TRAVELLERS": TRAVELLERS, "PARTIES": PARTIES}


@blueprint.app_template_filter()
def number(value: int) -> str:
    return f"{value:,}"


@blueprint.app_template_filter()
def score(value: float) -> str:
    return f"{value:.1f}"


@blueprint.app_template_filter()
def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


@blueprint.app_template_filter()
def day(value: date) -> str:
    return f"{value.day} {value:%B %Y}"


@blueprint.app_template_filter()
def tier(entry: AspectScore) -> str:
    """The colour of a bar."""
    if entry.lacking or entry.thin:
        return "none"
    if entry.standing is None and entry.usual:
        return "middle"
    standing = entry.standing if entry.standing is not None else (entry.score - 6.5) / 3
    return "high" if standing >= HIGH else "low" if standing < 0.25 else "middle"


@blueprint.app_template_global()
def share(guests: int, reviews: int) -> str:
    return phrases.share_phrase(Share(guests, reviews))


@blueprint.app_template_global()
def reviews_address(hotel_id: int, entry: AspectScore, polarity: str | None = None) -> str:
    """Of the reviews behind a score's counts. By default, of those that `in_guests` speaks of."""
    kind, _, term = entry.id.partition(":")
    side = phrases.telling_side(entry)
    wanted: dict[str, Any] = {"thing": term} if term else {"aspect": kind}
    wanted["polarity"] = polarity or (side.name.lower() if side else None)
    return url_for("hotels.page", hotel_id=hotel_id, **wanted, _anchor="reviews")
