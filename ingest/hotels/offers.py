"""One price, star class, photo and page for a hotel, from all that files said."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from datetime import date
from statistics import median

from ingest.sources.fields import Listing

WIDEST_SPREAD = 1.5  # times the lowest; past that, one day's prices are hardly those of one hotel's usual rooms
LOWEST_SHARE, PRICES_TO_JUDGE = 0.05, 5  # of the file's median price, where it has this many


def listings_of_file(hotels: Sequence[Collection[Listing]]) -> list[Listing]:
    """From each hotel's rows. A price far below the file's others is a mistake, such as 1 for "1 250"."""
    listings = list(map(_of_one_hotel, hotels))
    prices = defaultdict(list)
    for listing in listings:
        if listing.price is not None:
            prices[listing.currency].append(listing.price)
    lowest = {currency: LOWEST_SHARE * median(its) for currency, its in prices.items() if len(its) >= PRICES_TO_JUDGE}
    return [_unpriced(one) if one.price and one.price < lowest.get(one.currency, 0) else one for one in listings]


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


def _unpriced(listing: Listing) -> Listing:
    return listing._replace(price=None, currency=None, price_date=None)


def _of_one_hotel(rows: Collection[Listing]) -> Listing:
    """A file can give a hotel many times. Its price is the lowest of the newest day, if that day's prices agree."""
    listing = newest_listing(sorted(rows, key=lambda row: row.price_date or date.min))
    same_offer = (row for row in rows if (row.currency, row.price_date) == (listing.currency, listing.price_date))
    prices = [row.price for row in same_offer if row.price is not None]
    if prices and max(prices) <= WIDEST_SPREAD * min(prices):
        return listing._replace(price=min(prices))
    return _unpriced(listing)
