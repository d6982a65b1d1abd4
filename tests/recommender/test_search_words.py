import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from recommender.domain.errors import UserError
from recommender.domain.search_words import indexed_words, located_words
from recommender.domain.word_query import WordQuery
from recommender.privacy import contacts

PIECES = ["didn", "Can", "t", "T", " ", " ", "'", "_", "-", "7", "shirt", "\n", "é", "e\u0301", "静か", "ﾊﾞ", "½", "❤️"]
CONTACT_PIECES = ["booking ", "ref ", "A", "ZX", "-", "1", "23", "4567", " ", "+", "@", "ann", "gmail", ".com", "é"]


def marked(words, text):
    return [text[hit.start : hit.end] for hit in WordQuery.parse(words).hits(text)]


@settings(max_examples=300)
@given(st.one_of(st.text(), st.lists(st.sampled_from(PIECES)).map("".join)))
def test_the_index_holds_the_words_that_are_marked(text):
    assert indexed_words(text).split() == [word.form for word in located_words(text)]
    assert not set(indexed_words(text)) & set("\"'\\:*&|()?\0")


@settings(max_examples=300)
@given(st.lists(st.sampled_from(CONTACT_PIECES), min_size=3).map("".join))
def test_the_quick_look_misses_no_contact_detail(text):
    assert contacts.may_hold_contacts(text) or not [*contacts._addresses(text), *contacts._numbers(text)]


@pytest.mark.parametrize(
    ("words", "text", "hits"),
    [
        ("cafe", "😀 A CAFÉ, a cafe\u0301, a cafeteria", ["CAFÉ", "cafe\u0301"]),
        ("straße smørrebrød", "Strasse, smorrebrod", ["Strasse", "smorrebrod"]),
        ("didn't", "It didn t, didn’t, didnt, and did", ["didn t", "didn’t", "didnt"]),
        ("can't", "We can buy a t shirt", []),
        ("pillows child", "One pillow for two children", ["pillow", "children"]),
        ("new", "No news", []),
        ("wi-fi", "WiFi, or Wi Fi", ["WiFi", "Wi Fi"]),
        ("King's Cross", "It s at Kings Cross", ["Kings Cross"]),
        ("check-in", "In the hall, check in was slow", ["check in"]),
        ("隔音", "房间隔音不好", ["隔音"]),
        ("朝ごはん", "wifiと朝ごはんが良い", ["朝ごはん"]),
        ("バス", "パスとﾊﾞｽ", ["ﾊﾞｽ"]),
        ("조식", "조식이 좋아요", ["조식"]),
        ("कमरा", "कमरा साफ था, कम शोर", ["कमरा"]),
        ("great", "❤️great", ["great"]),
    ],
)
def test_hits(words, text, hits):
    assert marked(words, text) == hits


def test_a_long_search_is_refused():
    with pytest.raises(UserError, match="200 characters"):
        WordQuery.parse("bed " * 51)
