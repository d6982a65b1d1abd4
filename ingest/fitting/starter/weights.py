"""Loading the shipped starter weights."""

import hashlib
from functools import cache
from pathlib import Path

from ingest.reading.models import Models
from recommender.domain.catalogue import Catalogue

STARTER_FILE = Path(__file__).with_name("booking.npz")


def starter_models(catalogue: Catalogue) -> Models:
    return Models.from_bytes(STARTER_FILE.read_bytes(), catalogue)


@cache
def starter_digest() -> str:
    return hashlib.sha256(STARTER_FILE.read_bytes()).hexdigest()
