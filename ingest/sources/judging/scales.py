"""What the scores are out of, on each site."""

import re
from collections import Counter, defaultdict
from statistics import fmean

from ingest.sources.judging.sheet import Column, Sheet
from ingest.sources.judging.tones import CLEAR, tones_of
from ingest.sources.layout import Scales
from ingest.sources.pages import site_name
from ingest.sources.scores import parse_mark
from ingest.sources.values import plain
from recommender.domain.errors import UserError

SLIPS = 0.02  # of the finger: this share of scores may be above their scale
FEW, MANY = 3, 30
DELIGHTED = 0.5  # a tone that takes more than one word of praise

# As in "Rating (1-7)", "note /20" and "score_10". "Q-7" and "rating_4" number a question.
_STATED = re.compile(r"(?:\b[01] ?(?:-|–|to) ?|/ ?|\bof |(?:[-–_]|to )(?=5|10))([4-7]|10|20|100)(?!\d)")


def judge_scales(sheet: Sheet) -> Scales:
    score = sheet.jobs.get("score")
    if score is None:
        return Scales()
    if sheet.options.scale:
        sheet.jobs.pop("scale", None)
        sheet.notes.append(f"Scores are out of {sheet.options.scale}.")
        return Scales(usual=sheet.options.scale)
    counts = _bare_scores(sheet, score)
    if not counts:
        sheet.notes += ["Each score says what it is out of."] if score.holds.share(parse_mark) else []
        return Scales()
    settled = {site: scale for site in counts if (scale := _scale(sheet, score, site, counts[site]))}
    if not settled:
        raise UserError(
            f"In {sheet.table.name}, no value of {score} is above 5, so they could be out of 5 or out of 10. "
            "Give --scale 5 or --scale 10."
        )
    usual = settled[max(settled, key=lambda site: counts[site].total())]
    for site in sorted(counts.keys() - settled.keys()) if set(settled.values()) != {5} else ():
        _doubt(sheet, score, site, usual, "as most of the others are")
    if len(set(settled.values())) == 1:
        sheet.notes.append(f"Scores are out of {usual}.")
        return Scales(usual=usual)
    each = ", ".join(f"{scale} on {site or 'an unnamed site'}" for site, scale in settled.items())
    sheet.notes.append(f"Scores are out of {each}.")
    return Scales(usual=usual, by_site=settled)


def _bare_scores(sheet: Sheet, score: Column) -> dict[str, Counter[float]]:
    """For each site, how often each score comes that does not say its own scale."""
    site, stated = sheet.jobs.get("site"), sheet.jobs.get("scale")
    spellings = Counter(
        (plain(row.cells[site.number])[:60] if site else "", plain(row.cells[score.number])[:100])
        for row in (sheet.all_rows() if site else sheet.sample.rows)
        if not (stated and parse_mark(plain(row.cells[stated.number])))
    )
    counts: dict[str, Counter[float]] = defaultdict(Counter)
    for (written, text), count in spellings.items():
        if (mark := parse_mark(text)) and not mark.scale and mark.value > 0:
            counts[written and site_name(written)][mark.value] += count
    return counts


def _scale(sheet: Sheet, score: Column, site: str, counts: Counter[float]) -> int | None:
    def share(low: float, high: float) -> float:
        return sum(count for value, count in counts.items() if low < value <= high) / counts.total()

    if score.heading.words == ["reviewer", "score"]:  # Booking.com's
        return 10
    stated = _STATED.search(score.heading.text)
    if stated and share(int(stated[1]), 100) <= SLIPS:
        return int(stated[1])
    if share(10, 100) > 0.5:
        if all(value % 10 == 0 and value <= 50 for value in counts):  # TripAdvisor's bubbles
            return 50
        return 100 if share(20, 100) > SLIPS else 20
    if share(5, 10) > SLIPS:
        is_six = not share(6, 10) and len(counts) >= FEW and min(counts) <= 5 and _is_out_of_six(sheet, score, site)
        return 6 if is_six else 10
    if re.search("star|bubble", f"{score.heading.text} {score.holds.values[0]}", re.I):
        return 5
    return _scale_by_tone(sheet, score, site, counts) if share(3.5, 5) else None


def _scale_by_tone(sheet: Sheet, score: Column, site: str, counts: Counter[float]) -> int | None:
    """Guests who give 4 or 5 are pleased if that is out of 5, and not if it is out of 10."""
    tones = _tones_above(3.5, sheet, score, site)
    tone = fmean(tones or [0])
    has_boxes = "liked" in sheet.jobs and sheet.jobs["liked"].is_plain  # which are Booking.com's
    if tone < -2 * CLEAR:
        _doubt(sheet, score, site, 10, "since even the guests who gave 4 or 5 complain")
        return 10
    if tone > CLEAR and (len(tones) >= FEW or not has_boxes):
        return 5
    if counts.total() >= (MANY if has_boxes else FEW):
        _doubt(sheet, score, site, 5, "since most guests are content")
        return 5
    return None


def _is_out_of_six(sheet: Sheet, score: Column, site: str) -> bool:
    """As HolidayCheck's suns are."""
    tones = _tones_above(5, sheet, score, site)
    is_six = len(set(tones)) > 1 and fmean(tones) > DELIGHTED
    if is_six:
        _doubt(sheet, score, site, 6, "since the guests who gave most are delighted")
    return is_six


def _tones_above(least: float, sheet: Sheet, score: Column, site: str) -> list[float]:
    rows = enumerate(zip(sheet.cells("site"), score.holds.cells, strict=True))
    marks = {row: parse_mark(cell) for row, (written, cell) in rows if (written and site_name(written)) == site}
    return list(tones_of(sheet, [row for row, mark in marks.items() if mark and mark.value > least]).values())


def _doubt(sheet: Sheet, score: Column, site: str, scale: int, why: str) -> None:
    sheet.doubts.append(
        f"No value of {score}{f' on {site}' if site else ''} is above {6 if scale == 6 else 5}. "
        f"They were taken as out of {scale}, {why}. If not, give --scale {5 if scale == 10 else 10}."
    )
