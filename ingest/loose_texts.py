"""The opinions and needs in loose texts, with nothing stored."""

from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from ingest.columnar import rows_of
from ingest.reading.findings import ReviewTexts
from ingest.reading.models import Models, starter_models
from ingest.reading.reader import read
from ingest.sources.limits import TEXT_CHARACTERS
from ingest.store.fits import usable_models
from ingest.workers.pool import batched
from recommender.domain.catalogue import load_catalogue
from recommender.domain.errors import NoDataError
from recommender.domain.reviews import Polarity
from recommender.storage.database import Database
from recommender.storage.snapshot import snapshot

TEXTS_AT_ONCE = 500
_UNKNOWN_LANGUAGE = "The reader does not know this language."
_TOO_LONG = f"The text is over {TEXT_CHARACTERS:,} characters, the limit."


@dataclass(frozen=True)
class QuotedOpinion:
    aspect: str
    polarity: str
    quote: str
    term: str
    confidence: float  # 0 to 1


@dataclass(frozen=True)
class QuotedNeed:
    need: str
    has: bool
    quote: str
    confidence: float


@dataclass(frozen=True)
class TextAnswer:
    opinions: list[QuotedOpinion] = field(default_factory=list)
    needs: list[QuotedNeed] = field(default_factory=list)
    language: str | None = None
    error: str | None = None  # why the text was not read

    def as_json(self) -> dict[str, Any]:
        return {name: value for name, value in asdict(self).items() if value is not None}


def best_models(database: Database, is_required: bool) -> Models:
    """The database's own, or the starter's where it has none that this reader can use."""
    try:
        with snapshot(database) as data:
            return usable_models(data.connection)
    except NoDataError:
        if is_required:
            raise
        return starter_models(load_catalogue())


def analyze_texts(texts: Iterable[str], models: Models, batch_size: int = TEXTS_AT_ONCE) -> Iterator[TextAnswer]:
    """One answer for each text, in order."""
    for batch in batched(texts, batch_size):
        yield from _answers(batch, models)


def _answers(texts: list[str], models: Models) -> list[TextAnswer]:
    answers = [TextAnswer(error=_TOO_LONG if len(text) > TEXT_CHARACTERS else None) for text in texts]
    reviews = [
        ReviewTexts(id=number, hotel_id=0, text=text) for number, text in enumerate(texts) if not answers[number].error
    ]
    given = set()  # a clause gives one opinion on an aspect, however many of its terms it names
    findings = read(reviews, models)
    for opinion in rows_of(findings.opinions):
        clause_on_aspect = opinion.review_id, opinion.span_start, opinion.aspect, opinion.polarity
        if opinion.aspect and not opinion.is_echo and clause_on_aspect not in given:
            given.add(clause_on_aspect)
            answers[opinion.review_id].opinions.append(
                QuotedOpinion(
                    aspect=opinion.aspect,
                    polarity=Polarity(opinion.polarity).name.lower(),
                    quote=texts[opinion.review_id][opinion.span_start : opinion.span_end],
                    term=opinion.term,
                    confidence=opinion.confidence / 100,
                )
            )
    for need in rows_of(findings.needs):
        quote = texts[need.review_id][need.span_start : need.span_end]
        answers[need.review_id].needs.append(QuotedNeed(need.need, need.has, quote, need.confidence / 100))
    for reading in rows_of(findings.readings):
        error = _UNKNOWN_LANGUAGE if reading.is_foreign else None
        answers[reading.review_id] = replace(answers[reading.review_id], language=reading.language, error=error)
    return answers
