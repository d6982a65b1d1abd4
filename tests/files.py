"""Reading files as an ingest would, with no database."""

import pickle
from collections import namedtuple
from dataclasses import fields

from ingest.progress import Progress
from ingest.sources.fields import Reviews
from ingest.sources.opening import open_files
from ingest.sources.options import ReadOptions
from ingest.sources.reviews import ReviewFile

# Model-written.
GOOD, BAD, FAIR = "A spotless room and very kind staff.", "A filthy bath and rude staff.", "Handy but a bit noisy."

Review = namedtuple("Review", [field.name for field in fields(Reviews) if field.name != "place"])


def opened(*paths, **options):
    return open_files(paths, ReadOptions(**options), Progress())


def read(*paths, **options):
    """By way of a pickle, as a large file goes to the process that parses it."""
    return [row for file in opened(*paths, **options).all for row in _rows(pickle.loads(pickle.dumps(file)))]


def _rows(file):
    if not isinstance(file, ReviewFile):
        return list(file)
    rows = []
    for parsed in file.batches():
        rows += [*map(Review, *(getattr(parsed.reviews, field) for field in Review._fields)), *parsed.rejections]
    return sorted(rows, key=lambda row: row.line)


def values(field, path, **options):
    return [getattr(row, field) for row in read(path, **options)]


def doubts(*paths, **options):
    return " ".join(doubt for account in opened(*paths, **options).accounts for doubt in account.doubts)


def table(header, *rows):
    return "\n".join([header, *(",".join(map(str, row)) for row in rows)])
