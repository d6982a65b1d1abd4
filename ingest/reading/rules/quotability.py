"""How good a quote a clause makes."""

import re
from functools import lru_cache

from ingest.reading.rules.split import Clause

_ENDS_ABRUPTLY = "DPVXRS&"
_STARTS_ABRUPTLY = frozenset("which so because as or that also when it they this he she especially".split())
_FOCUS = 1, 1, 0.85, 0.72, 0.6  # by the number of aspects
_HAS_TOPIC_AND_VERDICT = re.compile("N.*[AX]|[AX].*N")


def quotability(text: str, clause: Clause, topics: int, confidence: float, english: frozenset[str]) -> int:
    """0 to 100. The best quote is certain, whole, about one thing, well spelt, and long enough to give a detail."""
    start, end, words, roles, continues = clause
    worth = confidence * confidence * _shape_worth(roles) * _FOCUS[min(topics, 4)] * (0.85 if continues else 1)
    if words[0] in _STARTS_ABRUPTLY:
        worth *= 0.6
    if not english.issuperset(words) or text[start:end].isupper():
        worth *= 0.6
    return round(100 * worth)


@lru_cache(maxsize=100_000)
def _shape_worth(roles: str) -> float:
    worth = min(1.0, (len(roles) + 1) / 11, 16 / len(roles)) * 0.9 ** roles.count("S", 1)
    if not _HAS_TOPIC_AND_VERDICT.search(roles):
        worth *= 0.8
    return worth * (0.6 if roles[-1] in _ENDS_ABRUPTLY or roles[0] == "P" else 1)
