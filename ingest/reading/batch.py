"""`read`: the opinions in a batch of reviews. It is pure, so it runs the same in any process on any machine."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ingest.fitting.sentiment.weak_labels import is_disowned
from ingest.reading.models import Models
from ingest.reading.rules.language import is_foreign
from ingest.reading.rules.quotability import quotability
from ingest.reading.rules.split import Clause, split_clauses
from ingest.reading.rules.tagging import Mention, tag
from recommender.domain.reviews import Part

BOX = {Part.TITLE: 0, Part.LIKED: 1, Part.DISLIKED: -1, Part.TEXT: 0}

_DENIES = frozenset("no without lack lacking lacked absence".split())
_DENIES_HAVING = re.compile(r"\b(?:not|doesnt|didnt|dont) (?:have|offer|provide)|\b(?:isnt|wasnt) (?:a|an|any)\b")


class ReviewTexts(NamedTuple):
    id: int
    hotel_id: int
    title: str | None
    liked: str | None
    disliked: str | None
    text: str | None

    def parts(self) -> list[tuple[Part, str]]:
        return [(part, text) for part, text in zip(BOX, self[2:], strict=True) if text]


class Opinion(NamedTuple):
    hotel_id: int
    review_id: int
    number: int
    aspect: str | None
    term: str
    polarity: int
    confidence: int  # per cent
    part: int
    span_start: int
    span_end: int
    quotability: int  # how good a quote it makes, 0 to 100
    absent: bool  # the guest says that the hotel has no such thing


@dataclass(frozen=True)
class Reading:
    """Plain tuples, which cross between processes and into the database several times faster than named ones."""

    opinion_rows: list[tuple[Any, ...]]  # the fields of Opinion
    review_rows: list[tuple[int, int, float | None, bool]]  # hotel, review, tone, whether any of it is foreign

    @property
    def opinions(self) -> list[Opinion]:
        return list(map(Opinion._make, self.opinion_rows))


@dataclass(slots=True)
class _Findings:
    """What one distinct text says."""

    opinions: list[tuple[Any, ...]] = field(default_factory=list)
    balance: float = 0  # of all its verdicts, on an aspect or not
    verdicts: int = 0


def read(batch: Sequence[ReviewTexts], models: Models) -> Reading:
    found = _read_texts({part: None for review in batch for part in review.parts()}, models)
    reading = Reading([], [])
    for review in batch:
        parts = [found.get(part) for part in review.parts()]
        english = [findings for findings in parts if findings]
        opinions = (opinion for findings in english for opinion in findings.opinions)
        reading.opinion_rows.extend((review.hotel_id, review.id, i, *opinion) for i, opinion in enumerate(opinions))
        verdicts = sum(findings.verdicts for findings in english)
        tone = sum(findings.balance for findings in english) / (verdicts + 1) if english else None
        reading.review_rows.append((review.hotel_id, review.id, tone, len(english) < len(parts)))
    return reading


def _read_texts(texts: Iterable[tuple[Part, str]], models: Models) -> dict[tuple[Part, str], _Findings]:
    """Texts that are not English are left out."""
    found = {}
    rows: list[tuple[Clause, int, list[Mention], Part, str, _Findings]] = []
    for part, text in texts:
        clauses, box = split_clauses(text), BOX[part]
        if not is_foreign(text, clauses, models.english):
            box = 0 if is_disowned(clauses) and len(text.split()) > 3 else box
            found[part, text] = findings = _Findings()
            tagged = zip(clauses, tag(clauses, models.lexicon, is_prose=not box), strict=True)
            rows += [(clause, box, mentions, part, text, findings) for clause, mentions in tagged]

    verdicts = models.sentiment.judge([row[0] for row in rows], [row[1] for row in rows])
    for (clause, _, mentions, part, text, findings), verdict in zip(rows, verdicts, strict=True):
        if verdict:
            polarity, confidence = verdict
            findings.balance += polarity * confidence
            findings.verdicts += 1
            if mentions:
                findings.opinions += _opinions(text, part, clause, mentions, verdict, models.english)
    return found


def _opinions(
    text: str, part: Part, clause: Clause, mentions: list[Mention], verdict: tuple[int, float], english: frozenset[str]
) -> list[tuple[Any, ...]]:
    polarity, confidence = verdict
    unquoted = {mention[0] for mention in mentions}
    worth = quotability(text, clause, len(unquoted) - (None in unquoted), confidence, english)
    said = polarity, round(100 * confidence), int(part), clause.start, clause.end
    denies = polarity < 0 and "X" in clause.roles
    opinions = []
    for aspect, term, needs, can_be_blamed, is_plain in mentions:
        if confidence >= needs and (polarity >= 0 or can_be_blamed):
            # A clause should be offered once for an aspect, and sooner where it is plainly about it.
            offered = worth if is_plain and aspect in unquoted else worth * 2 // 3
            opinions.append((aspect, term, *said, offered, denies and _is_denied(term, clause)))
            if is_plain:
                unquoted.discard(aspect)
    return opinions


def _is_denied(term: str, clause: Clause) -> bool:
    before = " ".join(clause.words).partition(term)[0].split()[-4:]
    return not _DENIES.isdisjoint(before) or bool(_DENIES_HAVING.search(" ".join(before)))
