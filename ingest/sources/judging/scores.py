"""Which column holds the guest's score, and not the hotel's average or its star class."""

from statistics import correlation, fmean, median

from ingest.sources.judging.guessing import NAMED, SURE, likeness_to
from ingest.sources.judging.headings import Whose
from ingest.sources.judging.profiles import MOST, TRIED, Kind
from ingest.sources.judging.sheet import Column, Sheet
from ingest.sources.judging.tones import CLEAR, tones_of
from ingest.sources.scores import parse_mark

IN_STEP = 0.5  # the correlation with the texts' tone from which unnamed figures are scores
FEW, MANY = 3, 10  # different reviews of one hotel


def judge_score(sheet: Sheet) -> None:
    if sheet.is_open("score") and not any(column.sureness > NAMED for column in sheet.free("score", "stars")):
        _find_by_tone(sheet)  # it says more than a vague heading
    if sheet.is_open("score"):
        named = [column for column in sheet.free("score", "stars") if column.is_plain or column.sureness > SURE]
        named = sorted(filter(holds_scores, named), key=lambda column: (not column.is_plain, -_filled(sheet, column)))
        if named and not any(column.is_plain and column.holds.variation(sheet.hotels()) for column in named):
            named = _without_counts(sheet, named)
        varying = [column for column in named if column.holds.variation(sheet.hotels())]
        for column in named:
            if column not in varying and (what := _hotels_own(sheet, column, bool(varying))):
                sheet.left_out[column] = what
        sheet.give("score", varying or [column for column in named if column not in sheet.left_out])
        _say_what_else_it_may_be(sheet, varying)
    if sheet.is_open("score"):
        _find_by_tone(sheet)
    # Its values are then counted as unreadable.
    unreadable = [column for column in sheet.free("score") if column.is_plain and column.holds.kind is not Kind.OBJECT]
    sheet.give("score", [column for column in unreadable if column.holds.share(parse_mark) < 0.5])
    if "score" in sheet.jobs:
        sheet.give("scale", [column for column in sheet.free("scale") if _holds_scales(column)])


def holds_scores(column: Column) -> bool:
    def is_score(value: str) -> bool:
        mark = parse_mark(value)
        return bool(mark and (mark.scale or mark.value == 0 or 1 <= mark.value <= 100))  # 0.98 is a probability

    return column.holds.share(is_score) >= 0.5 and (column.is_plain or not _numbers_the_rows(column))


def _without_counts(sheet: Sheet, named: list[Column]) -> list[Column]:
    """The model takes "likes" for a score, but those do not rise with the texts' tone."""
    guessed = [column for column in named if not column.is_plain and column.holds.variation(sheet.hotels())]
    tones = tones_of(sheet, range(len(sheet.sample.rows))) if guessed else {}
    is_telling = len(tones) > FEW and _are_mixed(tones)
    return [column for column in named if not (is_telling and column in guessed and _in_step(column, tones) < CLEAR)]


def _holds_scales(column: Column) -> bool:
    return column.holds.share(lambda value: (mark := parse_mark(value)) and mark.value in (5, 6, 10, 20, 100)) == 1


def _filled(sheet: Sheet, column: Column) -> bool:
    return len(column.holds.values) > len(sheet.sample.rows) / 4


def _hotels_own(sheet: Sheet, column: Column, has_rival: bool) -> str | None:
    """What a figure is that never varies within a hotel, unless it is a score on which its few guests agree."""
    if column.heading.whose is Whose.GUEST and not has_rival:
        return None
    what = "the hotel's star class" if column.meaning == "stars" else "the hotel's average"
    reviews = _most_reviews(sheet, column)
    if has_rival or (column.heading.whose is Whose.HOTEL and reviews > 1):
        return what
    if reviews < FEW:
        return None
    marks = {row: mark.value for row, cell in enumerate(column.holds.cells) if (mark := parse_mark(cell))}
    if column.meaning == "score":
        return what if _are_averages(sheet, marks) else None
    if reviews >= MANY:
        return what
    tones = tones_of(sheet, list(marks))
    return what if any(not _suits(marks[row], tone) for row, tone in tones.items()) else None


def _are_averages(sheet: Sheet, marks: dict[int, float]) -> bool:
    """Most hotels have a fraction. Guests give halves too, so those count only beside both praise and complaints."""
    hotels = sheet.hotels()
    of_hotel = {hotels[row]: value for row, value in marks.items()}
    fractions = [value for value in of_hotel.values() if value % 1]
    if len(fractions) <= len(of_hotel) / 2:
        return False
    return any(value % 0.5 for value in fractions) or _are_mixed(tones_of(sheet, list(marks)))


def _are_mixed(tones: dict[int, float]) -> bool:
    return bool(tones) and min(tones.values()) < -CLEAR and max(tones.values()) > CLEAR


