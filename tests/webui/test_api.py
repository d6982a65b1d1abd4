import json
import re

import pytest
from pydantic import TypeAdapter, ValidationError

from recommender.directory.aspects import Aspects
from recommender.directory.hotel_names import NamedHotels
from recommender.directory.needs import Needs
from recommender.hotel.profile import Profile
from recommender.hotel.review_list import Reviews
from recommender.search.answers import Recommendations
from recommender.search.city_reviews import CityReviews
from recommender.storage.database import Database
from tests.support import review, reviews, run_json
from webui.api import Cities, Places
from webui.app import create_app

ANSWERS = {
    "recommendations?city=London": Recommendations,
    "recommendations?near=51.5,0&want=bed:2&q=bar+xyzzy&party=solo&purpose=business": Recommendations,
    "recommendations?near=0,0&must=bed&radius=1": Recommendations,
    "recommendations?city=London&must=pool&want=kettle&unknown=true": Recommendations,
    "hotels/3": Profile,
    "hotels/3/reviews?aspect=staff&polarity=positive&traveller=family": Reviews,
    "hotels/3/reviews?q=friendly+staff": Reviews,
    "hotels?q=hose": NamedHotels,
    "reviews?city=London&q=breakfast&offset=5": CityReviews,
    "aspects": Aspects,
    "needs": Needs,
    "cities": Cities,
    "places?q=lon": Places,
}


def test_every_answer_fits_its_documented_schema(any_db, sample_file, sample_db):
    if isinstance(any_db, str):
        run_json("ingest", sample_file, "--db", any_db)
    client = create_app(Database(any_db if isinstance(any_db, str) else sample_db), None).test_client()
    reference = create_app(Database(sample_db), None).test_client()
    for path, answer_type in ANSWERS.items():
        answer = client.get(f"/api/v1/{path}")
        assert answer.status_code == 200, path
        TypeAdapter(answer_type).validate_json(answer.data, strict=True, extra="forbid")
        assert answer.json == reference.get(f"/api/v1/{path}").json, path


def test_an_answer_with_a_field_missing_does_not_fit(client):
    profile = client.get("/api/v1/hotels/3").json
    del profile["overall"]["standing"]
    with pytest.raises(ValidationError, match=r"overall\.standing"):
        TypeAdapter(Profile).validate_json(json.dumps(profile))


def test_openapi_requires_every_field_of_every_answer(client):
    document = client.get("/openapi.json")
    schemas = document.json["components"]["schemas"]
    assert set(re.findall(r"#/components/schemas/(\w+)", document.text)) <= set(schemas)
    for path, answer_type in ANSWERS.items():
        assert set(schemas[answer_type.__name__]["required"]) == set(client.get(f"/api/v1/{path}").json)
    [found] = client.get("/api/v1/recommendations?city=London&limit=1").json["results"]
    assert set(schemas["Result"]["required"]) == set(found)
    assert schemas["WishScore"]["properties"]["score"]["description"] == "0 to 10."
    sent = document.json["paths"]["/api/v1/cities"]["get"]["responses"]["200"]["content"]["application/json"]
    assert sent["schema"] == {"$ref": "#/components/schemas/Cities"}


def test_openapi_describes_every_route_and_its_limits(client):
    paths = client.get("/openapi.json").json["paths"]
    assert len(paths) == 10
    parameters = {found["name"]: found["schema"] for found in paths["/api/v1/recommendations"]["get"]["parameters"]}
    assert (parameters["limit"]["maximum"], parameters["q"]["maxLength"]) == (500, 500)


def test_the_api_and_the_command_give_the_same_json(client, site_db):
    command = run_json("recommend", "--city", "Barcelona", "--want", "quiet:3", "--want", "breakfast", "--db", site_db)
    assert client.get("/api/v1/recommendations?city=Barcelona&want=quiet:3&want=breakfast").json == command


