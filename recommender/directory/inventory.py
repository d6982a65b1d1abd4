"""What the database holds: totals, sources, runs, and each aspect's terms."""

from typing import Any

from sqlalchemy import func, select

from recommender.directory.hotels import all_aspects, all_cities
from recommender.storage.settings import IS_SAMPLE, read_setting
from recommender.storage.snapshot import Snapshot, remembered
from recommender.storage.tables import hotels, runs, sources, terms


@remembered
def totals(data: Snapshot) -> dict[str, Any]:
    sums = func.count(), func.sum(hotels.c.reviews), func.min(hotels.c.first_review), func.max(hotels.c.last_review)
    count, reviews, first, last = data.rows(select(*sums).where(hotels.c.reviews > 0))[0]
    return {
        "hotels": count,
        "reviews": reviews,
        "first_review": first and first.isoformat(),
        "last_review": last and last.isoformat(),
        "is_sample": bool(read_setting(data.connection, IS_SAMPLE)),
        "refresh": data.run_id,
    }


def list_sources(data: Snapshot) -> list[dict[str, Any]]:
    query = select(*sources.c["id", "name", "rows", "run_id"]).where(~sources.c.removed).order_by(sources.c.id)
    return [row._asdict() for row in data.rows(query)]


def latest_metrics(data: Snapshot) -> dict[str, Any]:
    """Of the run that fitted the models in use."""
    query = select(runs.c.metrics).where(runs.c.metrics.is_not(None)).order_by(runs.c.id.desc()).limit(1)
    return dict(data.rows(query)[0].metrics)


def status(data: Snapshot) -> dict[str, Any]:
    history = data.rows(select(*runs.c["id", "finished_at", "action", "summary"]).order_by(runs.c.id))
    metrics = latest_metrics(data)
    return totals(data) | {
        "cities": [city.as_json() for city in all_cities(data).values()],
        "classifier": metrics["sentiment"] and metrics["sentiment"]["chosen"],
        "clustering": metrics["aspects"] and metrics["aspects"]["chosen"],
        "sources": list_sources(data),
        "runs": [
            run.summary | {"id": run.id, "finished_at": f"{run.finished_at}Z", "action": run.action} for run in history
        ],
        "approximate": [
            row._asdict()
            for row in data.rows(select(*hotels.c["id", "name"]).where(hotels.c.approximate, hotels.c.reviews > 0))
        ],
    }


def list_aspects(data: Snapshot) -> list[dict[str, Any]]:
    """Terms are commonest first: nouns from the seeds and clusters, then the words that imply the aspect."""
    found: dict[str, dict[str, Any]] = {
        aspect.id: {name: getattr(aspect, name) for name in ("id", "label", "discovered", "mentions")}
        | {"terms": [], "implied_by": []}
        for aspect in all_aspects(data).values()
    }
    query = select(terms).where(terms.c.aspect.in_(found), terms.c.mentions > 0)
    for row in data.rows(query.order_by(terms.c.mentions.desc(), terms.c.term)):
        found[row.aspect]["terms" if row.origin in ("seeds", "cluster") else "implied_by"].append(row.term)
    return list(found.values())
