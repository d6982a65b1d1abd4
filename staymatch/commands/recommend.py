from typing import Any

import click

from recommender.domain.geometry import Point
from recommender.domain.phrases import counted, distance_phrase, month_phrase, standing_phrase
from recommender.domain.reviews import OVERALL, TRAVELLERS, Party, Purpose
from recommender.search.ranking import MAX_LIMIT, SORTS, Search, recommend
from recommender.storage.database import Database
from recommender.storage.snapshot import snapshot
from staymatch.commands.options import database_option, json_option
from staymatch.terminal.console import print_json, say


@click.command("recommend")
@click.option("--city", help="Search a city.")
@click.option("--near", metavar="LAT,LNG", help="Search around a position.")
@click.option("--want", multiple=True, metavar="ASPECT[:WEIGHT]", help="A weight is a number, nice, important or must.")
@click.option("--must", multiple=True, metavar="ASPECT", help="Leave out hotels that are not good at this.")
@click.option("--wish", "words", default="", metavar="TEXT", help='Wishes in words: "quiet, with a rooftop bar".')
@click.option("--party", type=click.Choice([party.value for party in Party]), help="Who is travelling.")
@click.option("--purpose", type=click.Choice([purpose.value for purpose in Purpose]), help="Why.")
@click.option("--radius", type=float, metavar="KM", help="From the position, or from the city's centre.")
@click.option("--sort", type=click.Choice(SORTS), default="match", show_default=True)
@click.option("--limit", type=click.IntRange(1, MAX_LIMIT), default=10, show_default=True)
@click.option("--offset", type=click.IntRange(0), default=0, help="Skip this many results.")
@database_option
@json_option
def command(database: Database, as_json: bool, near: str | None, **search: Any) -> None:
    """Rank a city's hotels, or those near a position, by your wishes."""
    if (near is None) == (search["city"] is None):
        raise click.UsageError("Give either --city NAME or --near LAT,LNG.")
    with snapshot(database) as data:
        answer = recommend(data, Search(near=None if near is None else Point.parse(near), **search))
    if as_json:
        print_json(answer)
        return
    _print_context(answer)
    for rank, hotel in enumerate(answer["results"], answer["offset"] + 1):
        _print_hotel(rank, hotel, answer["area"]["kind"])


def _print_context(answer: dict[str, Any]) -> None:
    area, reading = answer["area"], answer["reading"]
    if answer["wishes"]:
        say("Wishes: " + ", ".join(f"{wish['label']} ({wish['importance']})" for wish in answer["wishes"]))
    for heading, key in (("Left out", "ignored"), ("Not understood", "not_understood")):
        if reading and reading[key]:
            say(f"{heading}: {', '.join(reading[key])}")
    if area["kind"] == "far":
        away = f", {distance_phrase(area['distance_km'])} away" if area["distance_km"] is not None else ""
        say(f"No hotels are near you. The nearest covered city is {area['city']}{away}.")
        if area["other_cities"]:
            say(f"Other cities: {', '.join(city['name'] for city in area['other_cities'])}.")
    for option in answer["loosen"]:
        gain = f" to see {counted(option['hotels'], 'hotel')}" if option["hotels"] else " first"
        say(f"No hotel meets every condition. {option['advice']}{gain}.")


def _print_hotel(rank: int, hotel: dict[str, Any], area_kind: str) -> None:
    away = f", {distance_phrase(hotel['distance_km'])} away" if area_kind == "near" else ""
    say()
    say(f"{rank}. {hotel['name']}  {hotel['match']:.1f} match", bold=True)
    say(f"{hotel['city']}{away}, {counted(hotel['reviews'], 'review')}", indent=3, dim=True)
    for entry in [*hotel["aspects"].values(), *hotel["strengths"]]:
        counts = "" if entry["id"] == OVERALL else f"{entry['praise']:,} praised, {entry['complaints']:,} complained"
        notes = [standing_phrase(entry, hotel["city"]), counts, entry["trend"], entry["thin"] and "little evidence"]
        say(f"{entry['label']} {entry['score']:.1f} ±{entry['margin']:.1f}: {'; '.join(filter(None, notes))}", 3, 2)
        for sign, side, colour in (("+", "praise", "green"), ("-", "complaint", "red")):
            _print_quote(sign, entry["quotes"][side], colour)
    for warning in hotel["watch_out"]:
        say(f"Watch out: {warning['label']}, {counted(warning['complaints'], 'complaint')}", indent=3, fg="yellow")
        _print_quote("-", warning["quote"], "red")
    if (alike := hotel["guests_like_you"]) and alike["few"]:
        who = TRAVELLERS[alike["traveller"]].lower()
        say(f"Few guests like you: {counted(alike['reviews'], 'review')} by {who}.", indent=3, dim=True)


def _print_quote(sign: str, quote: dict[str, Any] | None, colour: str) -> None:
    if quote:
        when = f" ({month_phrase(quote['date'])})" if quote["date"] else ""
        say(f'{sign} "{quote["text"]}"{when}', indent=5, hang=2, fg=colour)
