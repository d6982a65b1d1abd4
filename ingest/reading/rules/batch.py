"""Reading a batch by the rules. A text that comes several times is read once."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from operator import attrgetter
from typing import NamedTuple

from ingest.fitting.sentiment.weak_labels import is_disowned
from ingest.reading.findings import Findings, OpinionColumns, ReadingColumns, ReviewTexts
from ingest.reading.models import Models
from ingest.reading.rules.language import is_foreign
from ingest.reading.rules.quotability import quotability
from ingest.reading.rules.split import Clause, split_clauses
from ingest.reading.rules.tagging import Mention, tag
from recommender.domain.reviews import Part

BOX = {Part.TITLE: 0, Part.LIKED: 1, Part.DISLIKED: -1, Part.TEXT: 0}

_DENIES = frozenset("no without lack lacking lacked absence".split())
_DENIES_HAVING = re.compile(r"\b(?:not|doesnt|didnt|dont) (?:have|offer|provide)|\b(?:isnt|wasnt) (?:a|an|any)\b")


class _TextOpinion(NamedTuple):
    aspect: str | None
    term: str
    polarity: int
    confidence: int
    part: int
    span_start: int
    span_end: int
    quotability: int
    absent: bool


@dataclass(slots=True)
class _TextFindings:
    """What one distinct text says."""

    opinions: list[_TextOpinion] = field(default_factory=list)
    balance: float = 0  # of all its verdicts, on an aspect or not
    verdicts: int = 0


def read_by_rules(batch: Sequence[ReviewTexts], models: Models) -> Findings:
    written = [review.parts() for review in batch]
    found = _read_texts({part: None for parts in written for part in parts}, models)
    opinions: list[list[_TextOpinion]] = []
    tones, foreign = [], []
    for parts in written:
        english = [findings for part in parts if (findings := found.get(part))]
        opinions.append([opinion for findings in english for opinion in findings.opinions])
        verdicts = sum(findings.verdicts for findings in english)
        tones.append(sum(findings.balance for findings in english) / (verdicts + 1) if english else None)
        foreign.append(len(english) < len(parts))
    readings = ReadingColumns(
        hotel_id=[review.hotel_id for review in batch],
        review_id=[review.id for review in batch],
        tone=tones,
        is_foreign=foreign,
    )
    return Findings(_opinion_columns(batch, opinions), readings)


def _opinion_columns(batch: Sequence[ReviewTexts], by_review: list[list[_TextOpinion]]) -> OpinionColumns:
    their_reviews = [review for review, found in zip(batch, by_review, strict=True) for _ in found]
    opinions = [opinion for found in by_review for opinion in found]
    return OpinionColumns(
        hotel_id=[review.hotel_id for review in their_reviews],
        review_id=[review.id for review in their_reviews],
        number=[number for found in by_review for number in range(len(found))],
        **{name: list(map(attrgetter(name), opinions)) for name in _TextOpinion._fields},
    )


def _read_texts(texts: Iterable[tuple[Part, str]], models: Models) -> dict[tuple[Part, str], _TextFindings]:
    """Texts that are not English are left out."""
    found = {}
    rows: list[tuple[Clause, int, list[Mention], Part, str, _TextFindings]] = []
    for part, text in texts:
        clauses, box = split_clauses(text), BOX[part]
        if not is_foreign(text, clauses, models.english):
            box = 0 if is_disowned(clauses) and len(text.split()) > 3 else box
            found[part, text] = findings = _TextFindings()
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
) -> list[_TextOpinion]:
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
            opinions.append(_TextOpinion(aspect, term, *said, offered, denies and _is_denied(term, clause)))
            if is_plain:
                unquoted.discard(aspect)
    return opinions


def _is_denied(term: str, clause: Clause) -> bool:
    before = " ".join(clause.words).partition(term)[0].split()[-4:]
    return not _DENIES.isdisjoint(before) or bool(_DENIES_HAVING.search(" ".join(before)))
