"""Which language a text is in."""

from collections.abc import Sequence
from functools import cache

from py3langid.langid import MODEL_FILE, LanguageIdentifier


def language_of(texts: Sequence[str]) -> str:
    """The code of the language that most of the texts are in."""
    excerpts = " ".join(text[:200] for text in texts[:: len(texts) // 50 + 1])
    code, _certainty = language_identifier().classify(excerpts.lower())
    return str(code)


@cache
def language_identifier() -> LanguageIdentifier:
    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
