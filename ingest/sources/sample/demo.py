"""The demo's own database."""

import hashlib
import tempfile
from pathlib import Path

from platformdirs import user_cache_path

from ingest.pipeline import ingest
from ingest.progress import Progress
from ingest.sources.opening import open_files
from ingest.sources.options import ReadOptions
from ingest.sources.sample.generator import write_sample
from recommender.storage.database import Database


def demo_database(progress: Progress) -> Database:
    """It lives in the user's cache, whatever STAYMATCH_DB says, and is filled once for each version of the sample."""
    folder = user_cache_path("staymatch", ensure_exists=True)
    with tempfile.TemporaryDirectory() as scratch:
        sample = Path(scratch, "sample.csv")
        write_sample(sample)
        database = Database(folder / f"demo-{hashlib.sha256(sample.read_bytes()).hexdigest()[:8]}.db")
        ingest(database, open_files([sample], ReadOptions(), progress), progress, is_sample=True)
    return database
