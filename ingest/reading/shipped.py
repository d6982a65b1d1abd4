"""The two readers, loaded once in each process that needs them."""

import json
from dataclasses import dataclass
from functools import cache

from ingest.reading import weights
from ingest.reading.quick import QuickReader
from ingest.reading.quick_words import QuickWords
from recommender.language.tagger import Tagger


@dataclass(frozen=True)
class KnownWords:
    commonest: list[str]  # in the order of the quick reader's rows
    not_english: list[str]  # those of them that names such as Gare du Nord bring in


@cache
def _known_words() -> KnownWords:
    return KnownWords(**json.loads(weights.KNOWN_WORDS.read_text("utf-8")))


@cache
def english_words() -> frozenset[str]:
    return frozenset(_known_words().commonest).difference(_known_words().not_english)


@cache
def quick_reader() -> QuickReader:
    return QuickReader(
        weights.QUICK, weights.WORD_VECTORS, QuickWords(_known_words().commonest), for_boxes=weights.SLIM
    )


@cache
def careful_reader() -> Tagger:
    return Tagger(weights.CAREFUL)
