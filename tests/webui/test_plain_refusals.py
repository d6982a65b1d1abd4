import pytest

from tests.webui.results_page import plain


@pytest.mark.parametrize(
    ("query", "said"),
    [
        ("max_price=cheap", "The highest price must be a number above 0 and up to 1,000,000,000."),
        ("stars=9", "The star class must be a number from 1 to 5."),
        ("sort=up", "The order must be match, nearest or price."),
        ("page=0", "The page number must be a whole number, 1 or more."),
        ("near=here", "The position in this address cannot be read."),
        ("q=" + "a" * 501, "The text can be up to 500 characters long."),
        ("want=bed&" * 41, "An address can hold up to 40 wishes."),
        ("want=" + "a" * 101, "The wish can be up to 100 characters long."),
    ],
    ids=lambda value: value[:20],
)
def test_a_wrong_address_is_refused_in_plain_words(client, query, said):
    assert said in plain(client.get(f"/?{query}").text)
