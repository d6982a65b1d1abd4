"""`python -m staymatch.fetch_models` fills the caches with every model, so that later commands need no network."""

import sys

from ingest.fitting.terms.pretrained import load_models
from ingest.reading.one_review import careful_reader
from ingest.sources.judging.guessing import NAMES, PRICES, VALUES
from ingest.sources.replies import REPLIES
from ingest.sources.trips import TRAVELLERS
from recommender.domain.errors import UserError
from recommender.language.tagger import Tagger
from recommender.wishes.weights import WISHES


def fetch_models() -> None:
    load_models()
    careful_reader().prepare()
    Tagger(WISHES).prepare()
    for examples in (NAMES, VALUES, PRICES, REPLIES, TRAVELLERS):
        examples.nearest("hotel")


if __name__ == "__main__":
    try:
        fetch_models()
    except UserError as error:
        sys.exit(f"Error: {error}")
