"""Which column dates the reviews, and how its dates are spelt."""

from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from datetime import date
from statistics import fmean

from ingest.sources.dates import DateOrderError, day_part, is_in_figures, parse_date, parse_past_date, settle_order
from ingest.sources.judging.date_orders import Days, Reading, gaps_in_days, is_year_first, likelier_order
from ingest.sources.judging.guessing import NAMED, SURE, likeness_to
from ingest.sources.judging.headings import MEANINGS
from ingest.sources.judging.profiles import MOST, Kind
from ingest.sources.judging.sheet import Column, Sheet
from ingest.sources.layout import Dating
from ingest.sources.options import Order
from ingest.sources.values import plain

TRIED = 60  # different spellings
FIRST_IN: dict[Order, str] = {"dmy": "day", "mdy": "month", "ymd": "year"}
_EITHER: tuple[Order, ...] = ("dmy", "mdy")


def judge_dates(sheet: Sheet) -> Dating:
    if sheet.is_open("date"):
        _choose(sheet)
    column = sheet.jobs.get("date")
    if column is None:
        return Dating()
    order = _order(sheet, column)
    if order:
        sheet.notes.append(f"Dates are {FIRST_IN[order]} first.")
    dating = Dating(order=order, languages=languages_in(column), scraped=sheet.options.scraped)
    return dating if _share(column, date.today()) == _share(column, None) else _with_years(sheet, column, dating)


def _with_years(sheet: Sheet, column: Column, dating: Dating) -> Dating:
    """For dates such as "Aug 23" and "2 months ago"."""
    relative = _share(column, date.today()) - _share(column, date.today(), counts_back=False)
    # Unasked, a few estimates are not mixed into a column of exact dates.
    counts_back = relative > 0.5 or bool(sheet.options.scraped) or "scraped" in sheet.jobs
    if not sheet.options.scraped and (counts_back or not relative):
        sheet.give("scraped", list(filter(_is_day_of_scraping, sheet.free())))
    if since := sheet.options.scraped or ("scraped" in sheet.jobs and f"the day in {sheet.jobs['scraped']}"):
        sheet.notes.append(f"Dates with no year are counted back from {since}.")
    elif not relative and (stay := sheet.give("stay_date", sheet.free("stay_date"))):
        sheet.notes.append(f"Dates with no year are taken to follow the stay in {stay}.")
        dating = replace(dating, languages=tuple(dict.fromkeys(dating.languages + languages_in(stay))))
    else:
        sheet.doubts.append(
            f'Dates with no year, such as "2 months ago", in {column} were lost. '
            "To keep them, give the day on which the file was scraped: --scraped YYYY-MM-DD."
        )
    return replace(dating, counts_back=counts_back)


def _is_day_of_scraping(column: Column) -> bool:
    """By its heading, or because it is the same day on every row."""
    if column.holds.kind is not Kind.DATE or column.holds.share(is_in_figures) < 0.5:
        return False
    is_one_day = len(column.holds.values) > 2 and len(set(map(day_part, column.holds.distinct))) == 1
    return column.meaning == "scraped" or (is_one_day and not column.is_plain)


def languages_in(column: Column) -> tuple[str, ...]:
    worded = [value for value in column.holds.some(300) if not is_in_figures(value) and any(map(str.isalpha, value))]
    if not worded:
        return ()
    from ingest.sources.worded_dates import languages_of  # dateparser is slow to load

    return languages_of(worded)


def _choose(sheet: Sheet) -> None:
    """The day of writing, as exactly as the file gives it; else that of the stay; else any that varies by review."""
    can_count_back = sheet.options.scraped or "scraped" in sheet.jobs or any(map(_is_day_of_scraping, sheet.free()))
    today = date.today() if can_count_back else None
    written = sheet.free("date") + [column for column in sheet.free() if _may_be_relative(column)]
    usable = [column for column in written if _share(column, today) >= 0.5 or _is_only_yearless(sheet, column)]
    if sheet.free("stay_date"):  # its dates say more than one day on every row
        usable = [column for column in usable if not _is_day_of_scraping(column)]
    if not any(column.sureness > NAMED for column in usable):
        usable += [column for column in sheet.free() if column not in usable and _is_misnamed(sheet, column)]
    fullest = max((len(column.holds.values) for column in usable), default=0)

    def faults(column: Column) -> tuple[bool, ...]:
        is_sparse = len(column.holds.values) < fullest / 2
        is_guess = column.sureness < NAMED
        return (
            _is_day_of_scraping(column),
            is_sparse or (is_guess and _dates_replies(sheet, column)),
            _is_rough(column),
            is_guess and any(_precedes(column, other) for other in usable if _may_follow_stay(sheet, other)),
            column not in written,
            _is_doubtful(sheet, column),
        )

    if column := sheet.give("date", sorted(usable, key=faults)):
        if column not in written:
            _doubt(sheet, column)
        return
    stays = [column for column in sheet.free("stay_date", "check_out") if _share(column, None) >= 0.5]
    others = [column for column in sheet.free() if _holds_dates(column) and _may_date_reviews(column)]
    if column := sheet.give("date", stays or others):
        sheet.notes += ["Reviews are dated by the stay."] if stays else []
        if not stays:
            _doubt(sheet, column)
    # Its values are then counted as lost.
    sheet.give("date", [column for column in written if column.is_plain or _share(column, date.today()) >= 0.5])


def _doubt(sheet: Sheet, column: Column) -> None:
    sheet.doubts.append(f"{column} was taken for the reviews' dates. If it is not, give --column date=.")


