import pytest

from ingest.review_model import REVIEW_MODEL
from recommender.storage.database import Database
from webui.app import create_app


@pytest.fixture
def site(sample_db):
    return create_app(Database(sample_db), None, REVIEW_MODEL).test_client()
