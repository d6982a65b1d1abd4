"""`count`: a review counts once in each aggregate, its clauses netted, and a repeat counts in none."""

import numpy as np

from ingest.columnar import Whole, chosen_rows
from ingest.counting.columns import Aggregates, Periods, Quotes, ReviewCounts, StoredReviews, Tallies, TermTallies
from ingest.counting.groups import Groups, numbered
from ingest.reading.findings import OpinionColumns, ReadingColumns
from recommender.domain.reviews import Part
from recommender.storage.netting import MIXED

QUOTED_FROM = 90  # per cent; no quote is better than one on the wrong subject or side
QUOTES_KEPT = 3  # spares, for when the best is already shown under another aspect


def count(reviews: StoredReviews, readings: ReadingColumns, opinions: OpinionColumns) -> Aggregates:
    """`readings` has an entry for each review, in the same order."""
    is_counted = ~reviews.is_repeat
    reviews, readings = chosen_rows(reviews, is_counted), chosen_rows(readings, is_counted)
    opinions = chosen_rows(opinions, np.isin(opinions.review_id, reviews.id))
    by_id = np.argsort(reviews.id)
    review = by_id[np.searchsorted(reviews.id, opinions.review_id, sorter=by_id)]  # each opinion's
    periods = Groups(reviews.hotel_id, reviews.month, numbered(reviews.party), numbered(reviews.purpose))
    has_aspect = np.not_equal(opinions.aspect, np.array(None))
    on_aspects = chosen_rows(opinions, has_aspect)
    return Aggregates(
        review_counts=_review_counts(reviews, readings, periods),
        tallies=_tallies(reviews, periods, on_aspects, review[has_aspect]),
        term_tallies=_term_tallies(opinions, review),
        quotes=_best_quotes(reviews, readings, on_aspects, review[has_aspect]),
    )


def _periods(reviews: StoredReviews, rows: Whole) -> Periods:
    return Periods(reviews.hotel_id[rows], reviews.month[rows], reviews.party[rows], reviews.purpose[rows])


def _review_counts(reviews: StoredReviews, readings: ReadingColumns, periods: Groups) -> ReviewCounts:
    return ReviewCounts(
        **vars(_periods(reviews, periods.first)),
        reviews=periods.sizes,
        scored=periods.whole_total(~np.isnan(reviews.score)),
        readable=periods.whole_total(~np.isnan(readings.tone)),
        score_sum=periods.total(np.nan_to_num(reviews.score)),
        tone_sum=periods.total(np.nan_to_num(readings.tone)),
    )


def _tallies(reviews: StoredReviews, periods: Groups, opinions: OpinionColumns, review: Whole) -> Tallies:
    """A review's verdict on an aspect is the mean of polarity times confidence, as in `storage.netting`."""
    aspect = numbered(opinions.aspect)
    verdicts = Groups(review, aspect)
    net = np.trunc(verdicts.total(opinions.polarity * opinions.confidence) / verdicts.sizes)
    is_praise, is_complaint = net >= MIXED, net <= -MIXED
    review, aspect = review[verdicts.first], aspect[verdicts.first]
    cells = Groups(reviews.hotel_id[review], aspect, periods.of_row[review])
    return Tallies(
        **vars(_periods(reviews, review[cells.first])),
        aspect=opinions.aspect[verdicts.first[cells.first]],
        praise=cells.whole_total(is_praise),
        neutral=cells.whole_total(~is_praise & ~is_complaint),
        complaints=cells.whole_total(is_complaint),
        absent=cells.whole_total(is_complaint & (verdicts.total(opinions.absent) > 0)),
        praise_confidence=cells.whole_total(net * is_praise),
        complaint_confidence=cells.whole_total(-net * is_complaint),
    )


def _term_tallies(opinions: OpinionColumns, review: Whole) -> TermTallies:
    term = numbered(opinions.term)
    once = Groups(review, term, opinions.polarity).first
    cells, polarity = Groups(opinions.hotel_id[once], term[once]), opinions.polarity[once]
    return TermTallies(
        hotel_id=opinions.hotel_id[once[cells.first]],
        term=opinions.term[once[cells.first]],
        praise=cells.whole_total(polarity > 0),
        complaints=cells.whole_total(polarity < 0),
    )


def _best_quotes(reviews: StoredReviews, readings: ReadingColumns, opinions: OpinionColumns, review: Whole) -> Quotes:
    """Each month of age costs a point, so a recent clause beats a slightly better old one.

    Each language keeps its own best, since quotes prefer the visitor's.
    """
    is_fit = (opinions.polarity != 0) & (opinions.quotability > 0) & (opinions.confidence >= QUOTED_FROM)
    opinions, review = chosen_rows(opinions, is_fit), review[is_fit]
    worth, language = opinions.quotability + reviews.month[review], numbered(readings.language)[review]
    side = Groups(opinions.hotel_id, numbered(opinions.aspect), opinions.polarity, language).of_row
    order = np.lexsort([opinions.number, opinions.review_id, -worth, side])
    best = order[np.arange(len(order)) - np.searchsorted(side[order], side[order]) < QUOTES_KEPT]
    kept, review = chosen_rows(opinions, best), review[best]
    texts = {part: getattr(reviews, part.name.lower()) for part in Part}
    spans = zip(kept.part.tolist(), review.tolist(), kept.span_start.tolist(), kept.span_end.tolist(), strict=True)
    return Quotes(
        hotel_id=kept.hotel_id,
        aspect=kept.aspect,
        polarity=kept.polarity,
        review_id=kept.review_id,
        number=kept.number,
        worth=worth[best],
        text=[texts[part][row][start:end] for part, row, start, end in spans],
        date=reviews.date[review],
        party=np.where(reviews.party[review] == "", np.array(None), reviews.party[review]),
        language=readings.language[review],
    )
