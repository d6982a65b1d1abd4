"""Which of a few hotels to book, in a line. It names one only where the evidence sets it apart."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from recommender.domain import verdicts
from recommender.domain.phrases import listed, stale_phrase
from recommender.hotel.comparison_rows import Cell
from recommender.search.answers import Result
from recommender.search.chosen import Judged


@dataclass(frozen=True)
class Decision:
    text: str
    hotel_id: int | None = None  # the one to book


@dataclass(frozen=True)
class Column:
    judged: Judged
    wished: list[Cell]  # with no wishes, the overall cell
    overall: Cell
    km_doubt: float = 0  # how far out the spot may be that its distance is from

    @property
    def hotel(self) -> Result:
        return self.judged.result


@dataclass(frozen=True)
class _Case:
    """What speaks for one hotel against another. Each phrase completes "it is"."""

    hotel: Result
    on_wishes: list[str]
    besides: list[str]

    @property
    def phrase(self) -> str:
        return listed(self.on_wishes + self.besides)


def decide(columns: Sequence[Column]) -> Decision:
    """Between the two best matches that meet the traveller's conditions, and whose guests speak of a wish."""
    meeting = [column for column in columns if not column.judged.unmet]
    if not meeting:
        return Decision("None of these is known to meet all your conditions.")
    if len(meeting) == 1:
        return _book(meeting[0].hotel, "it is the only one known to meet all your conditions")
    best, rival, *rest = sorted(meeting, key=lambda column: (not _is_spoken_of(column), -column.hotel.match))
    decision = _between(best, rival)
    return replace(decision, text=" ".join([decision.text, *_of_the_others(columns, rest)]))


def _of_the_others(columns: Sequence[Column], rest: Sequence[Column]) -> Iterator[str]:
    if failing := [column.hotel.name for column in columns if column.judged.unmet]:
        yield f"{listed(failing)} {'are' if failing[1:] else 'is'} not known to meet all your conditions."
    if silent := [column.hotel.name for column in rest if not _is_spoken_of(column)]:
        yield f"Too little is said of {listed(silent)} to judge."


def _between(best: Column, rival: Column) -> Decision:
    mine, theirs = _case(best, rival), _case(rival, best)
    if mine.on_wishes and (not theirs.on_wishes or best.hotel.match - rival.hotel.match > verdicts.NOTICEABLE):
        though = f", though the other is {theirs.phrase}" if theirs.phrase else ""
        return _book(best.hotel, f"against {rival.hotel.name} it is {mine.phrase}{though}")
    if theirs.on_wishes:
        merit = f"is {mine.phrase}" if mine.phrase else "has the higher match"
        return Decision(f"No clear winner: {best.hotel.name} {merit}, but {rival.hotel.name} is {theirs.phrase}.")
    return _with_no_lead(list(zip(best.wished, rival.wished, strict=True)), mine, theirs)


def _with_no_lead(pairs: Sequence[tuple[Cell, Cell]], mine: _Case, theirs: _Case) -> Decision:
    """Too little evidence is never taken for a tie."""
    both, is_overall = f"{mine.hotel.name} and {theirs.hotel.name}", pairs[0][0].entry.is_overall
    unknown = [one for one, other in pairs if not (one.is_known and other.is_known)]
    cases = [case for case in (mine, theirs) if case.phrase]
    merits = f" {', and '.join(f'{case.hotel.name} is {case.phrase}' for case in cases)}." if cases else ""
    if len(unknown) == len(pairs):
        on = "" if is_overall else f" on {_labels(unknown)}"
        return Decision(f"Too little evidence to choose between {both}{on}.{merits}")
    tie = "are about the same" if all(one.is_level_with(other) for one, other in pairs) else "do not clearly differ"
    tie += " overall" if is_overall else " on your wishes"
    if unknown:
        tie += f" (too little is said of {_labels(unknown)} to compare)"
    if len(cases) == 1:
        other = theirs if cases[0] is mine else mine
        return _book(cases[0].hotel, f"against {other.hotel.name} it is {cases[0].phrase}, and the two {tie}")
    return Decision(f"{both} {tie}.{merits}")


def _case(one: Column, other: Column) -> _Case:
    pairs = list(zip(one.wished, other.wished, strict=True))
    ahead = [cell for cell, rival in pairs if cell.is_ahead_of(rival) and not cell.entry.is_overall]
    had = [cell for cell, rival in pairs if cell.has_more_than(rival)]
    on_wishes = [f"{merit} {_labels(cells)}" for merit, cells in (("ahead on", ahead), ("known to have", had)) if cells]
    overall = ["ahead overall"] if one.overall.is_ahead_of(other.overall) else []
    practical = list(_practical(one.hotel, other.hotel, one.km_doubt))
    if one.wished == [one.overall]:
        return _Case(one.hotel, overall, practical)
    return _Case(one.hotel, on_wishes, overall + practical)


def _practical(one: Result, other: Result, km_doubt: float) -> Iterator[str]:
    is_placed = not (one.approximate or other.approximate)
    if is_placed and verdicts.is_nearer(one.distance_km, other.distance_km, km_doubt):
        yield "nearer"
    if one.currency and one.currency == other.currency and verdicts.is_cheaper(one.price, other.price):
        yield "cheaper"


def _book(hotel: Result, reason: str) -> Decision:
    cautions = [f"Note that guests report: {listed([alert.label for alert in hotel.alerts])}."] if hotel.alerts else []
    if hotel.stale:
        cautions.append(stale_phrase(hotel.last_review))
    return Decision(" ".join([f"Book {hotel.name}: {reason}.", *cautions]), hotel.id)


def _is_spoken_of(column: Column) -> bool:
    return any(cell.is_known for cell in column.wished)


def _labels(cells: Iterable[Cell]) -> str:
    """In quotes, since some hold an "and" of their own."""
    return listed([f"“{cell.entry.label}”" for cell in cells])
