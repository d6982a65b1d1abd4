"""Which columns hold the guests' words."""

from statistics import fmean

from ingest.sources.judging.guessing import NAMED, share_like
from ingest.sources.judging.profiles import MOST, Kind, is_sentence
from ingest.sources.judging.sheet import TEXT_FIELDS, Column, Sheet
from ingest.sources.judging.tones import CLEAR, tone_of_column
from ingest.sources.replies import is_reply, opens_like_a_letter
from ingest.sources.values import word_count
from recommender.domain.text import fold
from recommender.language.likeness import likeness

VARIED = 0.4  # guests' own words seldom come twice; a hotel's description comes in each of its rows
REPEATED = 0.75  # of a text's letters, by threes
VALUES_TRIED = 8
ROWS_COMPARED = 100
TRANSLATED = 0.6  # the likeness of two texts that say the same
MOST_BOXES = 6
SOME = 0.3  # of a column's values

_BOXES = {"liked": 1, "disliked": -1}  # with the sign of their tone
WORDED = (Kind.WORDS, Kind.PROSE)


def judge_texts(sheet: Sheet) -> None:
    for column in sheet.free():
        if column.holds.kind in WORDED and _holds_replies(sheet, column):
            sheet.left_out[column] = "the hotel's reply"
    for field in _BOXES:
        sheet.give(field, [column for column in written_columns(sheet, field) if column.is_plain])
    _find_boxes(sheet)
    sheet.give("text", [column for column in written_columns(sheet, "text") if not repeats_texts(sheet, column)])
    if not has_texts(sheet):
        _take_any_prose(sheet)
    sheet.give("text", [column for column in sheet.free("translation") if not has_texts(sheet)])


def judge_more_texts(sheet: Sheet) -> None:
    """A form may ask several open questions."""
    for column in written_columns(sheet, *TEXT_FIELDS) + _misnamed_prose(sheet):
        field = column.meaning if column.is_plain else "text"
        is_prose = column.holds.kind is Kind.PROSE and column.holds.variety > VARIED
        if field in sheet.options.columns or not is_prose or repeats_texts(sheet, column):
            continue
        if _translates_texts(sheet, column):
            sheet.left_out[column] = "a translation"
        elif column.is_plain or _sounds_like_reviews(column):
            sheet.add(field, column)


def has_reviews(sheet: Sheet) -> bool:
    return sheet.has_only_scores or has_texts(sheet)


def has_texts(sheet: Sheet) -> bool:
    return any(field in sheet.jobs for field in TEXT_FIELDS)


def may_have_replies_as_rows(sheet: Sheet) -> bool:
    """A scraper that takes every paragraph of a page gets the replies among the reviews."""
    rows = zip(sheet.cells("text"), sheet.cells("score"), strict=True)
    letters = [text for text, score in rows if not score and opens_like_a_letter(text)]
    return len(letters) >= 0.02 * len(sheet.sample.rows) and any(map(is_reply, letters[:VALUES_TRIED]))


def repeats_texts(sheet: Sheet, column: Column) -> bool:
    """Whether it is the texts joined, cleaned or stemmed."""
    pairs = [(own, read) for own, read in zip(column.holds.cells, sheet.texts(), strict=True) if own and read]
    if len(pairs) < len(column.holds.values) / 2:  # it speaks where they are silent
        return False
    return fmean(_repeats(own, read) for own, read in pairs[:ROWS_COMPARED]) > 0.6


def written_columns(sheet: Sheet, *meanings: str) -> list[Column]:
    """Of the columns with these meanings, those that guests may have written; the fuller ones first."""
    found = [column for column in sheet.free(*meanings) if column not in sheet.left_out]
    found = [column for column in found if column.holds.kind in WORDED or is_plain_text(column)]
    found = [column for column in found if column.is_plain or column.holds.variety > VARIED]
    fullest = max((_amount(column) for column in found), default=0)
    return sorted(found, key=lambda column: (_amount(column) < fullest / 4, _rank(column)))


def _rank(column: Column) -> tuple[float, float]:
    """The model cannot tell a comment from its title or its cleaned copy, so among like guesses the longest wins."""
    return (-column.sureness, 0) if column.is_plain else (-(column.sureness > NAMED), -_amount(column))


def _amount(column: Column) -> float:
    return len(column.holds.values) * column.holds.words


def _misnamed_prose(sheet: Sheet) -> list[Column]:
    """Guests' sentences under a heading such as "About your stay", or one that the model does not know."""
    found = [
        column for column in written_columns(sheet) if column.holds.kind is Kind.PROSE and column.holds.variety > MOST
    ]
    found = [column for column in found if column.meaning not in (*TEXT_FIELDS, "reply", "response", "translation")]
    if has_texts(sheet) or _has_facts(sheet):
        found = [column for column in found if not column.is_plain]
    found = [column for column in found if not (column.meaning == "title" and column.is_plain)]
    return [column for column in found if _sounds_like_reviews(column) or _is_all_there_is(sheet, column)]


def _sounds_like_reviews(column: Column) -> bool:
    return share_like(column.holds, "text", "title") >= 0.5 and _share_of_replies(column) < SOME


def _is_all_there_is(sheet: Sheet, column: Column) -> bool:
    return not has_texts(sheet) and column.holds.share(is_sentence) >= 0.5


