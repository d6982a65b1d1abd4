"""Stage 7: say which aspects a clause is about."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ingest.reading.rules.lexicon import Hit, Kind, Lexicon
from ingest.reading.rules.split import Clause

ROOM = "room"
HINT_WORDS = 9  # a longer clause is probably about something that we have no word for

IMPLIED, BESIDE_VERDICT, IN_PASSING, SETTING, VENUE = 0.4, 0.6, 0.75, 0.95, 0.99

_NOUNS = (Kind.NOUN, Kind.THING)
_WEAK = (Kind.HINT, Kind.THING)
_PLAIN = (Kind.NOUN, Kind.CUE)
_FREEBIES = ("free", "complimentary")
_ROOMS = frozenset({ROOM, "bedroom", "suite", "apartment"})
_PLACE_PREPOSITIONS = frozenset("in into inside at from to on near outside behind above below by under".split())
_BAD_LOCATIONS = frozenset(
    """location area neighbourhood neighborhood surrounding far further remote isolated nowhere way long inconvenient
    unsafe dodgy sketchy seedy dangerous rough hard difficult""".split()
)
_ONLY_A_VERDICT = re.compile(r"S?[VXRD&]*w?[RX]*A[AR&]*(?:w|Pw)?")
_ADJECTIVES = re.compile("[A&R]*")
_VERDICT_NEXT = re.compile("[Nw]?[VRA]")
_VERDICT_JUST_BEFORE = re.compile("A[Nw]?$")
_VERDICTS_BEFORE = re.compile("A[AR&]*D?w?$")
_VERDICTS_AFTER = re.compile("(?:&D?N|S[Vw]{1,2}P?|w)?(?:V[VXD]*(?:[AR&]|w(?=[A&R]))*|[RX]*A[AR&]*)")
_LISTED = re.compile("N&?D?N")


class Mention(NamedTuple):
    aspect: str | None  # None for a thing, such as a cot, that belongs to no aspect
    term: str
    needs: float  # how certain the clause's verdict must be, to be taken as a verdict on this
    can_be_blamed: bool  # otherwise it is only where the trouble happened
    is_plain: bool  # the clause is plainly about the aspect, so it can be quoted for it


def tag(clauses: Sequence[Clause], lexicon: Lexicon, is_prose: bool) -> list[list[Mention]]:
    """The mentions in each clause of one text. A liked or disliked box is not prose: all that it names is judged."""
    tagged: list[list[Mention]] = []
    subject = None
    for clause in clauses:
        hits = lexicon.find(clause.words)
        noun = next((hit for hit in hits if hit.kind in _NOUNS), None) if len(clauses) > 1 else None
        if noun or not clause.continues:
            subject = noun
        elif subject and _ONLY_A_VERDICT.fullmatch(clause.roles) and all(hit.kind != Kind.CUE for hit in hits):
            # "The room was clean but small": the second clause borrows its subject.
            hits = [subject._replace(start=0, end=0), *hits]
        tagged.append(_settle(hits, clause, is_prose) if hits else [])
    return tagged


def _settle(hits: list[Hit], clause: Clause, is_prose: bool) -> list[Mention]:
    if not is_prose and len(hits) == 1 and hits[0].kind in _PLAIN:  # by far the commonest case
        return [Mention(hits[0].aspect, hits[0].term, 0, True, hits[0].term not in _FREEBIES)]
    absorbed = {aspect for hit in hits if hit.absorbs and _leads_on(hit, clause) for aspect in hit.absorbs}
    kept: list[Hit] = []
    weak: list[Hit] = []
    for hit in hits:
        if hit.kind == Kind.CUE or (hit.kind == Kind.ROOM_CUE and _describes_room(hit, hits, clause)):
            kept.append(hit)
        elif hit.kind == Kind.ROOM_CUE or (hit.aspect in absorbed and not _is_subject(hit, clause)):
            continue
        elif hit.kind == Kind.NOUN:
            if not _is_scenery(hit, clause, kept):
                kept.append(hit)
        elif hit.aspect and _is_subject(hit, clause):
            kept.append(hit)
        elif hit.aspect and (not is_prose or len(clause.words) <= HINT_WORDS):
            weak.append(hit)
    if weak and all(hit.term in _ROOMS for hit in kept):
        kept.append(weak[0])
    if len(hits) > 1 or is_prose:
        kept = [hit for hit in kept if hit.aspect != ROOM or _room_has_own_verdict(hit, kept, clause, is_prose)]
    # A thing that has no say on the aspect can still be wished for by name.
    kept += [hit._replace(aspect=None) for hit in hits if hit.kind == Kind.THING and hit not in kept]
    mentions: dict[str, Mention] = {}
    for hit in kept:
        is_plain = hit.kind not in _WEAK and hit.term not in _FREEBIES
        needs, can_be_blamed = (_needed_confidence(hit, clause), _can_be_blamed(hit, clause)) if is_prose else (0, True)
        mentions[hit.term] = Mention(hit.aspect, hit.term, needs, can_be_blamed, is_plain)
    return list(mentions.values())


def _needed_confidence(hit: Hit, clause: Clause) -> float:
    """Prose names many things in passing, and most of all places: a story of bad service is set in the bar."""
    if hit.kind in (Kind.CUE, Kind.ROOM_CUE):
        return IMPLIED
    if _VERDICT_NEXT.match(clause.roles, hit.end) or _VERDICT_JUST_BEFORE.search(clause.roles, 0, hit.start):
        return BESIDE_VERDICT
    if hit.aspect == "dining":
        return VENUE
    return SETTING if hit.aspect == "location" or hit.kind != Kind.NOUN else IN_PASSING


def _can_be_blamed(hit: Hit, clause: Clause) -> bool:
    """Things go wrong at dinner and near the beach through no fault of either."""
    just_before = clause.roles[max(hit.start - 2, 0) : hit.start]
    if hit.aspect == "location":
        return "X" in just_before or not _BAD_LOCATIONS.isdisjoint(clause.words)
    if hit.aspect in ("dining", "breakfast"):
        return len(clause.words) <= HINT_WORDS or hit.start <= 2 or "A" in just_before
    return True


def _leads_on(hit: Hit, clause: Clause) -> bool:
    """As in "bars nearby", "close to bars" and "view of the tower", but not "good view and location"."""
    return hit.kind != Kind.NOUN or clause.roles[hit.end : hit.end + 1] == "P"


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
    roles, others = clause.roles, [hit for hit in kept if hit.aspect != ROOM]
    before, after = _VERDICTS_BEFORE.search(roles, 0, room.start), _VERDICTS_AFTER.match(roles, room.end)
    if not others:
        return not is_prose or room.term not in _ROOMS or room.start <= 2 or bool(before or after)
    if _is_place(room, clause):
        return False
    spent = {i for hit in others if hit.kind in (Kind.CUE, Kind.ROOM_CUE) for i in range(hit.start, hit.end)}
    beside = [i for found in (before, after) if found for i in range(*found.span()) if roles[i] == "A"]
    if beside:
        return any(i not in spent and clause.words[i] != "far" for i in beside)
    is_listed = _LISTED.search(roles, max(room.start - 3, 0), room.end + 3)
    return not spent and (bool(is_listed) or room.term not in _ROOMS or others[0].kind == Kind.HINT)
