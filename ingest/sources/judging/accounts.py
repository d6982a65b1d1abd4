"""The account of a judged table, with what was left unread."""

from ingest.sources.account import Account
from ingest.sources.fields import FIELDS
from ingest.sources.judging.guessing import NAMED, SURE
from ingest.sources.judging.profiles import Kind
from ingest.sources.judging.scores import holds_scores, is_on_a_scale
from ingest.sources.judging.sheet import TEXT_FIELDS, Column, Sheet
from ingest.sources.judging.texts import VARIED, has_reviews, repeats_texts
from recommender.domain.phrases import counted

MOST_NAMED = 6
_KNOWN_TO_BE = {
    "reply": "the hotel's reply",
    "translation": "a translation",
    "description": "about the hotel",
    "average": "the hotel's average",
    "subscore": "a score for one aspect",
    "scraped": "the day of scraping",
    "updated": "not the day of writing",
    "stay_date": "the stay's date",
    "check_out": "the stay's date",
}


def account_of(sheet: Sheet) -> Account:
    table, unread = sheet.table, [column for column in sheet.columns if column not in sheet.used]
    names = {field: [sheet.jobs[field], *sheet.more.get(field, ())] for field in FIELDS if field in sheet.jobs}
    notes, doubts = [*_notes_on_form(sheet), *sheet.notes], [*_doubts_on_text(sheet), *sheet.doubts]
    if has_reviews(sheet):
        known = {column: what for column in sheet.free() if (what := _known_to_be(sheet, column))}
        notes += [_left_out(known)] if known else []
        doubts += _unread(sheet, [column for column in sheet.free() if column not in known])
    return Account(
        file=table.name,
        form=f"{table.form}, {table.encoding}" if table.encoding else table.form,
        columns={field: " + ".join(column.name for column in columns) for field, columns in names.items()},
        unread_columns=[column.name for column in unread if column.holds.values or column.heading.text],
        notes=notes,
        doubts=doubts,
    )


def _notes_on_form(sheet: Sheet) -> list[str]:
    notes = [] if sheet.table.has_header else ["It has no header, so its columns were told from what they hold."]
    if sheet.sample.totals_line:
        notes.append(f"Line {sheet.sample.totals_line:,} sums up the others, and is no row.")
    return notes


def _doubts_on_text(sheet: Sheet) -> list[str]:
    table, doubts = sheet.table, []
    if table.encoding and not table.encoding.startswith("utf") and not sheet.options.encoding:
        words = (word for column in sheet.columns for value in column.holds.values for word in value.split())
        example = next((f', as in "{word[:30]}"' for word in words if not word.isascii()), "")
        doubts.append(
            f"It is not UTF-8, and was read as {table.encoding}{example}. "
            "If letters look wrong, give its encoding, such as --encoding cp1250."
        )
    if table.damaged_characters:
        lost = counted(table.damaged_characters, "damaged character")
        doubts.append(f"{lost} could not be read. If the file is not in {table.encoding}, give --encoding.")
    return doubts


def _known_to_be(sheet: Sheet, column: Column) -> str | None:
    if column in sheet.left_out:
        return sheet.left_out[column]
    if column.holds.kind is Kind.PROSE and column.holds.variety > VARIED and repeats_texts(sheet, column):
        return "the same words again"
    is_sure = column.is_plain or (column.sureness > SURE and column.holds.kind is not Kind.PROSE)
    if column.meaning == "description" and not sheet.is_about_hotels(column):
        return None
    return _KNOWN_TO_BE.get(column.meaning) if is_sure else None


def _left_out(known: dict[Column, str]) -> str:
    alike = {what: [column for column in known if known[column] == what] for what in known.values()}
    each = [f"{_named(columns)} ({what})" for what, columns in alike.items()]
    return f"Left out: {'; '.join(each)}."


def _unread(sheet: Sheet, columns: list[Column]) -> list[str]:
    doubts = []
    if prose := sorted(filter(_is_prose, columns), key=lambda column: -column.holds.variety):
        field = prose[0].meaning if prose[0].meaning in TEXT_FIELDS and prose[0].sureness > NAMED else "text"
        names = f"{sheet.jobs[field].name}+{prose[0].name}" if field in sheet.jobs else prose[0].name
        doubts.append(f'Prose was left unread in {_named(prose)}. If guests wrote it, give --column {field}="{names}".')
    if dates := [column for column in columns if column.holds.kind is Kind.DATE]:
        doubts.append(f"Dates were left unread in {_named(dates)}. To date reviews so, give {dates[0].option('date')}.")
    if scores := [column for column in columns if _may_be_scores(column)]:
        doubts.append(f"Scores were left unread in {_named(scores)}. To use them, give {scores[0].option('score')}.")
    return doubts


def _is_prose(column: Column) -> bool:
    may_be_written = column.meaning in TEXT_FIELDS or (column.sureness < SURE and column.holds.words >= 2)
    is_worded = column.holds.kind is Kind.WORDS and may_be_written
    is_placed = column.is_plain and column.meaning in ("address", "location", "hotel", "room", "listed", "other")
    return (is_worded and column.holds.variety > VARIED) or (column.holds.kind is Kind.PROSE and not is_placed)


def _may_be_scores(column: Column) -> bool:
    if column.is_plain:
        return column.meaning in ("score", "stars") and holds_scores(column)
    return column.meaning in ("score", "stars", "count", "unknown") and is_on_a_scale(column)


def _named(columns: list[Column]) -> str:
    named = ", ".join(map(str, columns[:MOST_NAMED]))
    return named if len(columns) <= MOST_NAMED else f"{named} and {len(columns) - MOST_NAMED:,} more"
