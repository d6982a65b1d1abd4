"""Wishes in words, read with the vocabulary that ingest stored."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import zip_longest
from typing import NamedTuple

from recommender.directory.aspects import all_aspects
from recommender.domain.errors import UserError
from recommender.domain.text import WORD, base_form, shown_term, words
from recommender.storage.snapshot import Snapshot
from recommender.wishes.need_words import need_of_word, vocabulary_with_needs
from recommender.wishes.vocabulary import Term, related_terms, spelt_like, vocabulary
from recommender.wishes.wish import IMPORTANCE, THING_PREFIX, Wish, wish_named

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


class _Mention(NamedTuple):
    """A term, and which of the words name it."""

    start: int
    end: int
    term: Term


@dataclass
class WishReading:
    wishes: dict[str, Wish] = field(default_factory=dict)
    ignored: list[str] = field(default_factory=list)  # labels of what the traveller does not care about
    not_understood: list[str] = field(default_factory=list)


def read_wishes(data: Snapshot, text: str) -> WishReading:
    if len(text) > MAX_CHARACTERS:
        raise UserError(f"A wish in words can be up to {MAX_CHARACTERS} characters long.")
    reading = WishReading()
    for part in _PARTS.split(text):
        _read_part(data, WORD.findall(part), reading)
    return reading


def _read_part(data: Snapshot, written: list[str], reading: WishReading) -> None:
    said = list(map(base_form, written))
    plainly = " ".join(re.sub(r"\W", "", word.lower()) for word in written)
    mentions = list(_find_terms(data, said))
    understood = {place for mention in mentions for place in range(mention.start, mention.end)}
    for place, word in enumerate(written):
        if place not in understood and said[place] not in _PLAIN_WORDS and word not in reading.not_understood:
            reading.not_understood.append(word)

    importance = "must" if _MUST.search(plainly) else "nice" if _NICE.search(plainly) else "important"
    for mention in _wished(mentions, said):
        before = said[: mention.start]
        is_stressed = importance == "important" and not _STRESS.isdisjoint(before[-2:])
        wish = _wish(data, mention.term, IMPORTANCE[importance] + is_stressed, importance == "must")
        # "No noise" is a wish for quiet, but "no pool" is no wish for a pool.
        is_optional = bool(wish.terms or wish.need or all_aspects(data)[wish.id].optional)
        is_refused = is_optional and _REFUSES.search(" ".join(before))
        if importance != "must" and (_INDIFFERENT.search(plainly) or is_refused):
            reading.ignored.append(wish.label)
        elif wish.id not in reading.wishes or wish.weight > reading.wishes[wish.id].weight:
            reading.wishes[wish.id] = wish


def _find_terms(data: Snapshot, said: list[str]) -> Iterator[_Mention]:
    known, start = vocabulary_with_needs(data) if said else {}, 0
    while start < len(said):
        phrases = [" ".join(said[start:end]) for end in range(min(start + LONGEST_TERM, len(said)), start, -1)]
        name = next((phrase for phrase in phrases if phrase in known and phrase not in _PLAIN_WORDS), None)
        if not name and said[start] not in _PLAIN_WORDS:
            name = spelt_like(data, said[start])
        length = name.count(" ") + 1 if name else 1
        if name:
            yield _Mention(start, start + length, known[name])
        start += length


def _wished(mentions: list[_Mention], said: list[str]) -> Iterator[_Mention]:
    """Leave out words that only describe or carry another: "comfy" in "comfy bed", "room" in "quiet room"."""
    for mention, following in zip_longest(mentions, mentions[1:]):
        term = mention.term
        is_beside = following is not None and following.start <= mention.end + 1 and said[mention.end] != "and"
        describes_other = is_beside and following.term.is_noun and following.term.term != "room"
        if (term.origin in ("hints", "room_cues") or term.term in ("free", "complimentary")) and describes_other:
            continue
        is_praised = mention.start > 0 and said[mention.start - 1] in _PRAISE
        if term.term == "room" and len(mentions) > 1 and not is_praised:
            continue
        yield mention


def _wish(data: Snapshot, term: Term, weight: float, must: bool) -> Wish:
    if need_id := need_of_word(data).get(term.term):
        return replace(wish_named(data, need_id), weight=weight, must=must)
    if term.specific:
        ways = related_terms(data, term.term)
        if not term.aspect or any(vocabulary(data)[way].mentions for way in ways):
            shown = shown_term(term.term)
            label = shown[0].upper() + shown[1:]
            return Wish(THING_PREFIX + term.term, label, f"better for {shown}", weight, must, ways, term.aspect)
    return Wish.of(all_aspects(data)[term.aspect or ""], weight, must)