def _suits(stars: float, tone: float) -> bool:
    return tone > -CLEAR if stars >= 4 else tone < CLEAR if stars <= 2 else abs(tone) < 3 * CLEAR


def _most_reviews(sheet: Sheet, column: Column) -> int:
    """With different words and a figure in the column, that any one hotel has."""
    texts: dict[str, set[str]] = {}
    for hotel, text, cell in zip(sheet.hotels(), sheet.texts(), column.holds.cells, strict=True):
        if text and cell:
            texts.setdefault(hotel, set()).add(text)
    return max(map(len, texts.values()), default=0)


def _say_what_else_it_may_be(sheet: Sheet, varying: list[Column]) -> None:
    score = sheet.jobs.get("score")
    if score is None:
        for column in (column for column in sheet.left_out if column.meaning in ("score", "stars")):
            sheet.doubts.append(
                f"{column} is the same on all of a hotel's rows, so it was taken for {sheet.left_out[column]}. "
                f"If it is each guest's score, give {column.option('score')}."
            )
    elif not varying and _most_reviews(sheet, score) >= (MANY if score.meaning == "score" else FEW):
        sheet.doubts.append(
            f"{score} is the same on all of a hotel's rows, and was taken for each guest's score. "
            "If it is the hotel's own, give --column score= to leave it unread."
        )


def _find_by_tone(sheet: Sheet) -> None:
    """Where no heading is clear, figures that rise and fall with the texts' tone are scores."""
    figures = [column for column in sheet.free() if column.sureness < NAMED or column.meaning in ("class", "score")]
    figures = [column for column in figures if is_on_a_scale(column) and column.holds.variation(sheet.hotels()) != 0]
    tones = tones_of(sheet, range(len(sheet.sample.rows))) if figures else {}
    steps = {column: _in_step(column, tones) + _looks_scored(column) for column in figures}
    figures = [column for column in figures if steps[column] >= IN_STEP and not _is_mostly_low(column)]

    def merit(column: Column) -> float:
        return likeness_to("score", column.heading) + steps[column] / 2 + _sums_up(column, figures)

    score = sheet.give("score", sorted(figures, key=merit, reverse=True))
    if score and not (score.meaning == "score" and score.sureness > SURE):
        sheet.doubts.append(
            f"{score} was taken for the score, since it rises and falls with the texts' tone. "
            "If it is none, give --column score= to leave it unread."
        )


def _looks_scored(column: Column) -> float:
    """What speaks for it besides the tone. No count is written "4 of 5" or 8.5."""
    if column.holds.share(lambda value: (mark := parse_mark(value)) and mark.scale) > MOST:
        return IN_STEP
    has_fractions = column.holds.share(lambda value: (mark := parse_mark(value)) and mark.value % 1) > 0.3
    return 0.3 * (has_fractions or column.meaning in ("score", "stars"))


def _is_mostly_low(column: Column) -> bool:
    """As nights, visits and votes are. A few of those can follow the tone by chance."""
    values = [mark.value for value in column.holds.values if (mark := parse_mark(value))]
    return median(values) < 3 and not _looks_scored(column)


def _sums_up(column: Column, figures: list[Column]) -> float:
    """An overall score is never empty, and lies among those for single aspects."""
    rows = [[mark.value for cell in row if (mark := parse_mark(cell))] for row in _rows_beside(column, figures)]
    offsets = [abs(row[0] - fmean(row)) / (max(row) - min(row) or 1) for row in rows if row]
    return len(column.holds.values) / len(column.holds.cells) - 2 * fmean(offsets or [0])


def _rows_beside(column: Column, figures: list[Column]) -> list[tuple[str, ...]]:
    """Where it is filled: its cell, then the others'."""
    rows = zip(column.holds.cells, *(other.holds.cells for other in figures if other is not column), strict=True)
    return [row for row in rows if row[0]][:TRIED]


def is_on_a_scale(column: Column) -> bool:
    def is_usual(value: str) -> bool:
        mark = parse_mark(value)
        return bool(mark and (mark.scale or 1 <= mark.value <= 10 or mark.value in range(10, 101, 10)))

    return column.holds.kind is Kind.NUMBER and column.holds.share(is_usual) > 0.9 and not _numbers_the_rows(column)


def _numbers_the_rows(column: Column) -> bool:
    values = column.holds.values
    return len(values) > 1 and any(values == [str(first + row) for row in range(len(values))] for first in (0, 1))


def _in_step(column: Column, tones: dict[int, float]) -> float:
    pairs = [(mark.value, tone) for row, tone in tones.items() if (mark := parse_mark(column.holds.cells[row]))]
    values, said = [value for value, _ in pairs], [tone for _, tone in pairs]
    return correlation(values, said) if len(pairs) >= FEW and len(set(values)) > 1 and len(set(said)) > 1 else 0
