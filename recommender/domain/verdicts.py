"""What the evidence lets us say of a hotel. Every verdict on a page, in the API or in the terminal is made here.

Three rules run through them: silence says nothing, a pattern takes five guests, and a score is put into words only
where the count of guests points the same way.
"""

import math
from collections.abc import Callable, Mapping, Sequence
from statistics import fmean, median, variance
from typing import Literal, TypeVar

from recommender.domain.scores import THIN_MENTIONS, Score, Share

PATTERN = THIN_MENTIONS  # guests
REPEATED = 2  # guests, where the count is shown and no judgement is made of it
NOTABLE_SHARE = 0.02  # of a hotel's guests
FEW_REVIEWS = 15
HIGH, LOW = 0.6, 0.4  # standings
NOTICEABLE = 0.3  # points
WIDEST_TIE = 1  # point
NEARER_KM, CHEAPER = 0.3, 0.9  # a five-minute walk, and a share of the other price
UNUSUAL, DIFFERENT = 2, 1.5  # times the city's share, and times the other guests'
BEYOND_CHANCE = 3  # standard errors; a hotel's travellers are tested some 300 ways
CLEAR_LEAD, SURE_LEAD = 0.1, 2  # on the arcsine scale, as 8 in 100 leads 5; and in standard errors
DEFINING_SHARE = 0.1  # of a hotel's guests; with less, a laundry came to stand for a whole hotel
WARNINGS_SHOWN = 2
CHANGE_BY_CHANCE, SCORE_ERRORS = 0.001, 2.6  # a hotel's quarters are tested some 60 ways, and its mean score once
MOST_PEERS = 0.85

Verdict = Literal["ahead", "behind"]
Rival = TypeVar("Rival")


def standing(score: Score) -> float | None:
    """Of an aspect, where it may be told."""
    if score.standing is None or not _is_known(score):
        return None
    if score.usual and score.standing >= HIGH:
        agrees = score.praising.rate > score.usual.praise or score.complaining.rate < score.usual.complaints
    elif score.usual and score.standing <= LOW:
        agrees = score.praising.rate < score.usual.praise or score.complaining.rate > score.usual.complaints
    else:
        agrees = True
    return score.standing if agrees else None


def overall_standing(score: Score) -> float | None:
    return score.standing if score.reviews >= PATTERN else None


def is_well_liked(score: Score) -> bool:
    return _is_a_pattern(score.praising) and score.praise > 2 * score.complaints and not score.lacking


def is_criticised(score: Score) -> bool:
    return _is_a_pattern(score.complaining) and 2 * score.complaints > score.praise and not score.lacking


def is_complaint_typical(score: Score) -> bool:
    """Enough to quote one beside the score. The quietest hotel in town has had a guest who heard a drill."""
    is_unusual = not score.usual or score.complaining.rate > score.usual.complaints
    is_widespread = score.complaining.rate >= DEFINING_SHARE and score.complaints > score.praise
    return score.lacking or (is_criticised(score) and (is_unusual or is_widespread))


def is_well_above(match: float, margin: float, peers: Sequence[float]) -> bool:
    """Of a hotel's match among those of others: it beats most, and their median by more than its own uncertainty."""
    beaten = sum(match > peer for peer in peers)
    return beaten >= MOST_PEERS * len(peers) and match - median(peers) > max(margin, NOTICEABLE)


def strengths(scores: Mapping[str, Score]) -> list[str]:
    """Well liked, and high in a city that is large enough for standings. Best first."""
    liked = {aspect: score for aspect, score in scores.items() if is_well_liked(score)}
    strong = [aspect for aspect, score in liked.items() if score.standing is None or (standing(score) or 0) >= HIGH]
    return sorted(strong, key=lambda aspect: -(liked[aspect].standing or liked[aspect].score / 10))


def weak_points(scores: Mapping[str, Score]) -> list[str]:
    """Criticised more than is usual, and low in the city. Warnings come first, and then the lowest."""

    def order(aspect: str) -> tuple[bool, float, float]:
        score = scores[aspect]
        if score.watch_out:
            return False, score.praise - score.complaints, score.score
        return True, score.standing or 0, score.score

    return sorted((aspect for aspect, score in scores.items() if _is_weak(score)), key=order)


def warnings(scores: Mapping[str, Score]) -> list[str]:
    """The weak points that scoring found to be among the worst in the city."""
    return [aspect for aspect in weak_points(scores) if scores[aspect].watch_out][:WARNINGS_SHOWN]


def distinctions(scores: Mapping[str, Score]) -> dict[str, float]:
    """The strengths that set a hotel apart, since guests praise them clearly more than is usual. Each has its lead."""
    strong = {aspect: scores[aspect] for aspect in strengths(scores)}
    leads = {aspect: _lead(it.praising, it.usual.praise if it.usual else None) for aspect, it in strong.items()}
    return {aspect: lead for aspect, lead in leads.items() if lead}


def need_distinction(had: Share, praise: int, complaints: int, usual: float | None) -> float | None:
    """The same for a thing that the hotel has, such as a garden. Guests must like it as well as name it."""
    is_liked = _is_a_pattern(Share(praise, had.reviews)) and praise > 2 * complaints
    return _lead(had, usual) if is_liked and had.rate >= DEFINING_SHARE and stands_out(had, usual) else None


def is_ahead(one: Score, other: Score) -> bool:
    """On an aspect. Guests speak of it at both hotels, and more kindly at this one."""
    is_kinder = one.praising.rate - one.complaining.rate > other.praising.rate - other.complaining.rate
    return _is_known(one) and _is_known(other) and is_kinder and _scores_clearly_more(one, other)


