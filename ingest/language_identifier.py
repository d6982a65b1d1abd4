"""Which language a text is in."""

from collections.abc import Sequence
from functools import cache

from py3langid.langid import MODEL_FILE, LanguageIdentifier

ENGLISH = "en"

# They are too near a wider language to be told from it in a few words, and are read as that.
_DIALECTS = frozenset("an ary arz bs ext gcf gcr hbo grc lb lij ltg nn pcm vec wa wuu yue zxx".split())
_ENOUGH_CHARACTERS = 500


def language_odds(text: str) -> dict[str, float]:
    return dict(_identifier().rank(text[:_ENOUGH_CHARACTERS].lower()))


def language_of(texts: Sequence[str]) -> str:
    """The code of the language that most of the texts are in."""
    excerpts = " ".join(text[:200] for text in texts[:: len(texts) // 50 + 1])
    code, _certainty = _identifier().classify(excerpts.lower())
    return str(code)


@cache
def _identifier() -> LanguageIdentifier:
    identifier = LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
    identifier.set_languages(sorted(set(identifier.nb_classes) - _DIALECTS))
    return identifier
