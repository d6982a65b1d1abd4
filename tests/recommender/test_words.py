import pytest
from hypothesis import given
from hypothesis import strategies as st
from transformers import AutoConfig

from recommender.language.base_model import BASE_MODEL, HEADS, LAYERS, MAX_WORDS, to_pieces
from recommender.language.spellings import Spellings
from recommender.language.words import split_words


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("didn't check-in, A/C", "didn t check in , A C"),
        ("weakBreakfast WiFi TVs", "weak Breakfast WiFi TVs"),
        ("房间 wifi慢。", "房 间 wifi 慢 。"),
        ("कमरा साफ़ - 👍", "कमरा साफ़ - 👍"),
    ],
)
def test_words(text, words):
    assert split_words([text]).written == words.split()


@given(st.lists(st.text(max_size=40), max_size=4))
def test_every_word_is_a_span_of_its_own_text_and_has_a_piece(texts):
    words = split_words(texts)
    spans = zip(words.text, words.start, words.end, strict=True)
    assert [texts[text][start:end] for text, start, end in spans] == words.written
    pieces = to_pieces(words.written)
    assert len(pieces.of_word) == len(words.written)
    assert all(0 < place < len(pieces.ids) - 1 for place in pieces.of_word)


def test_the_longest_window_fits_the_model():
    config = AutoConfig.from_pretrained(BASE_MODEL.folder())
    assert (config.num_hidden_layers, config.num_attention_heads) == (LAYERS, HEADS)
    assert len(to_pieces(["qxzjkw" * 500] * MAX_WORDS).ids) <= config.max_position_embeddings


@given(st.lists(st.lists(st.text("abAB .", max_size=12), max_size=3), max_size=4))
def test_spellings_kept_from_earlier_batches_change_nothing(batches):
    kept = Spellings()
    for texts in batches:
        words, alone = split_words(texts, kept), split_words(texts)
        assert words.written == alone.written
        assert words.each(str.islower, bool).tolist() == [word.islower() for word in alone.written]
