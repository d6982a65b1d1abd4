"""Which of a review's findings show that its writer cares about something."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from recommender.domain.reviews import Polarity
from recommender.storage.snapshot import Snapshot
from recommender.wishes.overlaps import aspects_behind
from recommender.wishes.own_words import wish_with_id
from recommender.wishes.review_reader import Judgement, ReadClause
from recommender.wishes.wish import Wish

QUIET = "quiet"
SURE = 0.5  # a hotel's score averages its mistakes away, and one review does not

Stance = Literal["praised", "complained", "missed"]


class Remark(NamedTuple):
    wish: Wish
    stance: Stance
    clause: ReadClause


def remarks_in(data: Snapshot, clause: ReadClause) -> list[Remark]:
    """One for each wish. "No kettle" asks for a kettle, and not for in-room extras as well."""
    sure = [said for said in clause.judgements if said.confidence >= SURE and said.polarity != Polarity.NEUTRAL]
    quiet = wish_with_id(data, QUIET)
    if quiet and any(said.aspect == quiet.id and said.polarity == Polarity.NEGATIVE for said in sure):
        return [Remark(quiet, "complained", clause)]  # a bar or a lift that it names is only where the noise came from
    needs = list(_on_needs(data, clause, sure))
    covered = {aspect for remark in needs for aspect in aspects_behind(data, remark.wish.id)}
    aspects = _on_aspects(data, clause, [said for said in sure if said.aspect not in covered])
    return list({remark.wish.id: remark for remark in (*aspects, *needs)}.values())


def _on_aspects(data: Snapshot, clause: ReadClause, judgements: list[Judgement]) -> Iterator[Remark]:
    for said in judgements:
        if said.aspect and (wish := wish_with_id(data, said.aspect)):
            yield Remark(wish, "praised" if said.polarity == Polarity.POSITIVE else "complained", clause)


def _on_needs(data: Snapshot, clause: ReadClause, judgements: list[Judgement]) -> Iterator[Remark]:
    """That a hotel had a thing is no wish for it. A poor pool asks for a better one, which is its aspect's job."""
    sides = {said.polarity for said in judgements}
    is_only_things = all(said.aspect is None for said in judgements)
    for said in clause.needs:
        if said.confidence < SURE or not (wish := wish_with_id(data, said.need)):
            continue
        if not said.has:
            yield Remark(wish, "missed", clause)
        elif sides == {Polarity.POSITIVE}:
            yield Remark(wish, "praised", clause)
        elif sides == {Polarity.NEGATIVE} and is_only_things:
            yield Remark(wish, "complained", clause)
