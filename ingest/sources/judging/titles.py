"""Which column holds the reviews' titles, and not the guests' names."""

from ingest.sources.judging.guessing import NAMED, SURE, likeness_to, share_like
from ingest.sources.judging.headings import Whose
from ingest.sources.judging.profiles import MOST, Kind, is_sentence
from ingest.sources.judging.sheet import TEXT_FIELDS, Column, Sheet
from ingest.sources.judging.texts import SOME, VARIED, WORDED, is_plain_text, repeats_texts, written_columns

TITLE_LEAD = 0.3  # by which a heading must be liker a title's than a name's, if the values say nothing


def judge_title(sheet: Sheet) -> None:
    """After the hotel, since some exports call that the title."""
    titles = [column for column in sheet.free("title") if column.holds.kind in WORDED or is_plain_text(column)]
    sheet.give("title", [column for column in titles if column.sureness > NAMED or _may_be_title(sheet, column)])
    if "text" in sheet.jobs:
        shorter = [
            column for column in written_columns(sheet, "text") if column.holds.words < sheet.jobs["text"].holds.words
        ]
        if sheet.table.has_header:  # the model takes "comment title" for "comment"
            shorter = [column for column in shorter if column.holds.kind is Kind.WORDS and column.sureness > NAMED]
            shorter = [column for column in shorter if not _may_be_names(column)]
        sheet.give("title", [column for column in shorter if not repeats_texts(sheet, column)])
    if sheet.is_open("title"):
        sheet.give("title", [column for column in sheet.free() if _holds_titles(sheet, column)])


def _may_be_title(sheet: Sheet, column: Column) -> bool:
    is_worded = column.holds.words > 2 or (column.sureness > SURE and not _may_be_names(column))
    lead = likeness_to("title", column.heading) - max(likeness_to(name, column.heading) for name in ("guest", "name"))
    is_borne_out = lead > TITLE_LEAD or (lead > 0 and share_like(column.holds, "title", "text") >= SOME)
    return is_worded and is_borne_out and column.holds.variety > VARIED and not repeats_texts(sheet, column)


def _holds_titles(sheet: Sheet, column: Column) -> bool:
    """Short verdicts next to the text, under any heading."""
    is_beside = any(abs(sheet.jobs[field].number - column.number) == 1 for field in TEXT_FIELDS if field in sheet.jobs)
    if not is_beside or column.sureness > NAMED or column in sheet.left_out or column.holds.kind not in WORDED:
        return False
    is_short = column.holds.variety > MOST and column.holds.share(is_sentence) < 0.5
    is_verdict = is_short and share_like(column.holds, "title", "text") >= 0.5
    return is_verdict and not _may_be_names(column) and not repeats_texts(sheet, column)


def _may_be_names(column: Column) -> bool:
    """The guests' names must not be stored."""
    is_named_so = column.heading.whose is Whose.GUEST or column.meaning in ("guest", "name")
    return is_named_so or share_like(column.holds, "guest") >= SOME
