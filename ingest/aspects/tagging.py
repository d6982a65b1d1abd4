"""Stage 7: say which aspects a clause is about."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ingest.aspects.lexicon import Hit, Kind, Lexicon
from ingest.clauses.split import Clause

ROOM = "room"
HINT_WORDS = 12  # a longer clause is probably about something that we have no word for

_NOUNS = (Kind.NOUN, Kind.THING)
_ROOMS = frozenset({ROOM, "bedroom", "suite", "apartment"})
_PLACE_PREPOSITIONS = frozenset(["in", "into", "inside", "at", "from", "to", "on", "near", "outside", "behind", "above", "below", "by", "under"])
_ONLY_A_VERDICT = re.compile(r"S?[VXRD&]*w?[RX]*A[AR&]*(?:w|Pw)?")
_ADJECTIVES = re.compile("[A&R]*")
_VERDICT_NEXT = re.compile("[Nw]?[VRA]")
_VERDICT_JUST_BEFORE = re.compile("A[Nw]?$")
_ROOM_VERDICT_BEFORE = re.compile(r"(?:^D?w{0,2}|A[AR&DNw]{0,2})$")
_ROOM_VERDICT_AFTER = re.compile(r"(?:&D?N|S[Vw]{1,2}P?|w)?[VRA]")


class Mention(NamedTuple):
    aspect: str | None  # None for a thing, such as a cot, that belongs to no aspect
    term: str
    direct: bool  # a verdict word stands right beside it, or it is one itself


def tag(clauses: Sequence[Clause], lexicon: Lexicon, is_prose: bool) -> list[list[Mention]]:
    """The mentions in each clause of one text. A liked or disliked box is not prose: all that it names is judged."""
    tagged: list[list[Mention]] = []
    subject = None
    for clause in clauses:
        hits = lexicon.find(clause.words)
        noun = next((hit for hit in hits if hit.kind in _NOUNS), None)
        if noun or not clause.continues:
            subject = noun
        elif subject and _ONLY_A_VERDICT.fullmatch(clause.roles) and all(hit.kind is not Kind.CUE for hit in hits):
            # "The room was clean but small": the second clause borrows its subject.
            hits = [subject._replace(start=0, end=0), *hits]
        tagged.append(_settle(hits, clause, is_prose) if hits else [])
    return tagged


def _settle(hits: list[Hit], clause: Clause, is_prose: bool) -> list[Mention]:
    absorbed = {aspect for hit in hits if hit.absorbs and _leads_on(hit, clause) for aspect in hit.absorbs}
    kept: list[Hit] = []
    weak: list[Hit] = []
    for hit in hits:
        if hit.kind is Kind.CUE or (hit.kind is Kind.ROOM_CUE and _describes_room(hit, hits, clause)):
            kept.append(hit)
        elif hit.kind is Kind.ROOM_CUE or (hit.aspect in absorbed and not _is_subject(hit, clause)):
            continue
        elif hit.kind is Kind.NOUN:
            if not _is_scenery(hit, clause, kept):
                kept.append(hit)
        elif hit.aspect and (not is_prose or len(clause.words) <= HINT_WORDS):
            weak.append(hit)
    if weak and all(hit.term in _ROOMS for hit in kept):
        kept.append(weak[0])
    if len(hits) > 1 or is_prose:
        kept = [hit for hit in kept if hit.term not in _ROOMS or _room_has_own_verdict(hit, kept, clause, is_prose)]
    # A thing that has no say on the aspect can still be wished for by name.
    kept += [hit._replace(aspect=None) for hit in hits if hit.kind is Kind.THING and hit not in kept]
    return list(
        {hit.term: Mention(hit.aspect, hit.term, not is_prose or _is_direct(hit, clause)) for hit in kept}.values()
    )


def _is_direct(hit: Hit, clause: Clause) -> bool:
    if hit.kind in (Kind.CUE, Kind.ROOM_CUE):
        return True
    return bool(_VERDICT_NEXT.match(clause.roles, hit.end) or _VERDICT_JUST_BEFORE.search(clause.roles, 0, hit.start))


def _leads_on(hit: Hit, clause: Clause) -> bool:
    """As in "bars nearby", "close to bars" and "view of the tower", but not "good view and location"."""
    return hit.kind is not Kind.NOUN or clause.roles[hit.end : hit.end + 1] == "P"


def _is_subject(hit: Hit, clause: Clause) -> bool:
    return hit.start <= 1 and clause.roles[hit.end : hit.end + 1] == "V"


def _is_place(hit: Hit, clause: Clause) -> bool:
    """As the room is in "no wifi in the room"."""
    before = hit.start - 1
    while before > 0 and (clause.roles[before] == "D" or clause.words[before] == "hotel"):
        before -= 1
    return before >= 0 and clause.words[before] in _PLACE_PREPOSITIONS


def _is_scenery(hit: Hit, clause: Clause, earlier: list[Hit]) -> bool:
    return any(other.aspect != hit.aspect for other in earlier) and _is_place(hit, clause)


def _describes_room(cue: Hit, hits: list[Hit], clause: Clause) -> bool:
    """Whether "small" or "cold" is said of the room, and not of the pool or the eggs."""
    nouns = [hit for hit in hits if hit.kind in _NOUNS]
    roles = clause.roles
    adjectives = _ADJECTIVES.match(roles, cue.end)
    after = adjectives.end() if adjectives else cue.end
    is_predicate = roles[cue.start - 1 : cue.start] in ("V", "R") and roles[after : after + 1] != "N"
    if roles[after : after + 1] in ("N", "w") and roles[after - 1] != "&" and not is_predicate:
        return any(hit.term in _ROOMS and after <= hit.start <= after + 1 for hit in nouns)
    earlier = [hit for hit in nouns if hit.end <= cue.start]
    subjects = [hit for hit in earlier if not _is_place(hit, clause)] or earlier or nouns
    return subjects[-1].term in _ROOMS if subjects else bool(_ONLY_A_VERDICT.fullmatch(roles))


def _room_has_own_verdict(room: Hit, kept: list[Hit], clause: Clause, is_prose: bool) -> bool:
    """A clean room is about cleanliness alone; a clean, lovely room is about the room too."""
    others = [hit for hit in kept if hit.aspect != room.aspect]
    if not others and not is_prose:
        return True
    if others and _is_place(room, clause):
        return False
    roles = clause.roles
    if not _ROOM_VERDICT_BEFORE.search(roles, 0, room.start) and not _ROOM_VERDICT_AFTER.match(roles, room.end):
        return bool(others) and roles[room.start - 1 : room.start] in ("&", "N")
    spent = {i for hit in others if hit.kind in (Kind.CUE, Kind.ROOM_CUE) for i in range(hit.start, hit.end)}
    return not spent or any(role == "A" and i not in spent for i, role in enumerate(roles))
