"""Normalising words and names, the same way at ingest and when serving."""

import re
import unicodedata
from functools import lru_cache

# A contraction is one word however it is spelled: "didn't", "didn t" or "did n't".
WORD = re.compile(r"([^\W_]+(?:(?<=[nN])(?:['’´` ]| ' )[tT]\b| n['’]t\b)?)")

_NOT_PLURAL = frozenset(
    """always perhaps towards sometimes besides upstairs downstairs paris tennis this does news series chaos
    premises thanks thames""".split()
)
_IRREGULAR = {"children": "child", "shelves": "shelf", "knives": "knife", "buses": "bus", "taxis": "taxi",
              "menus": "menu", "tvs": "tv", "movies": "movie", "cookies": "cookie", "smoothies": "smoothie",
              "goodies": "goodie", "freebies": "freebie", "tomatoes": "tomato", "potatoes": "potato",
              "mosquitoes": "mosquito", "headaches": "headache", "mice": "mouse"}  # fmt: skip

_SHOWN = {"wifi": "Wi-Fi", "wi fi": "Wi-Fi", "a c": "A/C", "ac": "A/C", "tv": "TV", "toiletry": "toiletries",
          "amenity": "amenities", "check in": "check-in", "check out": "check-out", "child": "children",
          "slipper": "slippers", "tea coffee": "tea and coffee", "clothe": "clothes", "stair": "stairs",
          "surrounding": "surroundings", "sight": "sights"}  # fmt: skip


def unaccented(text: str) -> str:
    """Lower-case text without accents."""
    if text.isascii():
        return text.lower()
    decomposed = unicodedata.normalize("NFKD", text.casefold())
    return "".join(letter for letter in decomposed if not unicodedata.combining(letter))


def fold(name: str) -> str:
    """A name reduced to plain words, for matching: "St. Paul's" gives "st pauls"."""
    return " ".join(re.findall(r"[^\W_]+", re.sub("['’]", "", unaccented(name))))


@lru_cache(maxsize=200_000)
def base_form(word: str) -> str:
    """A word in lower case and the singular, without accents or an apostrophe."""
    word = "".join(filter(str.isalnum, unaccented(word)))
    if word in _IRREGULAR:
        return _IRREGULAR[word]
    if len(word) < 4 or not word.endswith("s") or word.endswith(("ss", "us")) or word in _NOT_PLURAL:
        return word
    if word.endswith("ies") and len(word) > 4:
        return word[:-3] + "y"
    return word[:-2] if word.endswith(("sses", "shes", "ches", "xes")) else word[:-1]


def singular_and_plural(word: str) -> frozenset[str]:
    """Of a word in lower case and without accents: itself, and the spellings that have its base form."""
    if not (word.isascii() and word.isalpha()):
        return frozenset({word})
    base = base_form(word)
    spellings = base, f"{base}s", f"{base}es", f"{base[:-1]}ies", *_IRREGULAR
    return frozenset({word, *(spelling for spelling in spellings if base_form(spelling) == base)})


def words(text: str) -> list[str]:
    return [base_form(word) for word in WORD.findall(text)]


def shown_term(term: str) -> str:
    """A term as people write it."""
    return _SHOWN.get(term, term)


def term_of(phrase: str) -> str:
    """The form in which the vocabulary holds a word or phrase."""
    return " ".join(words(phrase))
