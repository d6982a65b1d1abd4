"""`read_clauses`: what a fit learns from."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from ingest.reading import channels
from ingest.reading.batch import Batch
from ingest.reading.findings import Anchor, ReviewTexts, SampleClause
from ingest.reading.tagging import tag_quickly
from ingest.reading.verdicts import leanings, reader_verdicts
from recommender.domain.reviews import Part
from recommender.domain.text import base_form

_SIDE_OF = {Part.LIKED: 1, Part.DISLIKED: -1}


def read_clauses(reviews: Sequence[ReviewTexts]) -> list[SampleClause]:
    batch = Batch.of(reviews, tag_quickly)
    clauses, opinions = batch.clauses, batch.opinions
    forms = batch.tagged.sentences.words.each(base_form, object).tolist()
    anchors = defaultdict(list)
    for clause, word, label in zip(opinions.clause.tolist(), opinions.word, opinions.label, strict=True):
        aspect = channels.ASPECT_IDS[label]
        anchors[clause].append(Anchor(forms[word], None if aspect == channels.OTHER else aspect))
    verdicts, leaning = reader_verdicts(opinions, clauses).tolist(), leanings(batch.tagged, clauses).tolist()
    hotel_ids, parts = batch.hotel_ids[batch.review_of_clause].tolist(), batch.part_of_text[clauses.text].tolist()
    return [
        SampleClause(
            hotel_id=hotel_ids[number],
            text=batch.texts[clauses.text[number]][clauses.span_start[number] : clauses.span_end[number]],
            words=list(filter(None, forms[clauses.first_word[number] : clauses.last_word[number] + 1])),
            box=_SIDE_OF.get(parts[number], 0),
            anchors=tuple(anchors[number]),
            verdict=verdicts[number],
            leaning=leaning[number],
        )
        for number in np.flatnonzero(batch.tagged.routes.is_english[clauses.text]).tolist()
    ]
