"""Which of a review's findings show that its writer cares about something."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

from recommender.domain.reviews import Polarity
from recommender.storage.snapshot import Snapshot
from recommender.wishes.overlaps import aspects_behind
from recommender.wishes.own_words import wish_with_id
from recommender.wishes.review_reader import Judgement, NeedMention, ReadClause
from recommender.wishes.wish import Wish

QUIET, BAR = "quiet", "bar"
SURE = 0.5  # a hotel's score averages its mistakes away, and one review does not

Stance = Literal["praised", "complained", "missed"]


class Remark(NamedTuple):
    wish: Wish
    stance: Stance
    clause: ReadClause


def remarks_in(data: Snapshot, found: Sequence[ReadClause]) -> Iterator[Remark]:
    """A complaint of noise asks for quiet, and not for the bar or the lift that the noise came from.

    The reader sees one sentence at a time, so it cannot tell that "They put us above the bar" begins such a complaint.
    """
    clauses, quiet = list(map(_surely, found)), wish_with_id(data, QUIET)
    noisy = [clause for clause in clauses if quiet and _complains_of(clause, quiet.id)]
    for clause in clauses:
        if quiet and clause in noisy:
            yield Remark(quiet, "complained", clause)
        elif not (noisy and any(said.need == BAR and said.has for said in clause.needs)):
            yield from _in_clause(data, clause, may_blame_things=not noisy)


def _surely(clause: ReadClause) -> ReadClause:
    judged = [said for said in clause.judgements if said.confidence >= SURE and said.polarity != Polarity.NEUTRAL]
    return replace(clause, judgements=judged, needs=[said for said in clause.needs if said.confidence >= SURE])


def _complains_of(clause: ReadClause, aspect: str) -> bool:
    return any(said.aspect == aspect and said.polarity == Polarity.NEGATIVE for said in clause.judgements)


def _in_clause(data: Snapshot, clause: ReadClause, may_blame_things: bool) -> list[Remark]:
    """Each thing once. "No kettle" asks for a kettle alone, and "a great bar and restaurant" for their aspect alone."""
    needs = [
        Remark(wish, stance, clause)
        for said in clause.needs
        if (wish := wish_with_id(data, said.need)) and (stance := _stance(data, said, clause.judgements))
        if stance != "complained" or may_blame_things
    ]
    praised = Counter(aspect for it in needs if it.stance == "praised" for aspect in aspects_behind(data, it.wish.id))
    needs = [it for it in needs if all(praised[aspect] < 2 for aspect in aspects_behind(data, it.wish.id))]
    covered = {aspect for remark in needs for aspect in aspects_behind(data, remark.wish.id)}
    aspects = [
        Remark(wish, "praised" if said.polarity == Polarity.POSITIVE else "complained", clause)
        for said in clause.judgements
        if said.aspect and said.aspect not in covered and (wish := wish_with_id(data, said.aspect))
    ]
    return list({remark.wish.id: remark for remark in (*aspects, *needs)}.values())


def _stance(data: Snapshot, mention: NeedMention, judgements: Sequence[Judgement]) -> Stance | None:
    """That a hotel had a thing is no wish for it. A poor pool asks for a better one, which is its aspect's job."""
    if not mention.has:
        return "missed"
    behind = aspects_behind(data, mention.need)
    sides = {said.polarity for said in judgements if said.aspect in behind or not behind}
    if sides == {Polarity.POSITIVE}:
        return "praised"
    is_about_it_alone = not behind and all(said.aspect is None for said in judgements)
    return "complained" if sides == {Polarity.NEGATIVE} and is_about_it_alone else None
