"""A column's job is told from what it holds and what its heading means. All texts here are model-written."""

import json
import subprocess
import sys
from datetime import date

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from recommender.domain.errors import UserError
from tests.files import BAD, FAIR, GOOD, doubts, opened, read, table, values
from tests.support import ROOT


def test_a_file_in_another_language_needs_no_option(saved):
    path = saved(
        "Nome struttura;Utente;Punteggio;Recensione;Data recensione;Risposta;Tipo di viaggio\n"
        "Il Faro;Luca;9;Camera pulita e personale gentile.;12 lug 2022;Grazie per la sua recensione.;In coppia\n"
        "Il Faro;Sara;3;Bagno sporco e colazione scadente.;3 ago 2022;Ci scusiamo per il disagio.;Viaggio di lavoro\n"
    )
    first, second = read(path)
    assert (first.hotel.name, first.guest, first.score, first.date) == ("Il Faro", "Luca", 9, date(2022, 7, 12))
    assert (first.text, first.trip.party, second.trip.purpose) == (
        "Camera pulita e personale gentile.", "couple", "business",
    )  # fmt: skip


@pytest.mark.parametrize(
    ("written", "party", "purpose"),
    [("家庭亲子", "family", None), ("商务出差", None, "business"), ("Persona que viaja sola", "solo", None)],
)
def test_a_traveller_type_in_any_language(saved, written, party, purpose):
    [trip] = values("trip", saved(table("hotel,text,trip_type", ("Fern Inn", GOOD, written))))
    assert (trip.party, trip.purpose) == (party, purpose)


def test_an_empty_column_never_beats_a_full_one(saved):
    [row] = read(saved(table("hotel,text,comment,rating,stars", ("Fern Inn", "", GOOD, "", 4))))
    assert (row.text, row.score) == (GOOD, 8)


def test_a_count_of_reviews_is_no_text(saved):
    assert values("text", saved(table("name,reviews,review_text", ("Hotel Elm", 812, GOOD)))) == [GOOD]


def test_a_guests_city_does_not_split_the_hotel(saved):
    rows = [("Fern Inn", *guest, GOOD) for guest in (("Ann", "Lyon", "France"), ("Bob", "Graz", "Austria"))]
    path = saved(table("hotel,guest,city,country,text", *rows))
    assert len(set(values("hotel", path))) == 1
    assert values("nationality", path) == ["France", "Austria"]
    assert "--column city=city" in doubts(path)
    assert len(set(values("hotel", path, columns={"city": "city"}))) == 2


def test_namesakes_keep_their_countries(saved):
    rows = [("Hotel Elm", "Ann", 9.1, "Austria", GOOD), ("Hotel Elm", "Bob", 6.2, "Italy", BAD)]
    hotels = values("hotel", saved(table("hotel,guest,avg_rating,country,text", *rows)))
    assert [hotel.country for hotel in hotels] == ["Austria", "Italy"]


def test_a_title_may_be_the_hotel_and_a_name_the_guest(saved):
    place = {"title": "Hotel Elm", "address": "1 Elm Way, Graz", "totalScore": 4.4}
    records = [place | {"name": name, "stars": stars, "text": GOOD} for name, stars in (("Ann", 5), ("Bob", 4))]
    found = [(row.hotel.name, row.guest, row.score, row.title) for row in read(saved(json.dumps(records)))]
    assert found == [("Hotel Elm", "Ann", 10, None), ("Hotel Elm", "Bob", 8, None)]


def test_reviews_may_lie_deep_in_a_document_about_their_hotel(saved):
    reviews = [{"text": GOOD, "rate": 5, "tripDate": "May 2024"}, {"text": BAD, "rate": 1, "tripDate": "May 2024"}]
    hotel = {"name": "Elm Lodge", "rating": 3.9, "geo": {"latitude": 35.9, "longitude": 14.5}, "reviews": reviews}
    first, second = read(saved(json.dumps({"status": "OK", "result": hotel})))
    assert (first.hotel.name, first.hotel.position, first.score, second.score) == ("Elm Lodge", (35.9, 14.5), 10, 2)


def test_an_object_in_a_cell_gives_its_fields(saved):
    rows = [("Fern Inn", f"\"{{'service': 3.0, 'overall': {score}}}\"", text) for score, text in ((5, GOOD), (2, ""))]
    assert values("score", saved(table("hotel,ratings,text", *rows))) == [10, 4]


def test_bytes_in_parquet_are_text(tmp_path):
    pq.write_table(pa.table({"hotel": [b"Fern Inn"], "text": ["Café".encode()]}), tmp_path / "reviews")
    assert values("text", tmp_path / "reviews") == ["Café"]


def test_a_file_may_have_no_header(saved):
    rows = [
        ("Elm Hotel", "2024-03-01", 50, GOOD),
        ("Elm Hotel", "2024-03-05", 10, BAD),
        ("Elm Hotel", "2024-03-09", 30, FAIR),
    ]
    found = read(saved(table("", *rows)))
    assert [(row.hotel.name, row.date.day, row.score, row.text) for row in found] == [
        ("Elm Hotel", 1, 10, GOOD), ("Elm Hotel", 5, 2, BAD), ("Elm Hotel", 9, 6, FAIR),
    ]  # fmt: skip