def is_ahead_overall(one: Score, other: Score) -> bool:
    return min(one.reviews, other.reviews) >= PATTERN and _scores_clearly_more(one, other)


def verdict_among(score: Rival, rivals: Sequence[Rival], beats: Callable[[Rival, Rival], bool]) -> Verdict | None:
    """Ahead if it beats a rival and none beats it. Behind if it is only beaten."""
    wins, loses = any(beats(score, rival) for rival in rivals), any(beats(rival, score) for rival in rivals)
    if wins == loses:
        return None
    return "ahead" if wins else "behind"


def is_level(one: Score, other: Score) -> bool:
    """About the same: the gap is too small to notice, and there is evidence enough to rule out a wide one."""
    gap = abs(one.score - other.score)
    return gap <= NOTICEABLE and gap + math.hypot(one.margin, other.margin) <= WIDEST_TIE


def is_nearer(km: float | None, other_km: float | None, doubt_km: float) -> bool:
    return km is not None and other_km is not None and other_km - km >= NEARER_KM + doubt_km


def is_cheaper(price: float | None, other_price: float | None) -> bool:
    """Of two prices in one currency."""
    return price is not None and other_price is not None and price <= CHEAPER * other_price


def does_better(one: Score, weak: Score) -> bool:
    """Enough to be offered in place of a hotel that has this weak point."""
    is_good = one.praise >= PATTERN and one.praise > one.complaints and (one.standing is None or one.standing > LOW)
    return (
        is_good and one.reviews >= FEW_REVIEWS and one.complaining.rate < weak.complaining.rate and is_ahead(one, weak)
    )


def stands_out(said: Share, usual: float | None) -> bool:
    """Of a thing that guests name, such as a garden."""
    return _is_a_pattern(said) and said.rate >= UNUSUAL * (usual or 0)


def apartness(theirs: Share, others: Share) -> float | None:
    """How much more one type of traveller says something than the other guests, in standard errors, if they do."""
    if not _is_a_pattern(theirs) or others.reviews < FEW_REVIEWS or theirs.rate < DIFFERENT * others.rate:
        return None
    # On the arcsine scale a share's error does not depend on the share, so rare remarks are not flattered.
    gap = math.asin(math.sqrt(theirs.rate)) - math.asin(math.sqrt(others.rate))
    errors = 2 * gap / math.sqrt(1 / theirs.reviews + 1 / others.reviews)
    return errors if errors >= BEYOND_CHANCE else None


def change(now: Share, before: Share, same_season: Share | None = None) -> Literal[1, -1] | None:
    """1 if guests say something more often now, -1 if less. It must also differ from the same months a year ago."""
    direction: Literal[1, -1] = 1 if now.rate > before.rate else -1
    more, less = (now, before)[::direction]
    if min(now.reviews, before.reviews) < FEW_REVIEWS or not _is_a_pattern(more) or more.rate < DIFFERENT * less.rate:
        return None
    if same_season and same_season.reviews >= FEW_REVIEWS:
        more_of_the_season, less_of_the_season = (now, same_season)[::direction]
        if more_of_the_season.rate <= DIFFERENT * less_of_the_season.rate:
            return None
    return direction if _chance_of_so_many(more, less) < CHANGE_BY_CHANCE else None


def score_change(now: Sequence[float], before: Sequence[float]) -> float | None:
    """Of the mean guest score, where it is enough to notice and beyond chance."""
    if min(len(now), len(before)) < FEW_REVIEWS:
        return None
    gap = fmean(now) - fmean(before)
    error = math.sqrt(variance([*now, *before]) * (1 / len(now) + 1 / len(before)))
    return round(gap, 2) if abs(gap) > max(SCORE_ERRORS * error, NOTICEABLE) else None


def is_a_score_gap(points: float, margin: float) -> bool:
    """Whether the guests who complain of a thing may be said to score the hotel lower."""
    return points > max(margin, NOTICEABLE)


def _chance_of_so_many(more: Share, less: Share) -> float:
    """Fisher's exact test, one-sided. The arcsine test flatters a count of nought, which is common here."""
    said, reviews = more.guests + less.guests, more.reviews + less.reviews
    ways = (math.comb(more.reviews, k) * math.comb(less.reviews, said - k) for k in range(more.guests, said + 1))
    return sum(ways) / math.comb(reviews, said)


def _lead(said: Share, usual: float | None) -> float | None:
    """Cohen's h, if it is large enough to notice and beyond chance. Its standard error is 1 / sqrt(reviews)."""
    if said.reviews < FEW_REVIEWS:
        return None
    lead = 2 * (math.asin(math.sqrt(said.rate)) - math.asin(math.sqrt(usual or 0)))
    return lead if lead >= max(CLEAR_LEAD, SURE_LEAD / math.sqrt(said.reviews)) else None


def _is_known(score: Score) -> bool:
    return score.mentions >= PATTERN and not score.lacking


def _is_a_pattern(said: Share) -> bool:
    return said.guests >= PATTERN and said.rate >= NOTABLE_SHARE


def _is_weak(score: Score) -> bool:
    is_unusual = not score.usual or score.complaining.rate > score.usual.complaints
    return is_criticised(score) and is_unusual and (score.standing or 0) <= LOW


def _scores_clearly_more(one: Score, other: Score) -> bool:
    """By more than their uncertainty allows, and by enough to notice."""
    return one.score - other.score > max(math.hypot(one.margin, other.margin), NOTICEABLE)
