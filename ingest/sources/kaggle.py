"""Getting the Booking.com reviews from Kaggle. No login is needed."""

import sys
from contextlib import redirect_stdout
from pathlib import Path

from recommender.domain.errors import UserError

DATASET = "jiashenliu/515k-hotel-reviews-data-in-europe"


def download_booking_reviews() -> Path:
    """The folder in kagglehub's cache that holds them."""
    try:
        with redirect_stdout(sys.stderr):  # kagglehub logs to standard output, which is for results
            import kagglehub

            # With a version in the handle, a cached copy needs no network.
            return Path(kagglehub.dataset_download(f"{DATASET}/versions/1"))
    except Exception as error:
        raise UserError(
            f"Could not download the reviews from Kaggle ({type(error).__name__}). Check the connection, or download "
            f"archive.zip from https://www.kaggle.com/datasets/{DATASET} and run `staymatch ingest archive.zip`."
        ) from error
