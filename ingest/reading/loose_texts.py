"""The opinions in loose texts, with nothing stored."""

from collections.abc import Iterable, Iterator
from typing import Any

from ingest.fitting.starter.weights import starter_models
from ingest.reading.batch import ReviewTexts, read
from ingest.reading.models import Models
from ingest.sources.limits import TEXT_CHARACTERS
from ingest.store.fits import current_models
from ingest.workers.pool import batched
from recommender.domain.catalogue import load_catalogue
from recommender.domain.errors import NoDataError
from recommender.domain.reviews import Polarity
from recommender.storage.database import Database
from recommender.storage.snapshot import snapshot


def best_models(database: Database, is_required: bool) -> Models:
    """The database's, or the starter's where there is none."""
    try:
        with snapshot(database) as data:
            return current_models(data.connection)
    except NoDataError:
        if is_required:
            raise
        return starter_models(load_catalogue())


def analyze_texts(texts: Iterable[str], models: Models, batch_size: int = 500) -> Iterator[dict[str, Any]]:
    """One answer for each text, in order."""
    for batch in batched(texts, batch_size):
        reviews = [
            ReviewTexts(i, 0, None, None, None, text) for i, text in enumerate(batch) if len(text) <= TEXT_CHARACTERS
        ]
        found: list[dict[Any, dict[str, Any]]] = [{} for _ in batch]
        for opinion in read(reviews, models).opinions:
            if opinion.aspect:
                entry = {
                    "aspect": opinion.aspect,
                    "polarity": Polarity(opinion.polarity).name.lower(),
                    "quote": batch[opinion.review_id][opinion.span_start : opinion.span_end],
                    "term": opinion.term,
                    "confidence": opinion.confidence / 100,
                }
                found[opinion.review_id].setdefault((opinion.aspect, opinion.span_start), entry)
        for text, opinions in zip(batch, found, strict=True):
            too_long = {"error": f"The text is over {TEXT_CHARACTERS:,} characters, the limit."}
            yield {"opinions": list(opinions.values())} | (too_long if len(text) > TEXT_CHARACTERS else {})
