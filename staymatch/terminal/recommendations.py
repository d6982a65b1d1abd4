"""A search's answer, in words."""

import shlex

from recommender.directory.alerts import Alert
from recommender.directory.need_evidence import HotelNeed
from recommender.directory.need_phrases import (
    alert_period,
    confirm_phrase,
    found_phrase,
    listed_phrase,
    missed_phrase,
    need_verdict,
)
from recommender.directory.quotes import Quote
from recommender.domain.apostrophes import with_apostrophes
from recommender.domain.money import money_phrase, price_notes, stars_phrase
from recommender.domain.phrases import (
    complaints_phrase,
    counted,
    distance_phrase,
    guests_phrase,
    month_phrase,
    removed_phrase,
    stale_phrase,
    standing_phrase,
)
from recommender.domain.reviews import TRAVELLERS
from recommender.search.answers import FarArea, RankedWish, Reading, Recommendations, Result, Strength, WishScore
from recommender.search.distances import away_phrase
from recommender.search.good_value import good_value_phrase
from recommender.search.left_out import left_out_phrase
from recommender.search.reviewed import ReviewedRecommendations
from staymatch.terminal.console import say
from staymatch.terminal.own_stays import print_likeness, print_review_wishes


def print_recommendations(answer: Recommendations, lists_unknown: bool) -> None:
    if isinstance(answer, ReviewedRecommendations):
        print_review_wishes(answer.review)
    if answer.like:
        print_likeness(answer.like)
    _print_wishes(answer)
    _print_unknown(answer, lists_unknown)
    if left_out := left_out_phrase(answer.left_out):
        say(left_out)
    if isinstance(answer.area, FarArea):
        place = answer.reading.place if answer.reading else None
        _print_far_area(answer.area, place.name if place and place.used else "you")
    for option in answer.loosen:
        gain = f" to see {counted(option.hotels, 'hotel')}" if option.hotels else " first"
        say(f"No hotel meets every condition. {option.advice}{gain}.")
    for rank, hotel in enumerate(answer.results, answer.offset + 1):
        _print_hotel(rank, hotel, has_origin=answer.area.kind != "city")


def _print_wishes(answer: Recommendations) -> None:
    if answer.wishes:
        say("Wishes: " + ", ".join(map(_wish_phrase, answer.wishes)))
    if answer.reading:
        _print_reading(answer.reading)


def _wish_phrase(wish: RankedWish) -> str:
    effect = "" if wish.removed is None else f", {removed_phrase(wish.removed)}"
    return f"{wish.label} ({wish.importance}{effect})"


def _print_reading(reading: Reading) -> None:
    if reading.ignored:
        say(f"Left out: {', '.join(reading.ignored)}")
    if reading.unsure:
        say(f"Did you mean {' or '.join(f'{wish.label} (--want {shlex.quote(wish.id)})' for wish in reading.unsure)}?")
    if reading.not_understood:
        say(f"Not understood: {', '.join(reading.not_understood)}")
    for note in reading.notes:
        say(note)


def _print_unknown(answer: Recommendations, is_listed: bool) -> None:
    musts = " or ".join(wish.label for wish in answer.wishes if wish.must and wish.need)
    if musts and is_listed:
        say(f"{musts} is unknown at {counted(answer.unknown, 'hotel')}. Ask before you book.")
    elif answer.unknown:
        left_out = counted(answer.unknown, "hotel was", "hotels were")
        say(f"{left_out} left out because {musts} is unknown there. Add --unknown to see which.")


def _print_far_area(area: FarArea, origin: str) -> None:
    say(f"No hotels are near {origin}. The nearest covered city is {area.city}{_away(area.distance_km)}.")
    if area.other_cities:
        say(f"Other cities: {', '.join(city.name for city in area.other_cities)}.")


def _print_hotel(rank: int, hotel: Result, has_origin: bool) -> None:
    say()
    say(f"{rank}. {hotel.name}  {hotel.match:.1f} match", bold=True)
    away = away_phrase(hotel, hotel.distance_km) if has_origin else ""
    facts = [hotel.city, away, stars_phrase(hotel.stars) if hotel.stars else "", counted(hotel.reviews, "review")]
    say(", ".join(filter(None, facts)), indent=3, dim=True)
    _print_price(hotel)
    if hotel.stale:
        say(stale_phrase(hotel.last_review), indent=3, fg="yellow")
    for alert in hotel.alerts:
        _print_alert(alert)
    for wished in hotel.aspects.values():
        if need := hotel.needs.get(wished.id):
            _print_need(need)
        else:
            _print_score(wished, hotel.city)
    for strength in hotel.strengths:
        _print_score(strength, hotel.city)
    for warning in hotel.watch_out:
        say(f"Watch out: {warning.label}, {complaints_phrase(warning, hotel.city)}", indent=3, hang=2, fg="yellow")
        _print_quote("-", warning.quote, "red")
    if (alike := hotel.guests_like_you) and alike.few:
        who = TRAVELLERS[alike.traveller].lower()
        say(f"Few guests like you: {counted(alike.reviews, 'review')} by {who}.", indent=3, dim=True)


def _print_price(hotel: Result) -> None:
    if hotel.price is not None:
        notes = price_notes(hotel.currency, hotel.price_date)
        say(f"{money_phrase(hotel.price, hotel.currency)} a night{notes and f' ({notes})'}", indent=3)
    if hotel.good_value:
        say(f"Good for the money: {good_value_phrase(hotel.good_value, hotel.city)}", indent=3, hang=2, fg="green")


def _print_score(entry: WishScore | Strength, city: str) -> None:
    notes = [standing_phrase(entry, city), guests_phrase(entry, city), entry.trend]
    say(f"{entry.label} {entry.score:.1f} ±{entry.margin:.1f}: {'; '.join(filter(None, notes))}", indent=3, hang=2)
    _print_quote("+", entry.quotes.praise, "green")
    if entry.criticised:
        _print_quote("-", entry.quotes.complaint, "red")


def _print_need(need: HotelNeed) -> None:
    notes = [
        need_verdict(need),
        listed_phrase(need),
        found_phrase(need) if need.has else "",
        missed_phrase(need) if need.lacks else "",
        f"{need.complaints:,} complained of it" if need.criticised else "",
        f"latest {month_phrase(need.latest)}" if need.latest else "",
        confirm_phrase(need),
    ]
    say(f"{need.label}: {'; '.join(filter(None, notes))}", indent=3, hang=2)
    _print_quote("+", need.quotes.has, "green")
    _print_quote("-", need.quotes.complaint, "red")
    _print_quote("-", need.quotes.lacks, "red")


def _print_alert(alert: Alert) -> None:
    reported = f"reported by {counted(alert.guests, 'guest')} {alert_period(alert)}"
    say(f"{alert.label}: {reported}, among the latest {counted(alert.among, 'review')}", indent=3, hang=2, fg="yellow")
    for report in alert.reports:
        _print_quote("-", report, "red")


def _print_quote(sign: str, quote: Quote | None, colour: str) -> None:
    if quote:
        when = f" ({month_phrase(quote.date)})" if quote.date else ""
        say(f'{sign} "{with_apostrophes(quote.text, quote.language)}"{when}', indent=5, hang=2, fg=colour)


def _away(km: float | None) -> str:
    return "" if km is None else f", {distance_phrase(km)} away"
