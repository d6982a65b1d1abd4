"""What an unfamiliar heading means, by the multilingual model: the likest meaning that its column's values allow."""

from collections import Counter
from collections.abc import Callable

from ingest.sources.judging.headings import MEANINGS, UNKNOWN, Guess, Heading, Meaning
from ingest.sources.judging.profiles import MOST, Kind, Profile, is_sentence
from ingest.sources.scores import parse_mark
from ingest.sources.values import parse_degrees
from recommender.domain.text import unaccented
from recommender.language.likeness import Examples

# Cosines after centring, with what the values add.
ALIKE = 0.3  # below it, a column has no meaning
SURE = 0.55  # enough for a job that the values also fit
NAMED = 0.9  # the heading is all but a translation
VALUES_TRIED = 6
VALUES_ALIKE = 0.45
VALUES_SAY = 0.3  # beside the heading's cosine; the model is far surer of values than of a word on its own
VALUES_OVERRULE = 0.5  # more, against a heading that is no translation: a made-up word has a cosine of up to 0.85

_SHORTEST_NAME = 5  # every word that the model does not know is near "lng" or "neg"
_SHORT_WORDS = ("date", "text", "name", "city", "room", "tags")
_WRITTEN = ("text", "liked", "disliked", "title")


def _examples(meaning: Meaning) -> list[str]:
    english = [name for name in meaning.names if len(name) >= _SHORTEST_NAME or name in _SHORT_WORDS]
    bare = [unaccented(name) for name in meaning.abroad if max(name) < "\u0250"]  # as a programmer spells a heading
    return list(dict.fromkeys(name.lower() for name in (*english, *meaning.abroad, *bare)))


NAMES = Examples({name: _examples(meaning) for name, meaning in MEANINGS.items()}, is_centred=True)
VALUES = Examples({name: meaning.values for name, meaning in MEANINGS.items()})
PRICES = Examples(
    {
        "night": ["price per night", "nightly rate", "daily price"],
        "stay": ["total price", "price of the whole stay"],
        "": ["price", "prices", "room price", "cost", "hotel price", "price in euros", "lowest price"],
    }
)


def _is_id(value: str) -> bool:
    return len(value) > 2 and value.isascii() and not set(value) & set(" .,") and any(map(str.isdigit, value))


_MUST_BE: dict[str, Callable[[str], object]] = {
    **dict.fromkeys(("lat", "lng"), lambda value: len(value) > 5 and parse_degrees(value, 180)),
    "score": lambda value: (mark := parse_mark(value)) and 0.5 <= mark.value <= 100,
    "stars": lambda value: (mark := parse_mark(value)) and mark.value <= 5,
    "scale": lambda value: value.removesuffix(".0") in ("5", "10", "100"),
    **dict.fromkeys(("id", "hotel_id", "other_id", "postcode"), _is_id),
}


def guess_meaning(heading: Heading, profile: Profile) -> Guess:
    possible = [name for name, meaning in MEANINGS.items() if profile.kind in meaning.holds]
    possible = [name for name in possible if name not in _MUST_BE or profile.share(_MUST_BE[name]) > MOST]
    by_values = _by_values(profile) if profile.kind in (Kind.WORDS, Kind.PROSE) else {}
    shown: dict[str, float] = {}
    if heading.phrase:
        likeness = NAMES.likeness(heading.phrase)
        by_values |= dict.fromkeys(_WRITTEN, by_values.get("text", 0) + by_values.get("title", 0))
        sureness = {name: likeness.get(name, 0) + VALUES_SAY * by_values.get(name, 0) for name in possible}
        if by_values and all(likeness.get(name, 0) < NAMED for name in possible):
            shown = _shown_by_values(profile, by_values)
            if profile.share(is_sentence) > MOST:
                sureness.pop("title", None)
            if profile.kind is Kind.WORDS and max(possible, key=lambda name: likeness.get(name, 0)) == "guest":
                shown["guest"] = max(shown.get("guest", 0), shown.get("title", 0))  # rare names pass for any words
    else:
        sureness = {name: by_values.get(name, 0) for name in possible}
    best = max(sureness, key=lambda name: sureness[name] + VALUES_OVERRULE * shown.get(name, 0), default="")
    return heading.as_owned(Guess(best, sureness[best])) if sureness.get(best, 0) >= ALIKE else UNKNOWN


def _shown_by_values(profile: Profile, by_values: dict[str, float]) -> dict[str, float]:
    """The meanings that values can show on their own. They do not tell a district from a town."""
    shown = {name: by_values.get(name, 0) for name in ("hotel", "party", "room", "reply")}
    if profile.variety > MOST:
        written = max(by_values["text"], profile.share(is_sentence) - by_values.get("description", 0))
        shown |= dict.fromkeys((*_WRITTEN, "translation"), written) | {"reply": max(written, shown["reply"])}
        shown["guest"] = by_values.get("guest", 0)
    return shown


def share_like(profile: Profile, *meanings: str) -> float:
    shares = _by_values(profile)
    return sum(shares.get(meaning, 0) for meaning in meanings)


def likeness_to(meaning: str, heading: Heading) -> float:
    return NAMES.likeness(heading.phrase)[meaning] if heading.phrase else 0


def price_basis(heading: Heading) -> str | None:
    """Whether a price is for one "night" or the whole "stay"."""
    return PRICES.nearest(heading.phrase) or None


def _by_values(profile: Profile) -> dict[str, float]:
    """For each meaning, the share of the values that are likest its examples."""
    tried = profile.some(VALUES_TRIED)
    votes = Counter(VALUES.nearest(value, VALUES_ALIKE) for value in tried)
    return {name: count / len(tried) for name, count in votes.items() if name}
