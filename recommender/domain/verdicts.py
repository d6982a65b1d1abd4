"""What the evidence lets us say of a hotel: better than another, strong at something, weak at something."""

import math
from collections.abc import Mapping, Sequence
from typing import Literal

from recommender.domain.scores import THIN_MENTIONS, Score

FEW_REVIEWS = 15
NOTICEABLE = 0.3
WARNINGS_SHOWN = 2
SEVERAL_COMPLAINTS = 3

Verdict = Literal["ahead", "behind"]


def clearly_better(one: Score, other: Score) -> bool:
    """By more than their uncertainty allows, and by enough to notice."""
    return one.score - other.score > max(math.hypot(one.margin, other.margin), NOTICEABLE)


def verdict_among(score: Score, rivals: Sequence[Score]) -> Verdict | None:
    """Ahead if it clearly beats a rival and none clearly beats it. Behind if it is only beaten."""
    wins = not score.lacking and any(clearly_better(score, rival) for rival in rivals)
    loses = any(clearly_better(rival, score) and not rival.lacking for rival in rivals)
    if wins == loses:
        return None
    return "ahead" if wins else "behind"


def strengths(scores: Mapping[str, Score]) -> list[str]:
    """The aspects with over twice as much praise as complaints: best first, and those that few praised last."""

    def order(aspect: str) -> tuple[bool, float]:
        score = scores[aspect]
        return score.praise < THIN_MENTIONS, -(score.standing or score.score / 10)

    praised = [aspect for aspect, score in scores.items() if score.praise > 2 * score.complaints and not score.lacking]
    return sorted(praised, key=order)


def warnings(scores: Mapping[str, Score]) -> list[str]:
    """The aspects to watch out for, worst first."""
    flagged = [aspect for aspect, score in scores.items() if score.watch_out]
    return sorted(flagged, key=lambda aspect: scores[aspect].praise - scores[aspect].complaints)[:WARNINGS_SHOWN]


def weak_point(scores: Mapping[str, Score]) -> str | None:
    """A warning if there is one, else the lowest standing among the things that several guests complained of."""
    criticised = [aspect for aspect, score in scores.items() if _is_criticised(score)]
    lowest = min(criticised, key=lambda aspect: (scores[aspect].standing or 0, scores[aspect].score), default=None)
    return next(iter(warnings(scores)), lowest)


def _is_criticised(score: Score) -> bool:
    has_complaints = score.complaints >= SEVERAL_COMPLAINTS and 2 * score.complaints > score.praise
    return has_complaints and not score.lacking and (score.standing or 0) < 0.5
