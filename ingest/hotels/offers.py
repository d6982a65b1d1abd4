"""One price, star class, photo and page for a hotel, from all that files said."""

from collections.abc import Collection, Sequence
from datetime import date

from ingest.sources.fields import Listing

WIDEST_SPREAD = 1.5  # times the lowest; past that, one day's prices are hardly those of one hotel's usual rooms


def listing_of_file(rows: Collection[Listing]) -> Listing:
    """A file can give a hotel many times. Its price is the lowest of the newest day, if that day's prices agree."""
    listing = newest_listing(sorted(rows, key=lambda row: row.price_date or date.min))
    same_offer = (row for row in rows if (row.currency, row.price_date) == (listing.currency, listing.price_date))
    prices = [row.price for row in same_offer if row.price is not None]
    if prices and max(prices) <= WIDEST_SPREAD * min(prices):
        return listing._replace(price=min(prices))
    return listing._replace(price=None, currency=None, price_date=None)


def newest_listing(in_order: Sequence[Listing]) -> Listing:
    """A later listing wins, unless its price is from an earlier day. A price never parts from its currency or day."""
    priced = Listing()
    for listing in in_order:
        is_older = listing.price_date and priced.price_date and listing.price_date < priced.price_date
        if listing.price is not None and not is_older:
            priced = listing
    latest_first = in_order[::-1]
    return priced._replace(
        stars=next((listing.stars for listing in latest_first if listing.stars), None),
        photo=next((listing.photo for listing in latest_first if listing.photo), None),
        url=next((listing.url for listing in latest_first if listing.url), None),
        facilities=next((listing.facilities for listing in latest_first if listing.facilities), ()),
    )
