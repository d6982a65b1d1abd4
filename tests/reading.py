"""Reading a few texts with the real weights."""

import pytest

from ingest.columnar import rows_of
from ingest.reading.findings import ReviewTexts
from ingest.reading.reader import read

SIGNS = {1: "+", 0: "=", -1: "-"}


def known_failure(*values):
    """A case that the shipped weights get wrong, as their card says. New weights that get it right fail it."""
    return pytest.param(*values, marks=pytest.mark.xfail(strict=True, reason="listed in CARD.md"))


def findings(models, **parts):
    return read([ReviewTexts(id=1, hotel_id=1, **parts)], models)


def opinion_rows(models, **parts):
    return [found for found in rows_of(findings(models, **parts).opinions) if found.aspect and not found.is_echo]


def opinions(models, **parts):
    return {SIGNS[found.polarity] + found.aspect for found in opinion_rows(models, **parts)}


def quotes(models, **parts):
    """Each aspect's quote, from the one text given."""
    [text] = parts.values()
    return {found.aspect: text[found.span_start : found.span_end] for found in opinion_rows(models, **parts)}
