import pytest

from tests.support import reviews, run, write_csv

CITIES = {
    "London": (51.51, -0.12),
    "Paris": (48.86, 2.35),
    "Barcelona": (41.39, 2.17),
    "Milan": (45.46, 9.19),
    "Vienna": (48.21, 16.37),
    "Amsterdam": (52.37, 4.89),
}


@pytest.fixture(scope="session")
def cities_db(tmp_path_factory):
    """Two hotels in each of the cities that have landmarks. Do not write to it."""
    rows = []
    for city, (lat, lng) in CITIES.items():
        rows += reviews(3, f"{city} Hush", "So quiet at night", city=city, lat=lat, lng=lng)
        rows += reviews(3, f"{city} Lido", "Great pool", "Very noisy", city=city, lat=lat, lng=lng - 0.05)
    db = tmp_path_factory.mktemp("cities") / "cities.db"
    run("ingest", write_csv(db.with_suffix(".csv"), rows), "--db", db)
    return db
