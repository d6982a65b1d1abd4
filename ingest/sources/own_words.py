"""Which part of a text is the guest's own finished words, and not the site's."""

import re
from typing import NamedTuple

_TRANSLATED, _ORIGINAL = "(Translated by Google)", "(Original)"
_STAY_DATE = re.compile(r"(?:Stayed in|Date of stay:) [A-Z][a-z]+ \d{4}\W*$")
_MORE = r"(?:[Rr]ead |[Ss]how |[Ss]ee )?[Mm]ore|Full [Rr]eview|Plus|Mehr|Más|Mais|Altro|Meer|Ещё|더보기|もっと見る"
_CUT_OFF = re.compile(rf"(?:(?:…|\.\.\.) ?(?:{_MORE})| …)$")
_LINK = re.compile(rf"(?:(?<=[.!?])(?:{_MORE})|\s*展开更多)$")  # left behind after a whole text
_SUB_SCORES = re.compile(r"(?:[A-Z][a-z]+: [1-5]/5[ |]*)+$")  # Google's "Rooms: 5/5 | Service: 4/5"
_TAIL = 40  # characters at the end in which a site's own words can stand


class Span(NamedTuple):
    start: int
    end: int


class OwnWords(NamedTuple):
    span: Span
    is_cut_off: bool  # the site shortened the text, so its last clause is unfinished


def own_words(text: str) -> OwnWords:
    """Of a review that comes with Google's translation, the original."""
    start, end = 0, len(text)
    if _TRANSLATED in text:
        marker, original = text.find(_TRANSLATED), text.find(_ORIGINAL)
        if original > marker:
            start = original + len(_ORIGINAL)
        elif text[:marker].strip():
            end = marker
        else:
            start = marker + len(_TRANSLATED)
    end = len(text[:end].rstrip())
    if stay_date := _STAY_DATE.search(text, max(start, end - _TAIL), end):
        end = stay_date.start()
    cut_off = _CUT_OFF.search(text, max(start, end - _TAIL), end)
    if ending := cut_off or _LINK.search(text, max(start, end - _TAIL), end):
        end = ending.start()
    if "/5" in text and (sub_scores := _SUB_SCORES.search(text, max(start, end - 3 * _TAIL), end)):
        return OwnWords(Span(start, sub_scores.start()), is_cut_off=False)
    return OwnWords(Span(start, max(start, end)), bool(cut_off))
