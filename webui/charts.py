"""The geometry of the trend chart. The template draws it as SVG."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

WIDTH, HEIGHT = 360, 170
LEFT, RIGHT, TOP, BOTTOM = 38, 22, 12, 26
MIN_REVIEWS = 3  # a quarter with fewer would be noise
THIN_REVIEWS = 10


def trend_chart(quarters: Sequence[Mapping[str, Any]], aspect: str | None) -> dict[str, Any] | None:
    """The mean guest score by quarter, or the share of an aspect's mentions that were praise."""
    has_scores = any(quarter["guest_score"] for quarter in quarters)
    by_score = aspect is None and has_scores
    measured = [(i, *_measure(quarter, aspect, by_score)) for i, quarter in enumerate(quarters)]
    known = [(i, value, count) for i, value, count in measured if value is not None and count >= MIN_REVIEWS]
    if len(known) < 2:
        return None
    low, high = (min(math.floor(min(value for _, value, _ in known)), 7), 10) if by_score else (0, 100)

    def x(i: int) -> float:
        return round(LEFT + 8 + (WIDTH - LEFT - RIGHT - 8) * i / (len(quarters) - 1), 1)

    def y(value: float) -> float:
        return round(TOP + (HEIGHT - TOP - BOTTOM) * (high - value) / (high - low), 1)

    def shown(value: float) -> str:
        return f"{value:.1f}" if by_score else f"{value:.0f}%"

    return {
        "by_score": by_score,
        "box": {"width": WIDTH, "height": HEIGHT, "left": LEFT},
        "points": [
            {"x": x(i), "y": y(value), "thin": count < THIN_REVIEWS, "start": quarters[i]["start"]}
            | {"value": shown(value), "count": count}
            for i, value, count in known
        ],
        "levels": [{"y": y(value), "label": shown(value)} for value in (low, (low + high) / 2, high)],
        "dates": [{"x": x(i), "start": quarters[i]["start"]} for i in range(0, len(quarters), -(-len(quarters) // 3))],
    }


def _measure(quarter: Mapping[str, Any], aspect: str | None, by_score: bool) -> tuple[float | None, int]:
    if by_score:
        return quarter["guest_score"], quarter["reviews"]
    said = [counts for name, counts in quarter["aspects"].items() if aspect in (None, name)]
    praise, complaints = (sum(counts[side] for counts in said) for side in ("praise", "complaints"))
    return 100 * praise / (praise + complaints) if praise + complaints else None, praise + complaints
