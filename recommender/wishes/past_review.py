"""The wishes in a review that the traveller wrote. Its text is neither stored nor logged."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from recommender.directory.mention_rates import remark_rates
from recommender.domain.answers import About
from recommender.domain.errors import UserError
from recommender.domain.phrases import listed, per_hundred
from recommender.language.on_demand import MISSING, ModelMissingError
from recommender.privacy.contacts import masked
from recommender.storage.snapshot import Snapshot
from recommender.wishes.remarks import Remark, Stance, remarks_in
from recommender.wishes.review_reader import ReviewReader

MAX_CHARACTERS = 5000
MAX_BYTES = 20 * MAX_CHARACTERS  # of a file or a request; an emoji takes twelve in a form or in JSON
MAX_WISHES = 6  # with more, the ranking is little but the overall score
LIGHTEST, HEAVIEST = 0.5, 5.0
PRIOR_REMARKS = 1

TOO_LONG = f"A review can be up to {MAX_CHARACTERS:,} characters long. Keep the part that matters most."
NOTHING_FOUND = "We found no praise or complaint in it that hotels can be ranked on."
UNKNOWN_LANGUAGE = "The reader does not know their language."

_STANCES: dict[Stance, str] = {"praised": "praised it", "complained": "complained of it", "missed": "missed it"}


@dataclass(frozen=True)
class OwnQuote:
    text: str
    stance: Stance


@dataclass(frozen=True)
class ReviewWish:
    id: str
    label: str
    weight: Annotated[float, About("1 where the writer dwells on it as much as guests usually do.")]
    want: Annotated[str, About("As a search's `want` takes it.")]
    usual: Annotated[float, About("The share of all reviews that praise it, complain of it or miss it.")]
    reason: str
    quotes: Annotated[list[OwnQuote], About("Each clause that was counted for it.")]


@dataclass(frozen=True)
class ReviewWishes:
    wishes: Annotated[list[ReviewWish], About("Heaviest first.")]
    lesser: Annotated[list[ReviewWish], About("Those beyond the first six.")]
    language: str | None
    problem: Annotated[str | None, About("Why the words were not read at all.")]

    @classmethod
    def unread(cls, problem: str, language: str | None = None) -> "ReviewWishes":
        return cls(wishes=[], lesser=[], language=language, problem=problem)

    @property
    def note(self) -> str | None:
        """For the traveller, where there are no wishes."""
        if self.problem:
            return f"Your words were not read. {self.problem}"
        return None if self.wishes else NOTHING_FOUND


def wishes_from_review(data: Snapshot, reader: ReviewReader | None, text: str) -> ReviewWishes:
    text = checked_review(text)
    if reader is None:
        return ReviewWishes.unread(MISSING)
    try:
        review = reader.read(data, text)
    except ModelMissingError as error:
        return ReviewWishes.unread(str(error))
    if review.is_foreign:
        return ReviewWishes.unread(UNKNOWN_LANGUAGE, review.language)
    remarks = list(remarks_in(data, review.clauses))
    wishes = sorted(_weighed(data, remarks, masked(text)), key=lambda wish: (-wish.weight, wish.usual))
    return ReviewWishes(wishes[:MAX_WISHES], wishes[MAX_WISHES:], review.language, problem=None)


def checked_review(text: str) -> str:
    """A form sends a new line as two characters, and JSON can hold half of an emoji."""
    text = text.replace("\r\n", "\n").strip()
    if not text:
        raise UserError("The review is empty. Paste one that you wrote.")
    if len(text) > MAX_CHARACTERS:
        raise UserError(TOO_LONG)
    return text.encode(errors="replace").decode()


def dwelling(said: int, of: int, usual_part: float) -> float:
    """(said + 1) / (expected + 1), where a usual guest would spend `expected` of as many remarks on the subject.

    The added remark keeps one mention of a rare thing, such as a kettle, from weighing more than 2.
    """
    weight = (said + PRIOR_REMARKS) / (of * usual_part + PRIOR_REMARKS)
    return round(min(max(weight, LIGHTEST), HEAVIEST), 1)


def _weighed(data: Snapshot, remarks: Sequence[Remark], text: str) -> list[ReviewWish]:
    rates, wishes = remark_rates(data), []
    remarks_per_review = sum(rates.values()) or 1
    for wish_id, wish in {remark.wish.id: remark.wish for remark in remarks}.items():
        own, usual = [remark for remark in remarks if remark.wish.id == wish_id], rates.get(wish_id, 0)
        weight = dwelling(len(own), len(remarks), usual / remarks_per_review)
        quotes = [OwnQuote(text[remark.clause.start : remark.clause.end], remark.stance) for remark in own]
        want = f"{wish_id}:{weight:g}"
        wishes.append(ReviewWish(wish_id, wish.label, weight, want, round(usual, 4), _reason(quotes, usual), quotes))
    return wishes


def _reason(quotes: Sequence[OwnQuote], usual: float) -> str:
    """Such as "You complained of it twice. 14 in 100 guests remark on it."."""
    stances = Counter(quote.stance for quote in quotes).most_common()
    yours = listed([f"{_STANCES[stance]} {_times(count)}" for stance, count in stances])
    others = f"{per_hundred(usual).capitalize()} in 100 guests remark on it" if usual else "No guest has remarked on it"
    return f"You {yours}. {others}."


def _times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count} times")
