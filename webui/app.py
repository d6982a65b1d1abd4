"""The app factory."""

from importlib.resources import files

from flask import Blueprint, Flask, Response, request
from flask_compress import Compress
from flask_cors import CORS
from flask_smorest import Api
from jinja2 import StrictUndefined

from recommender.storage.database import Database
from recommender.wishes import past_review
from recommender.wishes.review_reader import ReviewReader
from webui import (
    api,
    carried_search,
    compare_page,
    crawlers,
    errors,
    hotel_pages,
    hotel_search,
    outside_links,
    owner_pages,
    review_page,
    review_search,
    search_page,
    site_pages,
    template_filters,
)
from webui.context import Settings, Tiles, close_snapshot
from webui.hosting import PRIVATE, Hosting

_PAGES = (
    search_page,
    hotel_pages,
    compare_page,
    hotel_search,
    owner_pages,
    review_page,
    review_search,
    site_pages,
    crawlers,
)


def create_app(
    database: Database, tiles: Tiles | None, review_reader: ReviewReader | None = None, hosting: Hosting = PRIVATE
) -> Flask:
    """Without a reader, the site says that a pasted review cannot be read."""
    app = Flask(__name__)
    app.debug = False  # whatever FLASK_DEBUG says
    app.extensions["staymatch"] = Settings(database, tiles, review_reader, hosting)
    app.config.update(
        API_TITLE="staymatch",
        API_VERSION="1",
        OPENAPI_VERSION="3.1.0",
        OPENAPI_URL_PREFIX="/",
        COMPRESS_ALGORITHM="gzip",
        COMPRESS_ALGORITHM_STREAMING="deflate",
        COMPRESS_LEVEL=4,
        MAX_CONTENT_LENGTH=past_review.MAX_BYTES,
    )
    app.json.sort_keys = False  # type: ignore[attr-defined]
    app.jinja_env.lstrip_blocks = True
    app.jinja_env.undefined = StrictUndefined  # or a mistyped field would quietly show as nothing
    app.add_template_global(hosting.shown_photo)
    Compress(app)
    if hosting.api_origins:
        origins = list(hosting.api_origins)
        CORS(app, resources=r"/api/|/openapi\.json$", origins=origins, send_wildcard=True, always_send=False)
    documented = Api(app)
    for name, schema in api.blueprint.schemas.items():
        documented.spec.components.schema(name, schema)
    documented.register_blueprint(api.blueprint)
    leaflet = str(files("js_lib_leaflet") / "static" / "js_lib_leaflet")
    app.register_blueprint(Blueprint("leaflet", __name__, static_folder=leaflet, static_url_path="/leaflet"))
    for module in (*_PAGES, carried_search, outside_links, template_filters):
        app.register_blueprint(module.blueprint)
    errors.register(app)
    app.teardown_request(close_snapshot)

    headers = _security_headers(tiles, hosting)

    @app.after_request
    def secure(response: Response) -> Response:
        response.headers.update(headers)
        response.headers.setdefault("Cache-Control", "no-store" if request.method == "POST" else "no-cache")
        return response

    return app


def _security_headers(tiles: Tiles | None, hosting: Hosting) -> dict[str, str]:
    # Leaflet blanks a tile that it no longer needs with a data: image.
    images = " ".join(["'self'", *(["data:", tiles.origin] if tiles else []), *hosting.photo_hosts])
    return {
        "Content-Security-Policy": (
            f"default-src 'none'; script-src 'self'; style-src 'self'; img-src {images}; connect-src 'self'; "
            "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
        ),
        "Referrer-Policy": "strict-origin-when-cross-origin",  # tile servers need the origin, and get no search
        "X-Content-Type-Options": "nosniff",
        "Permissions-Policy": "geolocation=(self)",
    }
