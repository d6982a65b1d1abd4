"""`read`: the opinions in a batch of reviews. It is pure, so it runs the same in any process on any machine."""

from collections.abc import Sequence

from ingest.reading.findings import Findings, ReviewTexts
from ingest.reading.models import Models
from ingest.reading.rules.batch import read_by_rules

# Raise it whenever the same text would give other findings, or saved models change their form.
# A database that another version read is then fitted and read again at its next ingest.
READER_VERSION = 1


def read(batch: Sequence[ReviewTexts], models: Models) -> Findings:
    return read_by_rules(batch, models)
