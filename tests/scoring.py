"""A city's evidence as the rows that would be stored."""

from dataclasses import fields

from ingest.columnar import rows_of
from ingest.scoring.estimate import estimate
from ingest.scoring.rows import score_rows, traveller_rows
from ingest.scoring.served import rewrite, served


def served_rows(city, aspects):
    due = rewrite(None, served(city, estimate(city, aspects)), ())
    return rows_of(score_rows(city, due.served, due.scores)), rows_of(traveller_rows(city, due.served, due.shifts))


def columns(kind, frame):
    return kind(**{field.name: frame[field.name].to_numpy() for field in fields(kind)})
