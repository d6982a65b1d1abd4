"""Wishes in words, read with the vocabulary that ingest stored."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from difflib import get_close_matches
from typing import Any, NamedTuple

from sqlalchemy import select

from recommender.directory.hotels import all_aspects
from recommender.domain.errors import UserError
from recommender.domain.text import WORD, base_form, shown_term, term_of, words
from recommender.storage.snapshot import Snapshot, remembered
from recommender.storage.tables import terms
from recommender.wishes.wish import IMPORTANCE, Wish

MAX_CHARACTERS = 500
LONGEST_TERM = 4

_PARTS = re.compile(
    r"[,.;!?\n]|\b(?:but|though|however)\b|\b(?=(?:do ?n['’ ]?t|do not|no need|ideally|preferably|must have)\b)", re.I
)
_INDIFFERENT = re.compile(
    r"\b(?:(?:dont|not|doesnt|wont|never) (?:really |much |at all |be )?"
    r"(?:care|need|mind|matter|use|interested|bothered|fussed|important|needed|necessary|required)"
    r"|no (?:need|interest)|unimportant|irrelevant|regardless|forget|skip|no \w+ (?:needed|necessary|required))\b"
)
_REFUSES = re.compile(r"\b(?:no|without|dont want|not want)(?: an?| the| any)?$")
_MUST = re.compile(r"\b(?:must|essential|has to|have to|vital|crucial|required|dealbreaker|cant do without)\b")
_NICE = re.compile(
    r"\b(?:ideally|preferably|maybe|perhaps|bonus|if possible|(?:be|is) (?:nice|good|a plus)|nice to have)\b"
)
_STRESS = frozenset({"very", "really", "super", "extremely", "especially", "absolutely"})
_PRAISE = frozenset(words("good great nice lovely excellent decent beautiful amazing best fantastic proper perfect"))
_FILLERS = """
    a an the and or with without for of to in on at by from i im id we wed me us my our it its is are be am was that
    this there some somewhere something any no not too so as s d m ll t want wanted like love need needs looking look
    would should could can will please prefer have has having get find give hotel place stay night about care dont
    doesnt do does mind matter matters much all most more important must essential vital crucial required ideally
    preferably maybe perhaps bonus if possible plus also really interested bothered fussed use needed necessary
    unimportant irrelevant regardless forget skip wont never interest cant hate avoid fast strong reliable working well
    lots plenty easy high quality included where which who dealbreaker
