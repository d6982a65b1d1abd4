"""`read`: the findings in a batch of reviews. It is pure, so it runs the same in any process on any machine."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

import numpy as np
from numpy.typing import NDArray

from ingest.language_identifier import language_odds
from ingest.progress import Progress
from ingest.reading import channels
from ingest.reading.anchors import alert_anchors, need_anchors
from ingest.reading.batch import Batch
from ingest.reading.findings import AlertColumns, Findings, NeedColumns, OpinionColumns, ReadingColumns, ReviewTexts
from ingest.reading.lexicon import Lexicon
from ingest.reading.models import Models
from ingest.reading.opinions import place_opinions, price_echoes, term_names
from ingest.reading.own_needs import place_needs
from ingest.reading.quotability import clause_quality
from ingest.reading.shipped import careful_reader, quick_reader
from ingest.reading.tagging import Tagged, tag, tagging_effort
from ingest.reading.verdicts import Verdicts, clause_verdicts, review_tones
from ingest.reading.weights import weights_digest

# Raise it whenever the same weights would give other findings, or saved models change their form.
_CODE_VERSION = 4
_ECHO_TERM = "price"


def reader_version() -> str:
    """A database that another version read is fitted and read again at its next ingest."""
    return f"{_CODE_VERSION}-{weights_digest()[:16]}"


def prepare_reader(progress: Progress) -> None:
    """Before any worker starts, so that each does not do it for itself."""
    if not careful_reader().is_ready():
        with progress.stage("Fetching and preparing the multilingual model, once"):
            careful_reader().prepare()


def load_reader() -> None:
    """What nearly every batch needs. `read` would load it by itself."""
    language_odds("")
    quick_reader()


def load_both_readers() -> None:
    load_reader()
    careful_reader().logits(["Hotel"], channels.Box.FREE)


def read(
    reviews: Sequence[ReviewTexts],
    models: Models,
    tagger: Callable[[list[str], list[channels.Box]], Tagged] | None = None,
) -> Findings:
    batch = Batch.of(reviews, tagger or partial(tag, has_much_prose=models.has_much_prose))
    tagged, clauses = batch.tagged, batch.clauses
    verdicts = clause_verdicts(tagged, clauses, batch.opinions, models.tone)
    quality = clause_quality(tagged, clauses, batch.opinions)
    needs = place_needs(need_anchors(tagged, clauses), tagged, verdicts, clauses, models.lexicon)
    need_ids, alerts = np.array(models.lexicon.need_ids), alert_anchors(tagged, clauses)
    return Findings(
        opinions=_opinions(batch, verdicts, quality, models.lexicon),
        needs=NeedColumns(**vars(batch.columns(needs, quality)), need=need_ids[needs.label], has=needs.side > 0),
        alerts=AlertColumns(**vars(batch.columns(alerts, quality)), alert=np.array(channels.ALERT_IDS)[alerts.label]),
        readings=_readings(batch, verdicts),
        effort=tagged.effort,
    )


def effort_of(reviews: Sequence[ReviewTexts], models: Models) -> int:
    """What `read` would report, at little cost."""
    parts = [part for review in reviews for part in review.parts()]
    boxes = [channels.BOX_OF[part] for part, _ in parts]
    return tagging_effort([text for _, text in parts], boxes, models.has_much_prose)


def _opinions(batch: Batch, verdicts: Verdicts, quality: NDArray[np.float64], lexicon: Lexicon) -> OpinionColumns:
    tagged, clauses, words = batch.tagged, batch.clauses, batch.tagged.sentences.words
    terms = lexicon.find(words, clauses.of_word, tagged.is_english_word)
    stated = place_opinions(batch.opinions, terms, verdicts, clauses, lexicon)
    found = stated + price_echoes(stated, tagged, clauses, lexicon)
    order = np.argsort(found.word, kind="stable")
    found, is_echo = found[order], order >= len(stated.word)

    columns = batch.columns(found, quality)
    has, lacks = tagged.logits[found.word, channels.PRESENCE].T
    return OpinionColumns(
        **vars(replace(columns, quotability=np.asarray(columns.quotability) // np.where(is_echo, 2, 1))),
        aspect=np.array(lexicon.aspect_ids, object)[found.label],
        term=np.where(is_echo, _ECHO_TERM, term_names(found, terms, tagged, lexicon)),
        polarity=found.side,
        absent=(found.side < 0) & (lacks > has) & ~is_echo,
        is_echo=is_echo,
    )


def _readings(batch: Batch, verdicts: Verdicts) -> ReadingColumns:
    reviews, routes = len(batch.review_ids), batch.tagged.routes
    is_read = np.bincount(batch.review_of_clause, minlength=reviews) > 0
    language = np.full(reviews, None, object)
    lengths, is_named = np.fromiter(map(len, batch.texts), np.intp), routes.language.astype(bool)
    named = np.flatnonzero(is_named)[np.argsort(lengths[is_named], kind="stable")]
    language[batch.review_of_text[named]] = routes.language[named]  # the last, and so the longest, stays
    return ReadingColumns(
        hotel_id=batch.hotel_ids,
        review_id=batch.review_ids,
        tone=np.where(is_read, review_tones(verdicts, batch.review_of_clause, reviews), np.nan),
        language=language,
        is_foreign=np.bincount(batch.review_of_text[routes.is_skipped], minlength=reviews) > 0,
    )
