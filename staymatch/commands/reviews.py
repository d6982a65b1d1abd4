import click

from recommender.directory.cities import find_city
from recommender.directory.hotel_names import hotel_called
from recommender.hotel.review_filter import ReviewFilter
from recommender.hotel.review_list import MAX_LIMIT, MAX_OFFSET, list_reviews
from recommender.search.city_reviews import search_city_reviews
from recommender.storage.database import Database
from recommender.storage.snapshot import snapshot
from staymatch.commands.options import database_option, json_option
from staymatch.terminal.console import print_json
from staymatch.terminal.found import print_city_reviews, print_hotel_reviews


@click.command("reviews")
@click.argument("words", nargs=-1, required=True)
@click.option("--city", help="Search all of a city's reviews.")
@click.option("--hotel", metavar="NAME|ID", help="Search one hotel's.")
@click.option("--limit", type=click.IntRange(1, MAX_LIMIT), default=10, show_default=True)
@click.option("--offset", type=click.IntRange(0, MAX_OFFSET), default=0, help="Skip this many reviews.")
@database_option
@json_option
def command(
    words: tuple[str, ...], city: str, hotel: str, limit: int, offset: int, database: Database, as_json: bool
) -> None:
    """Show the reviews that have all of WORDS, newest first, with the hits in [brackets]."""
    if bool(city) == bool(hotel):
        raise click.UsageError("Give either --city NAME or --hotel NAME.")
    if not (typed := " ".join(words).strip()):
        raise click.UsageError("Give some words to look for.")
    with snapshot(database) as data:
        if city:
            in_city = search_city_reviews(data, find_city(data, city), typed, limit, offset)
            print_json(in_city) if as_json else print_city_reviews(in_city)
        else:
            named = hotel_called(data, hotel)
            found = list_reviews(data, named, ReviewFilter(words=typed, limit=limit, offset=offset))
            print_json(found) if as_json else print_hotel_reviews(found, named)
