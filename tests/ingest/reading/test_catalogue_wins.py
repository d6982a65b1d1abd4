"""The operator's words win over the reader."""

import pytest

from ingest.reading.models import starter_models
from recommender.domain.catalogue import load_catalogue
from tests.reading import opinions

PETS = """
[pets]
seeds = ["dog", "water bowl", "Hund", "宠物"]
cues = ["furry"]
room_cues = ["hairy"]
hints = ["walkies"]
absorbs = ["dining"]
"""


def read_with(changes, **parts):
    return opinions(starter_models(load_catalogue(changes)), **parts)


@pytest.mark.parametrize(
    ("parts", "expected"),
    [
        ({"text": "Our dogs absolutely loved it here."}, "+pets"),
        ({"text": "The water bowl was disgusting."}, "-pets"),
        ({"liked": "Perfect for furry guests"}, "+pets"),
        ({"disliked": "The room was horribly hairy"}, "-pets"),
        ({"liked": "Wonderful walkies"}, "+pets"),
        ({"liked": "Unser Hund war hier herzlich willkommen"}, "+pets"),
        ({"liked": "对宠物非常友好"}, "+pets"),
    ],
)
def test_an_operators_word_marks_their_aspect(parts, expected):
    assert expected in read_with(PETS, **parts)


@pytest.mark.parametrize(
    "parts",
    [
        {"text": "We drove down with the dog on Friday."},
        {"disliked": "The breakfast sausage was horribly hairy"},
        {"liked": "Excellent breakfast after walkies"},
    ],
)
def test_it_needs_a_verdict_and_a_weak_word_needs_its_setting(parts):
    assert not {"+pets", "-pets"} & read_with(PETS, **parts)


def test_a_moved_word_takes_its_opinion_along():
    assert read_with("", disliked="The kettle was broken") == {"-amenities"}
    assert read_with('[breakfast]\nseeds = ["kettle"]', disliked="The kettle was broken") == {"-breakfast"}


def test_merged_hidden_and_ignored():
    changes = 'ignore = ["minibar"]\n[space]\nmerge_into = "room"\n[parking]\nhidden = true'
    assert read_with(changes, disliked="Tiny room. Awful parking. Empty minibar.") == {"-room"}