def _is_misnamed(sheet: Sheet, column: Column) -> bool:
    """Dates that vary by review, under a heading of which the model is unsure."""
    is_unsure = column.holds.kind is Kind.DATE and column.sureness < NAMED
    return is_unsure and bool(column.holds.variation(sheet.hotels())) and _share(column, None) >= 0.5


def _dates_replies(sheet: Sheet, column: Column) -> bool:
    """It is empty just where the hotel did not reply."""
    filled = list(map(bool, column.holds.cells))
    replies = [*sheet.left_out, *sheet.free("reply", "response")]
    return not all(filled) and any(filled == list(map(bool, r.holds.cells)) for r in replies if r is not column)


def _may_follow_stay(sheet: Sheet, column: Column) -> bool:
    has_replies = any(all(reply.holds.cells) for reply in sheet.left_out)
    later = ("updated", "scraped", "reply") if has_replies else ("updated", "scraped")
    is_later_still = column.meaning in later and column.sureness > SURE
    return not (is_later_still or _dates_replies(sheet, column) or _is_day_of_scraping(column))


def _precedes(column: Column, other: Column) -> bool:
    """As a stay does its review."""
    gaps = gaps_in_days(_days(column, _rough_order(column)), _days(other, _rough_order(other)))
    return any(gaps) and fmean(0 <= gap < 365 for gap in gaps) > MOST


def _days(column: Column, order: Order) -> Days:
    dating = Dating(order=order, languages=languages_in(column))
    return [dated.day if (dated := parse_date(cell, dating)) else None for cell in column.holds.cells[:TRIED]]


def _holds_dates(column: Column) -> bool:
    """A Unix time or 20240131 too, where it is in the years of online reviews."""
    if column.holds.kind is not Kind.NUMBER or column.sureness > NAMED:
        return column.holds.kind is Kind.DATE
    days = [parse_past_date(value, Dating()) if len(value) >= 8 else None for value in column.holds.some(TRIED)]
    return all(dated and dated.day.year >= 2008 for dated in days)


def _is_only_yearless(sheet: Sheet, column: Column) -> bool:
    return bool(sheet.free("stay_date")) and _share(column, date.today(), counts_back=False) >= 0.5


def _may_be_relative(column: Column) -> bool:
    """Without a year, "2 hafta önce" looks like any other words."""
    is_short = column.holds.kind in (Kind.WORDS, Kind.PROSE, Kind.NUMBER) and column.holds.words < 8
    return is_short and not column.is_plain and likeness_to("date", column.heading) > SURE


def _may_date_reviews(column: Column) -> bool:
    is_edit = not set(MEANINGS["updated"].words).isdisjoint(column.heading.words) and column.holds.variety > 0.5
    is_ruled_out = column.is_plain and column.meaning != "response" and not (column.meaning == "updated" and is_edit)
    days = set(map(day_part, column.holds.distinct))
    return not is_ruled_out and (len(days) > 1 or column.meaning == "unknown") and _share(column, None) >= 0.5


def _share(column: Column, today: date | None, counts_back: bool = True) -> float:
    """Of its spellings, those that can be read."""
    dating = Dating(order=_rough_order(column), languages=languages_in(column), scraped=today, counts_back=counts_back)
    return fmean([bool(parse_date(value, dating)) for value in column.holds.some(TRIED)] or [0])


def _rough_order(column: Column) -> Order:
    """Good enough to compare columns."""
    return "ymd" if is_year_first(column.holds.some(TRIED)) else "dmy"


def _is_rough(column: Column) -> bool:
    dating = Dating(order=_rough_order(column), languages=languages_in(column))
    found = [parse_date(value, dating) for value in column.holds.some(TRIED)]
    are_months = len(found) > 2 and all(dated and dated.day.day == 1 for dated in found)
    return are_months or fmean(dated is None or dated.is_rough for dated in found) > 0.5


def _is_doubtful(sheet: Sheet, column: Column) -> bool:
    try:
        settle_order(sheet.table.name, _spellings(column.holds.values))
    except DateOrderError:
        return not sheet.options.date_order
    return False


def _order(sheet: Sheet, column: Column) -> Order | None:
    """From the sample, else from the whole column, else with the file's other dates."""
    if sheet.options.date_order:
        return sheet.options.date_order
    if is_year_first(column.holds.some(TRIED)):
        sheet.doubts.append(f"The dates in {column} lie closest together year first. If not, give --date-order dmy.")
        return "ymd"
    name = sheet.table.name
    is_kaggle_layout = any(other.heading.words == ["positive", "review"] for other in sheet.columns)
    with suppress(DateOrderError):
        return settle_order(name, _spellings(column.holds.values))
    spellings = _spellings(plain(row.cells[column.number]) for row in sheet.all_rows())
    with suppress(DateOrderError):
        return settle_order(name, spellings, is_kaggle_layout)
    for other in sheet.free("date", "stay_date", "check_out", "reply", "updated"):
        spellings += _spellings(other.holds.values if other.holds.kind is Kind.DATE else ())
    try:
        return settle_order(name, spellings)
    except DateOrderError:
        stays = sheet.free("stay_date", "check_out")
        readings = [Reading(order, _days(column, order), _days(stays[0], order) if stays else []) for order in _EITHER]
        if not (likelier := likelier_order(readings)):
            raise
    sheet.doubts.append(
        f"The dates in {column} were taken as {FIRST_IN[likelier.order]} first, since only so {likelier.why}. "
        f"If not, give --date-order {'mdy' if likelier.order == 'dmy' else 'dmy'}."
    )
    return likelier.order


def _spellings(texts: Iterable[str]) -> Counter[str]:
    return Counter(map(day_part, texts))
