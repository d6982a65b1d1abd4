"""What sites and scrapers do to a guest's words."""

import pytest

from ingest.reading.sentences import sentence_spans
from ingest.sources.own_words import Span
from tests.reading import opinions, quotes


@pytest.mark.parametrize(
    "text",
    [
        "(Translated by Google) The bed was too hard.\n\n(Original)\nDas Bett war viel zu hart.",
        "Das Bett war viel zu hart.\n\n(Translated by Google)\nThe bed was too hard.",
    ],
)
def test_a_translated_review_is_read_once_in_the_guests_own_words(starter, text):
    assert quotes(starter, text=text) == {"bed": "Das Bett war viel zu hart"}


def test_a_translation_alone_is_read_without_its_marker(starter):
    assert quotes(starter, text="(Translated by Google) The bed was too hard.") == {"bed": "The bed was too hard"}


@pytest.mark.parametrize("ending", [" … More", "...More", "…Read more", "...Full Review", " …", "...Plus"])
def test_an_unfinished_clause_gives_no_opinion(starter, ending):
    assert opinions(starter, text=f"The pool was lovely. The breakfast was really not{ending}") == {"+wellness"}


@pytest.mark.parametrize(
    "text",
    [
        "The breakfast was awful...",
        "The breakfast was awfulRooms: 5/5 | Service: 1/5 …More",
        "The breakfast was awful. … More",
    ],
)
def test_a_finished_clause_is_read_whatever_follows(starter, text):
    assert opinions(starter, text=text) == {"-breakfast"}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "The bed was lumpyStaff were superbStayed in May 2023",
            {"bed": "The bed was lumpy", "staff": "Staff were superb"},
        ),
        ("NothingTasty breakfastStayed in May 2023", {"breakfast": "Tasty breakfast"}),
        ("N/AComfortable bed", {"bed": "Comfortable bed"}),
    ],
)
def test_boxes_that_were_glued_together_come_apart(starter, text, expected):
    assert quotes(starter, text=text) == expected


@pytest.mark.parametrize(
    "sentences",
    [
        ["We came at 8.30 a.m. and saw St. Paul's. ", "It rained!! ", "Did it matter?"],
        ["I found it on TripAdvisor and booking.com.", "The WiFi was fine"],
        ["很好。", "不错！"],
        ["Good bed\n", "Bad shower"],
    ],
)
def test_where_sentences_end(sentences):
    text = "".join(sentences)
    assert [text[start:end] for start, end in sentence_spans(text, Span(0, len(text)))] == sentences
