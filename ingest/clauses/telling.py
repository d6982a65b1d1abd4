"""How good a quote a clause makes."""

import re
from collections.abc import Sequence, Set

from ingest.aspects.tagging import Mention
from ingest.clauses.split import Clause

_ENDS_ABRUPTLY = "DPVXRS&"
_STARTS_ABRUPTLY = frozenset(["which", "so", "because", "as", "or", "that", "also", "when", "it", "they", "this", "he", "she", "especially"])
_HAS_TOPIC_AND_VERDICT = re.compile("N.*[AX]|[AX].*N")


def telling(text: str, clause: Clause, mentions: Sequence[Mention], confidence: float, english: Set[str]) -> int:
    """0 to 100. The best quote is certain, whole, about one thing, well spelt, and long enough to give a detail."""
    length, roles = len(clause.words), clause.roles
    topics = len({mention.aspect for mention in mentions} - {None})
    worth = confidence**2 * min(1.0, (length + 1) / 11, 16 / length) * 0.85 ** max(topics - 1, 0)
    if not _HAS_TOPIC_AND_VERDICT.search(roles):
        worth *= 0.8
    if clause.continues:
        worth *= 0.85
    if roles[-1] in _ENDS_ABRUPTLY or clause.words[0] in _STARTS_ABRUPTLY or roles[0] == "P":
        worth *= 0.6
    if not english >= set(clause.words) or text[clause.start : clause.end].isupper():
        worth *= 0.6
    return round(100 * worth * 0.9 ** roles.count("S", 1))
