"""The two pretrained models. Each arrives on first use and is then read from the cache, offline."""

from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from ingest.fitting.terms.spacy_model import SPACY_MODEL
from ingest.progress import Progress
from recommender.domain.errors import UserError
from recommender.language.hub import HubModel

if TYPE_CHECKING:
    from sentence_transformers import SentenceTransformer
    from spacy.language import Language

EMBEDDING_MODEL = HubModel(
    name="sentence-transformers/all-MiniLM-L6-v2",
    revision="1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
    files=(
        "1_Pooling/config.json",
        "config.json",
        "model.safetensors",
        "modules.json",
        "sentence_bert_config.json",
        "tokenizer.json",
        "tokenizer_config.json",
    ),
    folder_variable="STAYMATCH_EMBEDDING_MODEL",
)


def fetch_missing_models(progress: Progress) -> None:
    missing = [model for model in (SPACY_MODEL, EMBEDDING_MODEL) if not model.is_cached()]
    if missing:
        with progress.stage("Downloading language models, once", len(missing)) as advance:
            for model in missing:
                model.folder()
                advance(1)


def load_cached_models() -> None:
    """A download is left to the process that can show its progress."""
    if SPACY_MODEL.is_cached() and EMBEDDING_MODEL.is_cached():
        load_models()


def load_models() -> None:
    spacy_tagger()
    sentence_encoder()


@cache
def spacy_tagger() -> "Language":
    import spacy

    folder = SPACY_MODEL.folder()
    try:
        return spacy.load(folder, exclude=["parser", "ner", "senter"])
    except (OSError, ValueError) as error:
        raise _damaged(folder, SPACY_MODEL.folder_variable) from error


@cache
def sentence_encoder() -> "SentenceTransformer":
    folder = EMBEDDING_MODEL.folder()  # first, so that a mistake does not wait for torch to load

    from safetensors import SafetensorError
    from sentence_transformers import SentenceTransformer
    from transformers.utils import logging

    logging.disable_progress_bar()  # type: ignore[no-untyped-call]
    logging.set_verbosity_error()  # type: ignore[no-untyped-call]
    try:
        encoder: SentenceTransformer = SentenceTransformer(str(folder), device="cpu", local_files_only=True)
    except (OSError, ValueError, SafetensorError) as error:
        raise _damaged(folder, EMBEDDING_MODEL.folder_variable) from error
    return encoder


def _damaged(folder: Path, variable: str) -> UserError:
    return UserError(f"The model in {folder} is damaged. Set {variable} to a folder with a good copy.")