@pytest.mark.parametrize(
    ("path", "cause"),
    [
        ("recommendations", "city or a position"),
        ("recommendations?city=London&near=1,1", "city or a position"),
        ("recommendations?near=NaN,0", "near: Latitude"),
        ("recommendations?near=200,0", "near: Latitude"),
        ("recommendations?near=1", "LAT,LNG"),
        ("recommendations?city=Atlantis%00", "no hotels in"),
        ("recommendations?city=London&want=sleep", "no aspect 'sleep'"),
        ("recommendations?city=London&want=bed:inf", "weight of bed"),
        ("recommendations?city=London&radius=nan", "radius"),
        ("recommendations?city=London&limit=1000000000", "limit"),
        ("recommendations?city=London&offset=-1", "offset"),
        ("recommendations?city=London&party=crowd", "party"),
        (f"recommendations?city=London&q={'a' * 10_000}", "q: Longer"),
        ("hotels/99999999999999999999999", "no hotel"),
        ("hotels/1/reviews?aspect=';--", "no aspect"),
        ("hotels/1/reviews?polarity=good", "polarity"),
        ("hotels", "q: Missing"),
        ("hotels?q=inn&city=Atlantis", "no hotels in"),
        (f"hotels/1/reviews?q={'a' * 201}", "q: Longer"),
        ("reviews?q=bed", "city: Missing"),
        ("reviews?city=London", "q: Missing"),
        ("places", "q: Missing"),
        ("nothing", "nothing at this address"),
    ],
    ids=lambda value: value[:50],
)
def test_a_bad_parameter_gets_a_4xx_that_names_it(client, path, cause):
    answer = client.get(f"/api/v1/{path}")
    assert answer.status_code in (404, 422)
    assert cause in answer.json["message"]


@pytest.mark.parametrize(
    ("typed", "name", "within"),
    [
        ("Wien", "Vienna", "Austria"),
        ("paddington", "Paddington", "London"),
        ("Heathrow", "London Heathrow Airport", "London"),
        ("AMS", "Amsterdam", "The Netherlands"),
        ("sagrada fam", "Sagrada Família", "Barcelona"),
        ("New York", "New York City", "NY, United States"),
    ],
)
def test_places(client, typed, name, within):
    first = client.get("/api/v1/places", query_string={"q": typed}).json["places"][0]
    assert (first["name"], first["within"]) == (name, within)


def test_reviews_are_filtered_and_their_opinions_marked(any_db, add):
    rows = reviews(3, "Fern Inn", "Olé 😀. Great bed", "Rude staff", tags="Couple") + reviews(
        2, "Fern Inn", "", "Awful bed"
    )
    add(any_db, rows)
    client = create_app(Database(any_db), None).test_client()

    def found(query):
        answer = client.get(f"/api/v1/hotels/1/reviews?{query}").json
        parts = [part for listed in answer["reviews"] for part in listed["parts"]]
        return answer["total"], {
            part["text"][span["start"] : span["end"]] for part in parts for span in part["opinions"]
        }

    assert found("aspect=bed") == (5, {"Great bed", "Awful bed"})
    assert found("aspect=bed&polarity=negative") == (2, {"Awful bed"})
    assert found("traveller=couple") == (3, {"Great bed", "Rude staff"})
    assert found("term=Staff&limit=1") == (3, {"Rude staff"})


def test_alternatives_fix_the_weak_point(client):
    profiles = [client.get(f"/api/v1/hotels/{number}").json for number in range(3, 12)]
    pairs = [(profile, other) for profile in profiles for other in profile["alternatives"]]
    assert len(pairs) > 5
    for profile, other in pairs:
        assert other["aspect"]["score"] > profile["aspects"][profile["weak_point"]]["score"] + 0.3
        assert other["city"] == profile["city"]
        assert other["distance_km"] < 5


def test_an_empty_database_says_how_to_fill_it_and_a_refresh_needs_no_restart(any_db, add):
    client = create_app(Database(any_db), None).test_client()
    assert "staymatch ingest --kaggle" in client.get("/").text
    assert [client.get(path).status_code for path in ("/healthz", "/api/v1/cities")] == [503, 503]
    for count, name in enumerate(["Alder House", "Birch Lodge"], 1):
        add(any_db, [review(name, "Nice")])
        assert name in client.get("/").text
        assert client.get("/healthz").json["hotels"] == count
