"""The two pretrained models. Each arrives on first use and is then read from the cache, offline."""

import asyncio
import importlib.util
import os
import tempfile
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from platformdirs import user_cache_path

from ingest.progress import Progress
from recommender.domain.errors import UserError

if TYPE_CHECKING:
    from sentence_transformers import SentenceTransformer
    from spacy.language import Language

SPACY_MODEL = "en_core_web_sm"
EMBEDDING_MODEL = "sentence-transformers/all-MiniLM-L6-v2"
_EMBEDDING_FILES = ["*.json", "*.txt", "model.safetensors"]


def spacy_source() -> str | Path | None:
    """The user's folder, the installed package or the cached copy, whichever is there."""
    if folder := os.environ.get("STAYMATCH_SPACY_MODEL"):
        return Path(folder)
    if importlib.util.find_spec(SPACY_MODEL):
        return SPACY_MODEL
    return next((config.parent for config in _spacy_cache().glob("site-packages/*/*/config.cfg")), None)


def fetch_spacy_model() -> None:
    """It is not on PyPI, so take conda-forge's build, checksum and all."""
    from rattler import Client, Gateway
    from rattler.package_streaming import download_and_extract

    async def fetch(folder: Path) -> None:
        found = await Gateway().query(["conda-forge"], ["noarch"], [f"spacy-model-{SPACY_MODEL} 3.8.*"], False)
        record = max((record for records in found for record in records), key=lambda record: record.version)
        await download_and_extract(Client(), record.url, folder, record.sha256)

    target = _spacy_cache()
    target.parent.mkdir(parents=True, exist_ok=True)
    try:
        with tempfile.TemporaryDirectory(dir=target.parent) as scratch:
            asyncio.run(fetch(Path(scratch, "model")))
            if not target.exists():
                Path(scratch, "model").rename(target)
    except Exception as error:
        raise UserError(
            f"Could not download spaCy's {SPACY_MODEL} from conda-forge ({error}). "
            "Check the connection, or set STAYMATCH_SPACY_MODEL to a folder that holds it."
        ) from error


def embedding_source() -> Path | None:
    from huggingface_hub import try_to_load_from_cache

    if Path(_embedding_name()).is_dir():
        return Path(_embedding_name())
    needed = ("model.safetensors", "modules.json", "tokenizer.json", "config.json")
    cached = [try_to_load_from_cache(_embedding_name(), name) for name in needed]
    return Path(str(cached[0])).parent if all(isinstance(path, str) for path in cached) else None


def fetch_embedding_model() -> None:
    from huggingface_hub import snapshot_download

    try:
        snapshot_download(_embedding_name(), allow_patterns=_EMBEDDING_FILES)
    except Exception as error:
        raise UserError(
            f"Could not download {_embedding_name()} from huggingface.co ({error}). "
            "Check the connection, or set STAYMATCH_EMBEDDING_MODEL to a folder that holds it."
        ) from error


def fetch_missing_models(progress: Progress) -> None:
    missing = [fetch for found, fetch in _MODELS if not found()]
    if missing:
        with progress.stage("Downloading language models, once", len(missing)) as advance:
            for fetch in missing:
                fetch()
                advance(1)


def load_models() -> None:
    spacy_tagger()
    sentence_encoder()


_MODELS = (spacy_source, fetch_spacy_model), (embedding_source, fetch_embedding_model)


@cache
def spacy_tagger() -> "Language":
    import spacy

    if not spacy_source():
        fetch_spacy_model()
    try:
        return spacy.load(spacy_source() or SPACY_MODEL, exclude=["parser", "ner", "senter"])
    except OSError as error:
        raise UserError(f"{spacy_source()} is not a spaCy model. Check STAYMATCH_SPACY_MODEL.") from error


@cache
def sentence_encoder() -> "SentenceTransformer":
    from sentence_transformers import SentenceTransformer
    from transformers.utils import logging

    if not embedding_source():
        fetch_embedding_model()
    logging.disable_progress_bar()  # type: ignore[no-untyped-call]
    logging.set_verbosity_error()  # type: ignore[no-untyped-call]
    encoder: SentenceTransformer = SentenceTransformer(str(embedding_source()), device="cpu", local_files_only=True)
    return encoder


def _embedding_name() -> str:
    return os.environ.get("STAYMATCH_EMBEDDING_MODEL", EMBEDDING_MODEL)


def _spacy_cache() -> Path:
    return user_cache_path("staymatch") / f"{SPACY_MODEL}-3.8"
