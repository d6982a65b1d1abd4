"""A second check on what the reader took for a report, since a false alert is unfair to a real business.

The reader finds the topic well, but not whether a guest denies it, fears it, or means it as a figure of speech. These
words were chosen by reading the alerts of the Booking.com reviews. They lose true reports too, which is the lesser harm.
"""

import re
from typing import NamedTuple

from recommender.domain.text import fold

SURE_IN_ENGLISH, SURE_ELSEWHERE = 60, 90  # per cent; in another language the words cannot be checked


class _Wording(NamedTuple):
    names: re.Pattern[str]  # a report says one of these
    unless: re.Pattern[str]  # and none of these


def _any_of(*phrases: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{'|'.join(phrases)})\b")


def _wording(names: str, *unless: str) -> _Wording:
    denied = rf"(?:no|not|never|nothing|without|\w+n ?t (?:see|find|have|notice)|free of) (?:\w+ )?(?:\w+ )?(?:{names})"
    return _Wording(_any_of(names), _any_of(denied, _HEARSAY, *unless))


_HEARSAY = r"reviews?|reviewers?|(?:an)?other hotels?|(?:sister|previous|last) hotel|fellow guest"
_DOUBT = r"not sure|maybe|possibl[ey]|potential|perhaps|might|think|suspect\w*|hope|afraid|fear|worried|risk|in case"
_VALUABLES = r"money|cash|euros?|eur|pounds|wallet|purse|jewel\w+|necklace|bracelet|ring|watch|phone|ipad|laptop"
_GONE = r"(?:went|gone|go) missing|missing from|disappeared"

_WORDING = {
    "bed-bugs": _wording(r"bed ?bugs?", _DOUBT, r"bugs? or|or bed ?bugs?"),
    "theft": _wording(
        rf"stole|stolen|robbed|theft|(?:{_VALUABLES}) .*(?:{_GONE})",
        r"(?:could|would|might|can|may) (?:\w+ ){0,3}(?:stolen|robbed)|almost|nearly|if|in case|afraid|fear",
        r"(?:feel|felt|feeling|like) (?:\w+ ){0,4}(?:robbed|stolen)|i stole|someone who|accus\w+",
        r"charg\w+|deposit|overpriced|price|bank account|credit card|booking|refund|hotel stole",  # a quarrel over a bill
        r"train|bus|metro|tube|subway|tram|station|street|airport|city|car|pickpocket\w*",  # not in the hotel
    ),
    "pests": _wording(
        r"mouse|mice|rats?|rodents?|cock ?roach\w*|roach\w*|ants?|fleas?|silver ?fish|insects?|(?<!bed )bugs?", _DOUBT
    ),
    "mould": _wording(r"mou?ld|mou?ldy|mildew|fungus", r"bread|fruit|cheese|food|strawberr\w+|cake|jam|yog\w+|orange"),
    "building-works": _wording(
        r"construction|renovat\w+|refurb\w+|works?|workers|workmen|builders?|drill\w*|scaffold\w*|hammer\w*|building site",
        r"needs?|needed|needing|could do|should|due for|overdue|newly|recently|(?:not|t) work",
    ),
}


def is_plain_report(alert: str, clause: str, confidence: int, language: str | None) -> bool:
    if language not in (None, "en"):
        return confidence >= SURE_ELSEWHERE
    wording, said = _WORDING[alert], fold(clause)
    return confidence >= SURE_IN_ENGLISH and bool(wording.names.search(said)) and not wording.unless.search(said)