def test_a_tripadvisor_address_names_the_hotel_whatever_its_tokens(saved):
    page = "https://www.tripadvisor.com/Hotel_Review-g1-d42-Reviews-Elm_Court-Hue_Thua_Thien_Hue_Province.html"
    [hotel] = set(values("hotel", saved(table("url,text", (page, GOOD), (f"{page}?token=A1", BAD)))))
    assert (hotel.name, hotel.default_city, hotel.page_key) == ("Elm Court", "Hue", "tripadvisor:d42")
    assert hotel.listing.url == page


def test_a_column_that_repeats_or_translates_the_others_adds_nothing(saved):
    row = ("Fern Inn", "A soft bed", "A cold shower", "liked: A soft bed. disliked: A cold shower.", "Ein weiches Bett")
    path = saved(table("hotel,liked,disliked,full_review,textTranslated", row))
    assert (values("text", path), doubts(path)) == ([None], "")


def test_complaints_under_any_heading_are_read_as_such(saved):
    rows = [("Kind staff and a comfy bed", "The shower was cold"), ("A great breakfast", "Dirty carpet and rude staff")]
    first = read(saved(table("What went well,Moans", *rows)), hotel="Fern Inn")[0]
    assert (first.liked, first.disliked) == rows[0]


def test_prose_that_is_left_unread_is_named_with_an_option_that_reads_it(saved):
    path = saved(table("hotel,First,Second", ("Fern Inn", GOOD, BAD)))
    chosen = {"text": "First", "liked": "", "disliked": ""}
    assert '--column text="First+Second"' in doubts(path, columns=chosen)
    assert values("text", path, columns=chosen | {"text": "First+Second"}) == [f"{GOOD}\n{BAD}"]


def test_replies_among_the_reviews_are_rejected(saved):
    reply = '"Dear Guest,\nThank you for your review. We hope to see you at our hotel again."'
    letter = '"Dear all,\nthe room was dirty and I want my money back."'
    found = read(saved(table("hotel,text", *(("Fern Inn", text) for text in (GOOD, reply, letter)))))
    assert [getattr(row, "reason", None) for row in found] == [None, "it is the hotel's reply", None]


def test_every_column_name_in_an_error_is_accepted(saved):
    path = saved(table(f"details.{'very' * 12}.long,,{'x' * 120}", (1, 2, 3), (4, 5, 6)))
    with pytest.raises(UserError) as error:
        read(path, columns={"text": "absent"})
    names = str(error.value).partition("Its columns are ")[2].strip("'.").split("', '")
    assert [values("text", path, hotel="Inn", columns={"text": name})[0] for name in names] == ["1", "2", "3"]


@pytest.mark.parametrize(
    ("ids", "expected"),
    [((5012, 5013), ["5012", "5013"]), ((1, 2), [None, None]), (("ab12cd", "ab12cd"), [None, None])],
)
def test_an_id_is_a_reviews_own_unless_it_numbers_rows_or_comes_twice(saved, ids, expected):
    rows = [(own_id, "Fern Inn", text) for own_id, text in zip(ids, (GOOD, BAD), strict=True)]
    assert values("own_id", saved(table("review_id,hotel,text", *rows))) == expected


def test_two_sites_may_share_an_id(saved):
    path = saved(table("review_id,site,hotel,text", (700, "Booking.com", "Inn", GOOD), (700, "Agoda", "Inn", BAD)))
    assert values("own_id", path) == ["booking:700", "agoda:700"]


def test_other_options_give_another_reading(saved):
    path = saved(table("hotel,score,text", ("Fern Inn", 8, GOOD)))
    digests = [opened(path, **options).reviews[0].reading_digest for options in ({}, {}, {"scale": 100})]
    assert digests[0] == digests[1] != digests[2]


def test_plain_headings_load_no_model(saved):
    path = saved(table("hotel,city,date,score,text", ("Fern Inn", "Graz", "2024-03-01", 8, GOOD)))
    script = f"import sys, pathlib, tests.files; tests.files.read(pathlib.Path({str(path)!r})); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True, check=True)
    assert {"onnxruntime", "dateparser", "scipy"}.isdisjoint(loaded.stdout.split())


def test_a_long_text_is_kept_beside_short_boxes_that_quote_it(saved):
    text = f"{GOOD} The breakfast had fresh fruit and eggs and the garden was quiet all week. {BAD}"
    assert values("text", saved(table("hotel,pros,cons,text", ("Fern Inn", "Spotless room", "Rude staff", text)))) == [
        text
    ]


def test_coordinates_under_any_heading(saved):
    [hotel] = values("hotel", saved(table("hotel,enlem,boylam,text", ("Fern Inn", 41.0082, 28.9784, GOOD))))
    assert hotel.position == (41.0082, 28.9784)


def test_short_boxes_under_rare_headings_are_told_by_their_tone(saved):
    rows = [("Krásná zahrada.", "Špinavý koberec."), ("Výborná snídaně.", "Hlučný pokoj.")]
    first = read(saved(table("Klady,Zápory", *rows)), hotel="Fern Inn")[0]
    assert (first.liked, first.disliked) == rows[0]


def test_a_probability_is_no_score(saved):
    assert values("score", saved(table("hotel,score,text", ("Inn", 0.98, GOOD), ("Inn", 0.71, BAD)))) == [None, None]
