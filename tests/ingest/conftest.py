import pytest


@pytest.fixture
def saved(tmp_path):
    def saved(content, name="reviews.csv"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / name

    return saved