def is_plain_text(column: Column) -> bool:
    """One such as "Room 12" or "Lovely in May 2024" can pass for a figure or a date."""
    return column.is_plain and column.holds.share(lambda value: word_count(value) > 1 and value[0].isalpha()) > 0.5


def _find_boxes(sheet: Sheet) -> None:
    """The model may take "worst" for "best", so the texts' tone must agree, or else tell two columns apart itself."""
    guessed = [column for column in written_columns(sheet, *TEXT_FIELDS) if not column.is_plain]
    guessed = [column for column in guessed if column.holds.words >= 2 or _is_named_box(column)]
    others = [column for column in written_columns(sheet) if not column.is_plain and column not in guessed]
    guessed += [column for column in others if column.sureness < NAMED and _holds_remarks(column)]
    if len({*guessed, *written_columns(sheet, *TEXT_FIELDS)}) + has_texts(sheet) < 2:  # a text on its own is no box
        return
    tones = {column: tone_of_column(column) for column in guessed[:MOST_BOXES]}
    are_opposed = bool(tones) and min(tones.values()) < -2 * CLEAR and max(tones.values()) > 2 * CLEAR
    for field, side in _BOXES.items():
        leaning = sorted(tones, key=lambda column: -side * tones[column])
        agreeing = [column for column in leaning if side * tones[column] > -CLEAR]
        if len(leaning) > 1 and leaning[0].sureness > NAMED:  # mild complaints can sound pleased, but less so
            agreeing = agreeing or leaning[:1]
        named = [column for column in agreeing if column.meaning == field]
        pair = [column for column in leaning if _is_named_box(column)]
        named = named or [column for column in pair[:1] if len(pair) > 1 and column.meaning == field]
        mistaken = [column for column in leaning if column.meaning in _BOXES and side * tones[column] > 3 * CLEAR]
        found = named or (leaning[:1] if are_opposed else mistaken)
        sheet.give(field, [column for column in found if column not in sheet.used])
    boxes = [field for field in _BOXES if field in sheet.jobs]
    if len(boxes) == 1 and boxes[0] not in sheet.options.columns and sheet.jobs[boxes[0]].sureness < NAMED:
        del sheet.jobs[boxes[0]]  # a vague heading with no opposite: as a box, all that it says would lean one way


def _is_named_box(column: Column) -> bool:
    return column.meaning in _BOXES and column.sureness > NAMED


def _holds_remarks(column: Column) -> bool:
    """Short ones too, unless they are capitalised as names are."""
    return column.holds.words >= 2 and column.holds.variety > 0.6 and column.holds.share(str.istitle) < 0.3


def _translates_texts(sheet: Sheet, column: Column) -> bool:
    pairs = [(own, read) for own, read in zip(column.holds.cells, sheet.texts(), strict=True) if own and read]
    return bool(pairs) and fmean(likeness(*pair) for pair in pairs[:VALUES_TRIED]) > TRANSLATED


def _take_any_prose(sheet: Sheet) -> None:
    prose = written_columns(sheet, "liked", "disliked", "response", "unknown", "description", "title", "reply")
    prose = [column for column in prose if _is_prose_or_a_box(column) and column.holds.variety > VARIED]
    prose = [column for column in prose if not (column.is_plain and column.meaning in ("title", "reply"))]
    if _has_facts(sheet):
        prose = [column for column in prose if column.meaning != "description"]
    sheet.give("text", sorted(prose + _misnamed_prose(sheet), key=_amount, reverse=True))


def _has_facts(sheet: Sheet) -> bool:
    return any(column.is_plain for column in sheet.free("price", "class", "facilities", "lat"))


def _is_prose_or_a_box(column: Column) -> bool:
    return column.holds.kind is Kind.PROSE or (column.meaning in TEXT_FIELDS and _holds_remarks(column))


def _holds_replies(sheet: Sheet, column: Column) -> bool:
    if column.is_plain and column.meaning != "response":
        return column.meaning == "reply"
    may_be = column.holds.kind is Kind.PROSE or column.meaning in ("reply", "response", *TEXT_FIELDS)
    return may_be and _share_of_replies(column) > (SOME if _follows_fuller_prose(sheet, column) else 2 * SOME)


def _follows_fuller_prose(sheet: Sheet, column: Column) -> bool:
    """As replies do. Many of them, such as "We have called a plumber", do not sound like one."""
    earlier = [other.holds for other in sheet.columns[: column.number] if other.holds.kind is Kind.PROSE]
    return any(holds.variety > MOST and len(holds.values) > len(column.holds.values) for holds in earlier)


def _share_of_replies(column: Column) -> float:
    return fmean(map(is_reply, column.holds.some(VALUES_TRIED)))


def _repeats(own: str, read: str) -> bool:
    """By runs of three letters. A long text says more than a short box that quotes it."""
    ours, theirs = ({text[at : at + 3] for at in range(max(len(text) - 2, 1))} for text in map(_letters, (own, read)))
    shared = len(ours & theirs)
    return shared >= REPEATED * min(len(ours), len(theirs)) and shared >= len(ours) / 3


def _letters(text: str) -> str:
    return fold(text[:400]).replace(" ", "")