"""
_PLAIN_WORDS = _STRESS | _PRAISE | frozenset(words(_FILLERS))
# What travellers ask for in words that guests do not use in reviews.
_REQUESTS = {"light sleeper": "quiet", "cool": "climate", "centre": "location", "center": "location"}


class _Term(NamedTuple):
    term: str
    aspect: str | None
    origin: str
    synonym_of: str
    specific: bool
    mentions: int


@dataclass
class WishReading:
    wishes: dict[str, Wish] = field(default_factory=dict)
    ignored: list[str] = field(default_factory=list)  # labels of what the traveller does not care about
    not_understood: list[str] = field(default_factory=list)

    def as_json(self) -> dict[str, Any]:
        understood = [wish.as_json() for wish in self.wishes.values()]
        return {"understood": understood, "ignored": self.ignored, "not_understood": self.not_understood}


def read_wishes(data: Snapshot, text: str) -> WishReading:
    if len(text) > MAX_CHARACTERS:
        raise UserError(f"A wish in words can be up to {MAX_CHARACTERS} characters long.")
    reading = WishReading()
    for part in _PARTS.split(text):
        written = WORD.findall(part)
        said = list(map(base_form, written))
        plainly = " ".join(re.sub(r"\W", "", word.lower()) for word in written)
        found = list(_find_terms(data, said))
        understood = {i for start, end, _ in found for i in range(start, end)}
        unknown = [word for i, word in enumerate(written) if i not in understood and said[i] not in _PLAIN_WORDS]
        reading.not_understood += [word for word in dict.fromkeys(unknown) if word not in reading.not_understood]
        importance = "must" if _MUST.search(plainly) else "nice" if _NICE.search(plainly) else "important"
        for start, term in _wished(found, said):
            weight = IMPORTANCE[importance] + (
                importance == "important" and not _STRESS.isdisjoint(said[max(start - 2, 0) : start])
            )
            wish = _wish(data, term, weight, importance == "must")
            # "No noise" is a wish for quiet, but "no pool" is no wish for a pool.
            is_refused = bool(wish.terms or all_aspects(data)[wish.id].optional) and _REFUSES.search(
                " ".join(said[:start])
            )
            if importance != "must" and (_INDIFFERENT.search(plainly) or is_refused):
                reading.ignored.append(wish.label)
            elif wish.id not in reading.wishes or wish.weight > reading.wishes[wish.id].weight:
                reading.wishes[wish.id] = wish
    return reading


@remembered
def vocabulary(data: Snapshot) -> dict[str, _Term]:
    known = all_aspects(data)
    stored = map(_Term._make, data.rows(select(*terms.c[_Term._fields])))
    found = {term.term: term for term in stored if term.aspect in known or (term.specific and term.mentions)}
    names = {term_of(name): aspect.id for aspect in known.values() for name in (aspect.id, aspect.label)}
    for name, aspect in (names | _REQUESTS).items():
        if aspect in known and (name not in found or found[name].aspect != aspect or found[name].specific):
            found[name] = _Term(name, aspect, "seeds", name, False, 0)
    return found


def _find_terms(data: Snapshot, said: list[str]) -> Iterator[tuple[int, int, _Term]]:
    known, start = vocabulary(data) if said else {}, 0
    while start < len(said):
        phrases = [" ".join(said[start:end]) for end in range(min(start + LONGEST_TERM, len(said)), start, -1)]
        name = next((phrase for phrase in phrases if phrase in known and phrase not in _PLAIN_WORDS), None)
        if not name and len(said[start]) > 5 and said[start] not in _PLAIN_WORDS:
            spelt_alike = _by_initial(data).get(said[start][0], [])
            name = next(iter(get_close_matches(said[start], spelt_alike, 1, 0.86)), None)
        length = name.count(" ") + 1 if name else 1
        if name:
            yield start, start + length, known[name]
        start += length


@remembered
def _by_initial(data: Snapshot) -> dict[str, list[str]]:
    """The catalogue's words, among which a slip of the finger is looked up."""
    groups: dict[str, list[str]] = {}
    for name, term in vocabulary(data).items():
        if term.origin != "cluster" and " " not in name:
            groups.setdefault(name[0], []).append(name)
    return groups


def _wished(found: list[tuple[int, int, _Term]], said: list[str]) -> Iterator[tuple[int, _Term]]:
    """Leave out words that only describe or carry another: "comfy" in "comfy bed", "room" in "quiet room"."""
    for number, (start, end, term) in enumerate(found):
        following = next((other for at, _, other in found[number + 1 :] if at <= end + 1 and said[end] != "and"), None)
        noun_follows = following is not None and following.origin in ("seeds", "cluster")
        describes_other = noun_follows and following is not None and following.term != "room"
        if (term.origin in ("hints", "room_cues") or term.term in ("free", "complimentary")) and describes_other:
            continue
        if term.term == "room" and len(found) > 1 and (start == 0 or said[start - 1] not in _PRAISE):
            continue
        yield start, term


def _wish(data: Snapshot, term: _Term, weight: float, must: bool) -> Wish:
    if term.specific:
        ways = related_terms(data, term.term)
        if not term.aspect or any(vocabulary(data)[way].mentions for way in ways):
            shown = shown_term(term.term)
            label = shown[0].upper() + shown[1:]
            return Wish(f"term:{term.term}", label, f"better for {shown}", weight, must, ways, term.aspect)
    return Wish.of(all_aspects(data)[term.aspect or ""], weight, must)


@remembered
def related_terms(data: Snapshot, name: str) -> tuple[str, ...]:
    """The term, its synonyms, and the compounds that hold one of them: "bar" takes in "rooftop bar"."""
    known = vocabulary(data)
    if name not in known:
        return (name,)
    same = {other.term for other in known.values() if other.synonym_of == known[name].synonym_of and " " not in name}
    same = {other for other in same if " " not in other} | {name}
    aspect = known[name].aspect
    holds = (o.term for o in known.values() if aspect in (None, o.aspect) and not same.isdisjoint(o.term.split()))
    return tuple(sorted(same.union(holds)))
