"""The pretrained multilingual model that our taggers are changes to, and the pieces into which it cuts words."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import accumulate, groupby

import numpy as np
from sentencepiece import SentencePieceProcessor

from recommender.language.hub import HubModel
from recommender.language.words import UNSPACED

WEIGHTS_FILE, PIECES_FILE = "model.safetensors", "sentencepiece.bpe.model"
BASE_MODEL = HubModel(
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
    ("config.json", PIECES_FILE, WEIGHTS_FILE),
    "STAYMATCH_MULTILINGUAL_MODEL",
)
LAYERS, HEADS = 12, 12
EMBEDDINGS = "embeddings.word_embeddings.weight"

# Those on which its makers trained it.
LANGUAGES = frozenset(
    """ar bg ca cs da de el en es et fa fi fr gl gu he hi hr hu hy id it ja ka ko ku lt lv mk mn mr ms my no nl pl pt
    ro ru sk sl sq sr sv th tr uk ur vi zh""".split()
)

MAX_WORDS = 96
PIECES_OF_A_WORD = 5  # so that MAX_WORDS of them fit the model's 512 positions
OPENING, PADDING, CLOSING, UNKNOWN = range(4)
_WORD_START = "▁"


@dataclass(frozen=True)
class Pieces:
    ids: list[int]
    of_word: list[int]  # the piece at which each word's tags are read


def to_pieces(words: Sequence[str]) -> Pieces:
    ids, of_word = [OPENING], []
    for is_unspaced, run in groupby(words, _is_unspaced):
        for pieces in [_cut_run("".join(run))] if is_unspaced else map(_cut_word, run):
            of_word += [len(ids) + number for number in pieces.of_word]
            ids += pieces.ids
    return Pieces([*ids, CLOSING], of_word)


def _is_unspaced(word: str) -> bool:
    return not word.isascii() and bool(UNSPACED.match(word))


@lru_cache(maxsize=50_000)
def _cut_word(word: str) -> Pieces:
    is_shouted = word.isupper() and len(word) > 2  # the model has few pieces in capitals
    return Pieces(_ids(_cut(word.lower() if is_shouted else word)[:PIECES_OF_A_WORD]), [0])


def _cut_run(characters: str) -> Pieces:
    pieces = _cut(characters)[: PIECES_OF_A_WORD * len(characters)]
    ends = list(accumulate(len(piece.lstrip(_WORD_START)) for piece in pieces))
    # Normalising can change the length a little, so places are taken in proportion.
    places = np.arange(len(characters)) * ends[-1] / len(characters)
    return Pieces(_ids(pieces), np.searchsorted(ends, places, "right").tolist())


def _cut(text: str) -> list[str]:
    return [piece for piece in _cutter().encode(text, out_type=str) if piece != _WORD_START] or ["<unk>"]


def _ids(pieces: list[str]) -> list[int]:
    """The model numbers pieces one higher than SentencePiece does, whose 0 is unknown."""
    return [number + 1 if number else UNKNOWN for number in _cutter().piece_to_id(pieces)]


@cache
def _cutter() -> SentencePieceProcessor:
    """The tokenizers library cuts alike, but takes 300 MB in each process where this takes 60."""
    return SentencePieceProcessor(model_file=str(BASE_MODEL.folder() / PIECES_FILE))
