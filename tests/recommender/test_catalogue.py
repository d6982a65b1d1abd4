import pytest

from recommender.domain.catalogue import load_catalogue
from recommender.domain.errors import UserError


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[pets", "not valid TOML"),
        ('ignore = "brochure"', "ignore must be a list of words in quotes"),
        ("[ignore]", "ignore must be a list of words in quotes"),
        ("pets = 1", "'pets' must be a section with a lower-case id"),
        ('[Pets]\nseeds = ["dog"]', "'Pets' must be a section with a lower-case id"),
        ('[overall]\nseeds = ["dog"]', "'overall' must be a section"),
        ("[bed]\ncolour = 1", "[bed] has no setting 'colour'. Use seeds, cues,"),
        ('[bed]\nseeds = "cot"', "[bed], seeds cannot be 'cot'"),
        ("[bed]\nseeds = [1]", "[bed] seeds must be a list of words in quotes"),
        ('[bed]\ncues = ["?"]', "[bed] cues must be a list of words in quotes"),
        ('[bed]\nlabel = " "', "label cannot be ' '"),
        ('[bed]\nhidden = "yes"', "hidden cannot be 'yes'"),
        ("[bed]\nlevel_weight = 1.5", "level_weight cannot be 1.5"),
        ("[bed]\nlevel_weight = nan", "level_weight cannot be nan"),
        ('[bed]\nlevel_weight = "0.5"', "level_weight cannot be '0.5'"),
        ('[pets]\nlabel = "Pets"', "[pets] needs seeds"),
        ('[bed]\nmerge_into = "sleep"', "'sleep', which is not an aspect"),
    ],
)
def test_a_mistake_gets_a_plain_message(text, message):
    with pytest.raises(UserError) as refusal:
        load_catalogue(text)
    assert message in str(refusal.value)


def test_words_are_added_and_other_settings_replaced():
    before = load_catalogue().aspects["bed"]
    after = load_catalogue('[bed]\nseeds = ["Hammocks", "hammock"]\nabsorbs = ["view"]\nlevel_weight = 1').aspects[
        "bed"
    ]
    assert after.seeds == (*before.seeds, "hammock")
    assert (after.label, repr(after.level_weight)) == (before.label, "1")
