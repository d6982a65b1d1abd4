"""A table's columns, and what the judges have settled about them so far."""

from collections.abc import Iterator
from dataclasses import dataclass

from ingest.sources.columns import column_name, column_texts, find_column, listed_columns
from ingest.sources.fields import FIELDS
from ingest.sources.judging.guessing import guess_meaning
from ingest.sources.judging.headings import PLAIN, UNKNOWN, Guess, Heading
from ingest.sources.judging.profiles import Kind, Profile
from ingest.sources.options import ReadOptions
from ingest.sources.rows import Row
from ingest.sources.sampling import sample_of
from ingest.sources.tables import Table
from recommender.domain.errors import UserError

MOST_GUESSES = 150  # columns of one table that the model looks at
TEXT_FIELDS = ("liked", "disliked", "text")

_BY_KIND_ALONE = {Kind.URL: "url", Kind.POSITION: "position"}
_GUESSED_KINDS = (Kind.DATE, Kind.NUMBER, Kind.CODE, Kind.WORDS, Kind.PROSE)


@dataclass(frozen=True, eq=False)
class Column:
    number: int
    name: str
    heading: Heading
    holds: Profile
    meaning: str
    sureness: float

    @property
    def is_plain(self) -> bool:
        return self.sureness > PLAIN

    def __str__(self) -> str:
        return f"'{self.name}'"

    def option(self, field: str) -> str:
        """How the user would give it a job."""
        is_one_word = self.name.replace("_", "").replace(".", "").replace("/", "").isalnum()
        return f"--column {field}={self.name}" if is_one_word else f'--column {field}="{self.name}"'


class Sheet:
    def __init__(self, table: Table, options: ReadOptions) -> None:
        self.table, self.options, self.sample = table, options, sample_of(table)
        self.jobs: dict[str, Column] = {}
        self.more: dict[str, list[Column]] = {}  # further columns of one field
        self.left_out: dict[Column, str] = {}  # on purpose, with what each is
        self.has_only_scores = False  # reviews, with no column for their words
        self.notes: list[str] = []
        self.doubts: list[str] = []
        self.missing = [name for name in options.columns.values() if name and not self._numbers(name)]
        self.columns = list(self._columns())
        for field, name in options.columns.items():
            if field not in FIELDS:
                raise UserError(f"--column does not know the field '{field}'. The fields are {', '.join(FIELDS)}.")
            for number in self._numbers(name):
                self.add(field, self.columns[number])

    def free(self, *meanings: str) -> list[Column]:
        """Columns that hold something and have no job: in the order of the meanings, and then the surest first."""
        used = self.used
        found = [column for column in self.columns if column.holds.values and column not in used]
        if not meanings:
            return found
        found = [column for column in found if column.meaning in meanings]
        return sorted(found, key=lambda column: (meanings.index(column.meaning), -column.sureness))

    @property
    def used(self) -> set[Column]:
        return {*self.jobs.values(), *(column for columns in self.more.values() for column in columns)}

    def is_open(self, field: str) -> bool:
        return field not in self.jobs and field not in self.options.columns

    def give(self, field: str, candidates: list[Column]) -> Column | None:
        """To the first, unless the job is filled or the user left it unread."""
        if candidates and self.is_open(field):
            self.jobs[field] = candidates[0]
        return self.jobs.get(field)

    def add(self, field: str, column: Column) -> None:
        if self.jobs.setdefault(field, column) is not column:
            self.more.setdefault(field, []).append(column)

    def cells(self, field: str) -> list[str]:
        """Of the sample's rows; all empty where no column has the job."""
        return self.jobs[field].holds.cells if field in self.jobs else [""] * len(self.sample.rows)

    def texts(self) -> list[str]:
        return ["\n".join(filter(None, row)) for row in zip(*map(self.cells, TEXT_FIELDS), strict=True)]

    def hotels(self) -> list[str]:
        """For each of the sample's rows, something that is the same for one hotel's."""
        return self.cells(next((field for field in ("hotel", "hotel_id", "url") if field in self.jobs), "hotel"))

    def is_about_hotels(self, column: Column) -> bool:
        """Whether it stays the same within nearly every hotel."""
        return (column.holds.variation(self.hotels()) or 0) < 0.2

    def all_rows(self) -> Iterator[Row]:
        """Another pass over the file, unless the sample is all of it."""
        rows = self.sample.rows if self.sample.is_whole else self.table.rows()
        return (row for row in rows if isinstance(row, Row) and row.line != self.sample.totals_line)

    @property
    def listed(self) -> str:
        filled_first = sorted(self.columns, key=lambda column: not column.holds.values)
        return f"Its columns are {listed_columns(self.table.header, [column.number for column in filled_first])}."

    def _numbers(self, name: str) -> list[int]:
        """A+B names two columns, unless one has that very name."""
        for names in ([name], name.split("+")):
            numbers = [number for name in names if (number := find_column(self.table.header, name.strip())) is not None]
            if len(numbers) == len(names):
                return numbers
        return []

    def _columns(self) -> Iterator[Column]:
        header, guesses = self.table.header, 0
        is_nested = any(text.lower().startswith("reviews.") for text in header)
        for number, text in enumerate(header):
            heading = Heading(text if self.table.has_header else "", is_nested)
            holds = Profile(column_texts(self.sample.rows, number))
            guess = heading.plain_meaning(holds.kind)
            if holds.kind in _BY_KIND_ALONE and (not guess or guess.meaning not in ("url", "photo", "other", "listed")):
                guess = heading.as_owned(Guess(_BY_KIND_ALONE[holds.kind], 1))
            is_guessable = holds.kind in _GUESSED_KINDS and (heading.phrase or holds.kind in (Kind.WORDS, Kind.PROSE))
            if not guess and is_guessable and guesses < MOST_GUESSES:
                guess, guesses = guess_meaning(heading, holds), guesses + 1
            yield Column(number, column_name(header, number), heading, holds, *(guess or UNKNOWN))
