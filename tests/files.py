"""Reading files as an ingest would, with no database."""

from ingest.progress import Progress
from ingest.sources.opening import open_files
from ingest.sources.options import ReadOptions


def opened(*paths, **options):
    return open_files(paths, ReadOptions(**options), Progress())


def read(*paths, **options):
    return [row for file in opened(*paths, **options).all for row in file]


def values(field, path, **options):
    return [getattr(row, field) for row in read(path, **options)]


def doubts(*paths, **options):
    return " ".join(doubt for account in opened(*paths, **options).accounts for doubt in account.doubts)
