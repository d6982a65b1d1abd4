"""Which column gives a hotel's price, and in what money, for how many nights and on what day."""

import re
from collections import Counter, defaultdict
from contextlib import suppress
from dataclasses import replace
from datetime import date
from statistics import median
from urllib.parse import parse_qsl

from ingest.sources.columns import cell_picker
from ingest.sources.dates import DateOrderError, day_part, is_in_figures, settle_order
from ingest.sources.fields import ListingCells
from ingest.sources.judging.dates import FIRST_IN, languages_in
from ingest.sources.judging.guessing import NAMED, SURE, price_basis
from ingest.sources.judging.headings import Whose
from ingest.sources.judging.listings import hotels_own
from ingest.sources.judging.profiles import Kind
from ingest.sources.judging.scores import is_on_a_scale
from ingest.sources.judging.sheet import Column, Sheet
from ingest.sources.judging.texts import has_reviews
from ingest.sources.layout import Dating, Pricing
from ingest.sources.listing_parsing import nights_of, parse_offer
from ingest.sources.options import Order
from ingest.sources.prices import currency_codes, currency_in, parse_amount

LONGEST_STAY = 21  # nights for which anyone looks up prices
TOO_CHEAP = 12  # times less than the usual price: a scraper cut "1 250" off at the space
_ORDERS: tuple[Order, ...] = ("dmy", "mdy")


def judge_prices(sheet: Sheet) -> Pricing:
    prices = [column for column in hotels_own(sheet, "price") if column.holds.share(parse_amount) > 0.5]
    prices = [column for column in prices if column.sureness > NAMED or not is_on_a_scale(column)]
    price = sheet.give("price", prices)
    if price is None:
        return Pricing()
    if len(prices) > 1 and prices[0] is price:
        sheet.doubts.append(f"{price} was taken for the price. For {prices[1]}, give {prices[1].option('price')}.")
    sheet.give("currency", [column for column in sheet.free("currency") if column.sureness > SURE])
    pricing = _with_stay(sheet, price)
    if "price" not in sheet.jobs:
        return Pricing()
    pricing = replace(pricing, currency=sheet.options.currency or _currency(sheet, price), decimal_mark=_mark(price))
    offers = defaultdict(list)
    for cells in _cells(sheet):
        if offer := parse_offer(cells, pricing):
            offers[offer.currency].append(offer.price)
    _describe(sheet, price, pricing, list(offers))
    return replace(pricing, least={currency: median(prices) / TOO_CHEAP for currency, prices in offers.items()})


def _with_stay(sheet: Sheet, price: Column) -> Pricing:
    """Where a stay is longer than a night and nothing says what the price is for, it is not read."""
    meanings = ("price_date",) if has_reviews(sheet) else ("price_date", "stay_date", "scraped", "date")
    dates = [column for column in sheet.free(*meanings) if _holds_dates(column)]
    first = sheet.give("price_date", [column for column in dates if column.heading.whose is not Whose.REVIEW])
    if not has_reviews(sheet):
        sheet.give("nights", [column for column in sheet.free("nights") if column.is_plain])
        sheet.give("check_out", sheet.free("check_out") if first and first.meaning != "scraped" else [])
    check_in, check_out = _searched(sheet, "checkin"), _searched(sheet, "checkout")
    pricing = Pricing(day=sheet.options.price_date or _day(check_in), dating=_dating(sheet))
    if sheet.options.price_date and "check_out" not in sheet.jobs:
        sheet.jobs.pop("price_date", None)
    if sheet.options.nights:
        return replace(pricing, nights=sheet.options.nights)
    stays = {nights for cells in _cells(sheet) if (nights := nights_of(cells, pricing))}
    start, end = _day(check_in), _day(check_out)
    searched = (end - start).days if start and end and start < end and not stays else None
    if max(stays, default=searched or 1) == 1 or (basis := price_basis(price.heading)) == "night":
        if not (stays or searched or _is_nightly(price)):
            sheet.notes.append("Nothing says how long a stay the prices are for: give --nights if it is more than one.")
        return replace(pricing, nights=1)
    if basis != "stay":
        del sheet.jobs["price"]
        sheet.doubts.append(
            f"The prices in {price} were not read, since they may be for one night or for the whole stay. "
            f"Give --nights 1 or --nights {searched or max(stays)}."
        )
    return replace(pricing, nights=searched)


def _holds_dates(column: Column) -> bool:
    return column.holds.kind is Kind.DATE or column.holds.share(is_in_figures) > 0.5


def _is_nightly(price: Column) -> bool:
    if price.is_plain:
        return not {"night", "nightly"}.isdisjoint(price.heading.words)
    return price_basis(price.heading) == "night"


def _dating(sheet: Sheet) -> Dating:
    columns = [sheet.jobs[field] for field in ("price_date", "check_out") if field in sheet.jobs]
    dating = Dating(order=sheet.options.date_order, languages=languages_in(columns[0]) if columns else ())
    if dating.order:
        return dating
    try:
        spellings = Counter(day_part(value) for column in columns for value in column.holds.values)
        return replace(dating, order=settle_order(sheet.table.name, spellings))
    except DateOrderError:
        # 01-11 to 01-12 is a night in January rather than all of November.
        short = [order for order in _ORDERS if _is_short_stay(sheet, replace(dating, order=order))]
        if len(short) != 1:
            raise
        return replace(dating, order=short[0])


def _is_short_stay(sheet: Sheet, dating: Dating) -> bool:
    stays = {nights_of(cells._replace(nights=""), Pricing(dating=dating)) for cells in _cells(sheet)}
    return 0 < max(nights or 0 for nights in stays) <= LONGEST_STAY


def _cells(sheet: Sheet) -> list[ListingCells]:
    pick = cell_picker({field: column.number for field, column in sheet.jobs.items()}, ListingCells)
    return list(map(pick, sheet.sample.rows))


def _searched(sheet: Sheet, name: str) -> str:
    """A setting of the search that all the hotels' addresses still carry."""
    queries = (address.partition("?")[2].replace(";", "&") for address in sheet.cells("url") if address)
    found = {dict(parse_qsl(query)).get(name, "") for query in queries}
    return found.pop() if len(found) == 1 else ""


def _day(text: str) -> date | None:
    with suppress(ValueError):
        return date.fromisoformat(text)
    return None


def _currency(sheet: Sheet, price: Column) -> str | None:
    coded = (word.upper() for word in price.heading.words[-1:] if word.upper() in currency_codes() - {"ALL", "TOP"})
    return currency_in(price.heading.text) or next(coded, None) or currency_in(_searched(sheet, "selected_currency"))


def _mark(price: Column) -> str | None:
    """Beside 93.5, 123.456 is no thousands."""
    return "." if any(re.fullmatch(r"\d+\.(\d{1,2}|\d{4,})", value) for value in price.holds.distinct) else None


def _describe(sheet: Sheet, price: Column, pricing: Pricing, currencies: list[str | None]) -> None:
    if known := sorted(filter(None, currencies)):
        sheet.notes.append(f"Prices are in {', '.join(known)}.")
    if None in currencies:
        sheet.doubts.append(f"Nothing says what currency {price} is in. Give its code, such as --currency EUR.")
    if pricing.nights != 1:
        sheet.notes.append("Prices are for the whole stay, and were divided by its nights.")
    if not pricing.day and "price_date" not in sheet.jobs:
        sheet.notes.append("Nothing says what day the prices are from: give --price-date YYYY-MM-DD if you know.")
    elif pricing.dating.order:
        sheet.notes.append(f"The prices' dates are {FIRST_IN[pricing.dating.order]} first.")
