"""One review as two exports give it: in another time zone, with a rougher date, cut short, or edited since."""

from collections.abc import Hashable, Iterator, Sequence
from datetime import date
from functools import reduce

from ingest.sources.duplicates import Copy, details_agree
from ingest.sources.own_words import own_words
from ingest.sources.repeats import ANY_COUNTRY_WORDS, ONE_COUNTRY_WORDS, count_words, letters

ZONE_DAYS = 1
ROUGH_DAYS, ROUGHEST_DAYS = 31, 366  # "June 2017", and "a year ago"
OPENING_LETTERS = 12  # no site cuts a text shorter
_ELLIPSES = "...", "…"
_TRIP = "party", "purpose", "room_type", "nationality"


def search_keys(copy: Copy) -> Iterator[Hashable]:
    """Twins share at least one of these."""
    opening = _wording(*copy.texts)[: 2 * OPENING_LETTERS]
    if len(opening) == 2 * OPENING_LETTERS:
        yield opening
    yield from ((opening[:OPENING_LETTERS], detail) for detail in (copy.date, copy.name_mark) if detail is not None)
    if copy.own_mark:
        yield copy.own_mark


def are_twins(one: Copy, other: Copy) -> bool:
    """The less a text says, the more else must agree, since many guests write "Great location"."""
    if (one.score and other.score and one.score != other.score) or not _have_one_text(one, other):
        return False
    words, days = min(_words(one), _words(other)), _days_between(one, other)
    is_rough = one.is_date_rough or other.is_date_rough
    if words >= ANY_COUNTRY_WORDS or (words >= ONE_COUNTRY_WORDS and details_agree(one, other, ("nationality",))):
        zone_days = ZONE_DAYS if details_agree(one, other, ("name_mark",)) else 0  # exports spell names differently
        return days is None or days <= (ROUGHEST_DAYS if is_rough else zone_days)
    if one.name_mark is not None and other.name_mark is not None:
        is_timely = bool(words) if days is None else days <= (ROUGH_DAYS if is_rough else ZONE_DAYS)
        return one.name_mark == other.name_mark and is_timely
    same_title = not (one.title and other.title) or letters(one.title) == letters(other.title)
    return days == 0 and same_title and details_agree(one, other, (*_TRIP, "tags_mark"))


def share_an_id(one: Copy, other: Copy) -> bool:
    """Many exports number their reviews from 1, so a short id needs the guest, the day or the opening to agree."""
    if not one.own_mark or one.own_mark != other.own_mark:
        return False
    if one.own_mark > 0:
        return True
    if one.name_mark is not None and other.name_mark is not None:
        return one.name_mark == other.name_mark
    ours, theirs = (_wording(*copy.texts)[:OPENING_LETTERS] for copy in (one, other))
    return _days_between(one, other) == 0 or (bool(ours) and ours == theirs)


def fullest(copies: Sequence[Copy]) -> Copy:
    """The review that these copies make together. They are in the order in which they were ingested."""
    return reduce(_updated, copies)


def _updated(known: Copy, later: Copy) -> Copy:
    if share_an_id(known, later) and not _is_cut_from(later, known):
        is_outdated = known.date and later.date and not later.is_date_rough and later.date < known.date
        current = known if is_outdated else later
        return _filled(current, later if is_outdated else known, texts_from=current)
    if not _have_one_text(known, later):
        return known  # a copy from before an edit
    is_longer = len(_wording(*later.texts)) > len(_wording(*known.texts))
    return _filled(known, later, texts_from=later if is_longer else known)


def _filled(first: Copy, second: Copy, texts_from: Copy) -> Copy:
    filled = Copy._make(theirs if ours is None else ours for ours, theirs in zip(first, second, strict=True))
    dated = min(first, second, key=lambda copy: (copy.date is None, copy.is_date_rough))
    texts = texts_from if any(texts_from.texts) else filled
    return filled._replace(
        date=dated.date, is_date_rough=dated.is_date_rough, liked=texts.liked, disliked=texts.disliked, text=texts.text
    )


def _have_one_text(one: Copy, other: Copy) -> bool:
    return _wording(*one.texts) == _wording(*other.texts) or _is_cut_from(one, other) or _is_cut_from(other, one)


def _is_cut_from(short: Copy, whole: Copy) -> bool:
    """A site shortens a long text, or each of its boxes, and usually says so."""
    ours, theirs = _wording(*short.texts), _wording(*whole.texts)
    by_box = all(_wording(full).startswith(_wording(cut)) for cut, full in zip(short.texts, whole.texts, strict=True))
    if not (OPENING_LETTERS <= len(ours) < len(theirs) and (by_box or theirs.startswith(ours))):
        return False
    says_so = any(own_words(text).is_cut_off or text.endswith(_ELLIPSES) for text in short.texts if text)
    return says_so or (_words(short) >= ONE_COUNTRY_WORDS and not share_an_id(short, whole))


def _wording(*texts: str | None) -> bytes:
    return b"".join(letters(text[slice(*own_words(text).span)]) for text in texts if text)


def _words(copy: Copy) -> int:
    return sum(count_words(text) for text in copy.texts if text)


def _days_between(one: Copy, other: Copy) -> int | None:
    return abs(date.fromisoformat(one.date) - date.fromisoformat(other.date)).days if one.date and other.date else None
