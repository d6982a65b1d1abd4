"""Split a text into clauses that hold one verdict each, with or without punctuation."""

import re
from functools import lru_cache
from itertools import accumulate, pairwise, repeat
from typing import NamedTuple

from ingest.reading.rules.grammar import roles
from recommender.domain.text import WORD, base_form

MAX_WORDS = 45


class Clause(NamedTuple):
    start: int  # offsets into the text
    end: int
    words: list[str]  # in base form
    roles: str  # one letter a word: see grammar.py
    continues: bool  # it goes on with the previous clause's sentence


_FULL_STOP = re.compile(r"[.!?;\n\r•|…]|\s[*+]+\s|--")
_DASH = re.compile(r"\s[-–—]|[-–—]\s|—")
_PAUSE = re.compile(r"[,:()&]")
_ABBREVIATIONS = frozenset("st mr mrs ms dr approx min e g i a p vs".split())

_VERDICT_FIRST = r"(?:D?[RX]*A[AR]*w?N|X[DA]?w?N)"  # "a very tasty breakfast", "no kettle"
_TOPIC_FIRST = r"D?[Nw]?N[NP]?(?:PD?[Nw]{1,2})?"  # "the staff at reception", before "were rude"
_OPENS_STATEMENT = re.compile(rf"&*(?:S|{_VERDICT_FIRST}|{_TOPIC_FIRST}[VRAX]|Dw{{1,2}}V|R*APD?[Nw]|[VX]{{1,2}}[wAR])")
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


def split_clauses(text: str) -> list[Clause]:
    pieces = WORD.split(text)
    if len(pieces) == 1:
        return []
    written, gaps = pieces[1::2], pieces[0::2]
    offsets = list(accumulate(map(len, pieces)))
    words = list(map(base_form, written))
    shape = "".join(map(roles().get, words, repeat("w")))
    stops, pauses = _marks(written, gaps, words, shape)
    clauses: list[Clause] = []
    for first, last in pairwise([0, *stops, len(words)]):
        inside = tuple([i - first for i in pauses if first < i < last]) if pauses else ()
        continues = shape[first] == "B" and bool(clauses)
        for start, end in _statements(shape[first:last], inside):
            start, end = start + first, end + first
            clauses.append(
                Clause(offsets[2 * start], offsets[2 * end - 1], words[start:end], shape[start:end], continues)
            )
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
        elif _DASH.search(gaps[i]):
            # After a heading or inside a word, a dash joins: "Breakfast - poor", "check - in".
            if re.search("[AV]", shape[stops[-1] if stops else 0 : i]) and not re.match(
                "N[NP]|[RP]A", shape[i - 1 : i + 1]
            ):
                stops.append(i)
        elif _PAUSE.search(gaps[i]):
            pauses.append(i)
            punctuated = True
    for i in [i for i, word in enumerate(written) if word[0] < "a" and i]:
        if _capital_opens_sentence(written, shape, i, punctuated) and gaps[i] == " ":
            stops.append(i)
    if words[0] in ("nothing", "none") and (shape[1:2] in ("D", "N") or words[1:2] in (["everything"], ["it"])):
        stops.append(1)  # an answer to the box's question, and no negation of what follows
    return sorted(set(stops)), pauses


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


@lru_cache(maxsize=200_000)  # sentences differ far more than their shapes do
def _statements(shape: str, pauses: tuple[int, ...]) -> list[tuple[int, int]]:
    """Cut a sentence wherever what came before and what follows can each stand alone."""
    cuts = [0]
    if len(shape) > 2:
        for cut in sorted({match.start() for match in _RUN_ON.finditer(shape, 1)}.union(pauses)):
            if _can_cut(shape, cuts[-1], cut):
                cuts.append(cut)
    statements = []
    for start, end in pairwise([*cuts, len(shape)]):
        start = end - len(shape[start:end].lstrip("&B"))
        statements += [(i, min(i + MAX_WORDS, end)) for i in range(start, end, MAX_WORDS)]
    return statements


def _can_cut(shape: str, start: int, cut: int) -> bool:
    if shape[cut] == "B" or cut - start > MAX_WORDS // 2:
        return True
    if shape[cut - 1] in "VDP" or not _IS_STATEMENT.search(shape, start, cut):
        return False
    if _OPENS_STATEMENT.match(shape, cut):
        return True
    return bool(_HAS_VERB.search(shape, start, cut) and _OPENS_LIST_STATEMENT.match(shape, cut))
