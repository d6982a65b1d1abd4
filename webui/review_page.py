"""From a review that the traveller wrote to wishes. The text comes in a POST, so that no address ever holds it."""

from flask import Blueprint, render_template, request

from recommender.directory.cities import all_cities
from recommender.domain.errors import UserError
from recommender.wishes.past_review import MAX_CHARACTERS, wishes_from_review
from webui.context import data, settings

blueprint = Blueprint("review", __name__)


@blueprint.route("/my-review", methods=["GET", "POST"])
def page() -> tuple[str, int]:
    text, found, mistake = request.form.get("text", ""), None, None
    cities = [(city.label, city.label) for city in all_cities(data()).values()]
    if request.method == "POST":
        try:
            found = wishes_from_review(data(), settings().review_reader, text)
        except UserError as error:
            mistake = str(error)  # shown beside the text, so that it can be put right
    shown = render_template(
        "stays/review.html",
        text=text,
        longest=MAX_CHARACTERS,
        found=found,
        problem=mistake or (found and found.note),
        cities=cities,
        city=request.values.get("city", "")[:100],
    )
    return shown, 422 if mistake else 200
