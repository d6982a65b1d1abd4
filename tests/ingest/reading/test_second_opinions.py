"""How much English the careful reader gets."""

import numpy as np
import pytest

from ingest.reading.channels import Box
from ingest.reading.findings import ReviewTexts
from ingest.reading.models import Models, suited_to
from ingest.reading.tagging import tag, tag_quickly
from recommender.language.base_model import MAX_WORDS

PROSE = [
    "The room was on the dated side but it did the job.",
    "We asked twice and in the end somebody came up with a fan.",
    "It is not exactly central, though the tram helps.",
    "The shower took a while and the towels had seen better days.",
    "You could hear the lift now and then.",
]


def read_twice(texts, box, **options):
    boxes = [box] * len(texts)
    return sum(
        not np.array_equal(tag([text], boxes, **options).logits, tag_quickly([text], boxes).logits) for text in texts
    )


def test_a_corpus_with_much_prose_gets_fewer():
    assert read_twice(PROSE, Box.FREE, has_much_prose=True) < read_twice(PROSE, Box.FREE)


def test_a_box_gets_one_only_for_a_grave_report():
    assert read_twice(PROSE, Box.DISLIKED) == 0
    assert read_twice(["We found bed bugs", "My watch was stolen from the room"], Box.DISLIKED) == 2


def test_a_long_box_gets_one_only_around_the_report():
    text = "The room was small and the street was noisy " * 30 + "We found bed bugs"
    twice, once = (reader([text], [Box.DISLIKED]).logits for reader in (tag, tag_quickly))
    read_again = np.flatnonzero((twice != once).any(axis=1))
    assert read_again[-1] == len(once) - 1
    assert len(read_again) < MAX_WORDS


@pytest.mark.parametrize(
    ("part", "reviews", "is_much"), [("text", 3_000, False), ("text", 3_001, True), ("liked", 10**6, False)]
)
def test_much_prose_is_judged_from_the_sample_and_saved(starter, part, reviews, is_much):
    models = suited_to(starter, [ReviewTexts(1, 1, **{part: "x" * 1_000})], reviews)
    assert Models.from_bytes(models.packed, models.catalogue).has_much_prose == is_much
