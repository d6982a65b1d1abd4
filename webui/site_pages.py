"""How it works, and the health check."""

from flask import Blueprint, Response, jsonify, render_template

from recommender.directory.cities import all_cities
from recommender.directory.inventory import list_sources, totals
from webui.context import data, settings

blueprint = Blueprint("site", __name__)


@blueprint.get("/about")
def about() -> str:
    return render_template(
        "about.html",
        cities=list(all_cities(data()).values()),
        sources=list_sources(data()),
        tiles=settings().tiles,
        photo_hosts=settings().hosting.photo_hosts,
    )


@blueprint.get("/healthz")
def health() -> Response:
    found = totals(data())
    return jsonify(status="ok", hotels=found.hotels, refresh=found.refresh)
