"""Putting back, for display, the apostrophes that some sites turn into spaces."""

import re

ENGLISH = "en"

_NEGATION = re.compile(
    r"\b((?:ai|are|ca|could|did|does|do|had|has|have|is|must|need|should|was|were|wo|would)n) (?=t\b(?![- ]shirt))",
    re.IGNORECASE,
)
_CONTRACTION = re.compile(
    r"""\b(
        (?:it|that|there|here|he|she|what|who|let|hotel|children|everyone|someone|king|earl|regent|paul)(?=[ ]s\b)
      | (?:i|we|you|they|would|could|should)(?=[ ]ve\b)
      | (?:i|we|you|they|he|she|it)(?=[ ](?:ll|d)\b)
      | (?:we|you|they)(?=[ ]re\b(?!-|[ ]\w+ed\b))  # not "we re booked"
      | i(?=[ ]m\b)
      | o(?=[ ]clock\b)
    )[ ]""",
    re.IGNORECASE | re.VERBOSE,
)


def with_apostrophes(text: str, language: str | None) -> str:
    """Of the same length, so that offsets still fit. "Didn t" is English even where no language was stored."""
    if language in (ENGLISH, None):
        text = _NEGATION.sub(r"\1'", text)
    return _CONTRACTION.sub(r"\1'", text) if language == ENGLISH else text
