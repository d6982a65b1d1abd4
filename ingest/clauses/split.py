"""Split a text into clauses that hold one verdict each, with or without punctuation."""

import re
from collections.abc import Iterator
from itertools import accumulate, pairwise, repeat
from typing import NamedTuple

from ingest.clauses.grammar import roles
from recommender.text import WORD, base_form

MAX_WORDS = 45


class Clause(NamedTuple):
    start: int  # offsets into the text
    end: int
    words: list[str]  # in base form
    roles: str  # one letter a word: see grammar.py
    continues: bool  # it goes on with the previous clause's sentence


_FULL_STOP = re.compile(r"[.!?;\n\r•|…]|\s[-–—*+]+\s|--")
_PAUSE = re.compile(r"[,:()&]")
_ABBREVIATIONS = frozenset(["st", "mr", "mrs", "ms", "dr", "approx", "min", "e", "g", "i", "a", "p", "vs"])

_VERDICT_FIRST = r"(?:D?[RX]*A[AR]*w?N|X[DA]?w?N)"  # "a very tasty breakfast", "no kettle"
_TOPIC_FIRST = r"D?[Nw]?N[NP]?(?:PD?[Nw]{1,2})?"  # "the staff at reception", before "were rude"
_OPENS_STATEMENT = re.compile(rf"&*(?:S|{_VERDICT_FIRST}|{_TOPIC_FIRST}[VRAX]|Dw{{1,2}}V|R*AP|[VX]{{1,2}}[wAR])")
_OPENS_LIST_STATEMENT = re.compile(r"&*D?w?N(?:&?D?w?N){1,3}V")
_IS_STATEMENT = re.compile(r"[NS].*[AV]|[AX].*N|V.*A|S.*w.*N")
_HAS_VERB = re.compile("[NS].*V")
# Where a new statement starts with nothing to mark it: "great staff | awful breakfast", "bed soft | wifi slow".
_RUN_ON = re.compile(
    rf"""(?=[&B])(?<![&P])
    | (?<=N) (?: (?:(?<=[AX]N)|(?<=A[Nw]N)) (?={_VERDICT_FIRST}) | (?<![DP]N) (?=SV) )
    | (?<=A) (?: (?=S[Vw])
               | (?<=[NVR]A) (?:(?<=[NV]A)|(?<=[NV]RA)) (?=D?N[NP]?[RX]*A(?!N(?!R*A)))
               | (?<=[VR&]A) (?=D?N[NP]?V|[RX]+A+N|X[DA]?w?N) )
    | (?=Dw?N[NP]?V) (?<=[ANw]) (?<![SXV]w)""",
    re.VERBOSE,
)
_LEADING = re.compile("[&B]*")


def split_clauses(text: str) -> list[Clause]:
    pieces = WORD.split(text)
    if len(pieces) == 1:
        return []
    written, gaps = pieces[1::2], pieces[0::2]
    offsets = list(accumulate(map(len, pieces)))
    words = list(map(base_form, written))
    shape = "".join(map(roles().get, words, repeat("w")))
    stops, pauses = _marks(written, gaps, words, shape)
    clauses = []
    for first, last in pairwise([0, *stops, len(words)]):
        continues = False
        for start, end in _statements(shape, first, last, pauses):
            opening = _LEADING.match(shape, start, end)
            start = opening.end() if opening else start
            if start < end:
                continues = continues or shape[first] == "B"
                span = offsets[2 * start], offsets[2 * end - 1]
                clauses.append(Clause(*span, words[start:end], shape[start:end], continues and bool(clauses)))
                continues = True
    return clauses


def _marks(written: list[str], gaps: list[str], words: list[str], shape: str) -> tuple[list[int], list[int]]:
    """The words that begin a sentence, and those that follow a comma or the like."""
    stops, pauses = [], []
    punctuated = "." in gaps[-1]
    for i in [i for i, gap in enumerate(gaps[:-1]) if gap != " " and i]:
        if _FULL_STOP.search(gaps[i]):
            inside_number = len(gaps[i]) == 1 and words[i].isdigit() and words[i - 1].isdigit()
            if not inside_number and not (gaps[i].strip() == "." and words[i - 1] in _ABBREVIATIONS):
                stops.append(i)
                punctuated = True
        elif _PAUSE.search(gaps[i]):
            pauses.append(i)
            punctuated = True
    for i in [i for i, word in enumerate(written) if word[0] < "a" and i]:
        if _capital_opens_sentence(written, shape, i, punctuated) and gaps[i] == " ":
            stops.append(i)
    return sorted(stops), pauses


def _capital_opens_sentence(written: list[str], shape: str, i: int, punctuated: bool) -> bool:
    """Tell "good bed The staff" from "near Hyde Park", "the Hotel" and "so I left"."""
    if not written[i].istitle() or written[i] == "I" or shape[i - 1] in "DP&BRX":
        return False
    if shape[i] in "DSB":
        return True
    if punctuated or shape[i - 1] == "V" or shape[max(i - 2, 0) : i] == "DA":
        return False
    if written[i - 1].istitle() and (shape[i - 1] == "A" or shape[i] in "NwV&" or shape[i - 1] == "w"):
        return False
    return shape[i] != "w" or written[i].endswith(("ly", "ed", "ing")) or written[i + 1 : i + 2] > ["a"]


def _statements(shape: str, first: int, last: int, pauses: list[int]) -> Iterator[tuple[int, int]]:
    """Cut a sentence wherever what came before and what follows can each stand alone."""
    start = first
    if last - first > 2:
        run_ons = {match.start() for match in _RUN_ON.finditer(shape, first + 1, last)}
        for cut in sorted(run_ons.union(i for i in pauses if first < i < last)):
            if _can_cut(shape, start, cut, last):
                yield from _capped(start, cut)
                start = cut
    yield from _capped(start, last)


def _can_cut(shape: str, start: int, cut: int, last: int) -> bool:
    if shape[cut] == "B" or cut - start > MAX_WORDS // 2:
        return True
    if shape[cut - 1] in "VDP" or not _IS_STATEMENT.search(shape, start, cut):
        return False
    if _OPENS_STATEMENT.match(shape, cut, last):
        return True
    return bool(_HAS_VERB.search(shape, start, cut) and _OPENS_LIST_STATEMENT.match(shape, cut, last))


def _capped(start: int, end: int) -> Iterator[tuple[int, int]]:
    for i in range(start, end, MAX_WORDS):
        yield i, min(i + MAX_WORDS, end)
