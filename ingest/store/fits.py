"""Saving and loading the fitted models, and deciding when they are due to be fitted again."""

from collections.abc import Set
from dataclasses import asdict, dataclass

from sqlalchemy import Connection, select

from ingest.arrays import pack
from ingest.reading.models import Models, starter_models
from ingest.reading.reader import reader_version
from recommender.domain.catalogue import Aspect, Catalogue, load_catalogue
from recommender.storage.settings import CATALOGUE_SETTING, read_setting, write_setting
from recommender.storage.tables import fits, runs

OUTGROWN = 2  # times the reviews that the models were fitted among
READER_SETTING = "reader_version"


@dataclass(frozen=True)
class _Discovery:
    """A discovered aspect, as it is stored."""

    id: str
    label: str
    better: str
    seeds: list[str]

    def aspect(self) -> Aspect:
        return Aspect.from_cluster(self.id, self.label, self.better, self.seeds)


def has_fit(connection: Connection) -> bool:
    return connection.scalar(select(fits.c.run_id)) is not None


def is_read_by_this_version(connection: Connection) -> bool:
    return bool(read_setting(connection, READER_SETTING) == reader_version())


def why_refit(connection: Connection, reviews: int, is_asked: bool) -> str | None:
    """It completes "The models were fitted because". None where the saved ones will do."""
    saved = connection.execute(select(fits.c.reviews, fits.c.recipe)).first()
    if saved is None:
        return "this is the first run"
    if is_asked:
        return "you asked"
    if not is_read_by_this_version(connection):
        return "another version of the reader had read the stored reviews"
    if saved.recipe != current_catalogue(connection).digest:
        return "the catalogue changed"
    if reviews >= OUTGROWN * saved.reviews:
        return "the reviews outgrew the models"
    return None


def saved_models(connection: Connection) -> Models:
    """Only the version of the reader that fitted them can load them."""
    return Models.from_bytes(connection.execute(select(fits.c.models)).scalar_one(), current_catalogue(connection))


def usable_models(connection: Connection) -> Models:
    """The database's own, or the starter's where it has none that this reader can use."""
    if is_read_by_this_version(connection):
        return saved_models(connection)
    return starter_models(current_catalogue(connection))


def current_catalogue(connection: Connection) -> Catalogue:
    """Aspects that were once discovered stay in it, so that links to them survive a refit."""
    return _catalogue(connection, _discoveries(connection))


def save_fit(connection: Connection, run_id: int, models: Models, clusterings: bytes, reviews: int) -> None:
    """The same run must read every review with them, since the database now counts as read by this version."""
    discoveries = _discoveries(connection)
    known = {discovery.id for discovery in discoveries}
    discoveries += [
        _Discovery(aspect.id, aspect.label, aspect.better, list(aspect.seeds))
        for aspect in models.catalogue.aspects.values()
        if aspect.discovered and aspect.id not in known
    ]
    connection.execute(fits.delete())
    connection.execute(
        fits.insert().values(
            run_id=run_id,
            reviews=reviews,
            recipe=_catalogue(connection, discoveries).digest,
            discovered=[asdict(discovery) for discovery in discoveries],
            models=models.packed,
            clusterings=clusterings,
        )
    )
    write_setting(connection, READER_SETTING, reader_version())


def forget_discoveries(connection: Connection, vanished_terms: Set[str]) -> None:
    """The aspects that were discovered from these terms, and the figures of earlier fits."""
    kept = [asdict(found) for found in _discoveries(connection) if vanished_terms.isdisjoint([found.id, *found.seeds])]
    connection.execute(fits.update().values(discovered=kept))
    connection.execute(runs.update().values(metrics=None))


def discard_models(connection: Connection) -> None:
    """The next ingest fits them again, and the starter's serve until then."""
    connection.execute(fits.update().values(models=b"", clusterings=pack({})))
    write_setting(connection, READER_SETTING, "")


def shipped_models(connection: Connection) -> Models:
    """With the operator's catalogue, and nothing that was learnt from this database."""
    return starter_models(_catalogue(connection, []))


def _discoveries(connection: Connection) -> list[_Discovery]:
    return [_Discovery(**stored) for stored in connection.scalar(select(fits.c.discovered)) or []]


def _catalogue(connection: Connection, discoveries: list[_Discovery]) -> Catalogue:
    changes = read_setting(connection, CATALOGUE_SETTING) or ""
    return load_catalogue(changes, tuple(discovery.aspect() for discovery in discoveries))
