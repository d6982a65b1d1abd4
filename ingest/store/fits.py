"""Saving and loading the fitted models, and deciding when they are due to be fitted again."""

from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection, select

from ingest.fitting.starter.weights import starter_digest, starter_models
from ingest.reading.models import Models
from recommender.domain.catalogue import Aspect, Catalogue, load_catalogue
from recommender.storage.settings import read_setting
from recommender.storage.tables import fits

OUTGROWN = 2  # times the reviews that the models were fitted among
CATALOGUE_SETTING = "catalogue"


@dataclass(frozen=True)
class SavedFit:
    models: Models
    reviews: int
    recipe: str

    def why_refit(self, reviews: int) -> str | None:
        if self.recipe != _recipe(self.models.catalogue):
            return "the catalogue or the starter weights changed"
        return "the reviews outgrew the models" if reviews >= OUTGROWN * self.reviews else None


def load_fit(connection: Connection) -> SavedFit | None:
    row = connection.execute(select(*fits.c["reviews", "recipe", "models"])).first()
    return (
        SavedFit(Models.from_bytes(row.models, current_catalogue(connection)), row.reviews, row.recipe) if row else None
    )


def current_models(connection: Connection) -> Models:
    """Weights that an earlier release fitted may not suit this one's features, so the starter's stand in for them."""
    saved = load_fit(connection)
    is_usable = saved and saved.recipe.endswith(starter_digest()[:16])
    return saved.models if saved and is_usable else starter_models(current_catalogue(connection))


def current_catalogue(connection: Connection) -> Catalogue:
    """Aspects that were once discovered stay in it, so that links to them survive a refit."""
    found = connection.scalar(select(fits.c.discovered)) or []
    discovered = tuple(Aspect.from_cluster(**settings) for settings in found)
    return load_catalogue(read_setting(connection, CATALOGUE_SETTING) or "", discovered)


def save_fit(connection: Connection, run_id: int, models: Models, clusterings: bytes, reviews: int) -> Models:
    """Gives the models as they were stored, so that this run reads exactly as later ones will."""
    discovered: dict[str, Any] = {found["id"]: found for found in connection.scalar(select(fits.c.discovered)) or []}
    for aspect in models.catalogue.aspects.values():
        if aspect.discovered:
            discovered.setdefault(
                aspect.id, {name: getattr(aspect, name) for name in ("id", "label", "better", "seeds")}
            )
    connection.execute(fits.delete())
    row = {"run_id": run_id, "reviews": reviews, "recipe": "", "discovered": list(discovered.values())}
    connection.execute(fits.insert(), row | {"models": models.packed, "clusterings": clusterings})
    connection.execute(fits.update().values(recipe=_recipe(current_catalogue(connection))))
    return current_models(connection)


def _recipe(catalogue: Catalogue) -> str:
    return f"{catalogue.digest[:16]}-{starter_digest()[:16]}"
