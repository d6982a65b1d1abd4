"""A file as people really save it gives the same reviews as a clean one."""

import csv
import gzip
import io
import json
import tempfile
import zipfile
from datetime import date
from pathlib import Path

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ingest.sources.rows import Rejection
from recommender.domain.errors import UserError
from tests.files import doubts, read, values

HEADER = ["Hotel Name", "City", "Latitude", "Longitude", "Review Date", "Rating", "Review Text"]
ROWS = [
    ["Hôtel Fougère", "Paris", 48.85, 2.35, date(2017, 7, 17), 8.5, 'Café & croissants; "superb", really'],
    ["Hôtel Fougère", "Paris", 48.85, 2.35, date(2017, 7, 8), 6, "Two lines.\nIt wasn’t quiet."],
    ["41", "London", 51.5, -0.14, date(2016, 2, 3), 10, "Spotless"],
]


def contents(path, **options):
    return [row._replace(line=0) for row in read(path, **options)]


def delimited(rows, header=HEADER, above="", encoding="utf-8", cell=str, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows([header, *([cell(value) for value in row] for row in rows)])
    return (above + text.getvalue()).encode(encoding)


def records(rows):
    return [dict(zip(HEADER, row, strict=True)) for row in rows]


def workbook(rows):
    book, buffer = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["Notes"])
    sheet = book.create_sheet("Reviews")
    for row in [["Guest reviews"], [], HEADER, *rows]:
        sheet.append(row)
    book.save(buffer)
    return buffer.getvalue()


def parquet(rows):
    buffer = io.BytesIO()
    pq.write_table(pa.Table.from_pylist(records(rows)), buffer)
    return buffer.getvalue()


def zipped(rows):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("Hotel_Reviews.csv", delimited(rows))
        archive.writestr("__MACOSX/._Hotel_Reviews.csv", b"\0\5")
        archive.writestr("README.txt", "About these reviews")
    return buffer.getvalue()


def nested(rows):
    hotels = [
        {"name": hotel, "rating": 1, "location": {"city": city, "lat": lat, "lng": lng}}
        | {"reviews": [{"date": str(day), "rating": score, "text": text, "reply": {"text": "Thank you!"}}]}
        for hotel, city, lat, lng, day, score, text in rows
    ]
    return json.dumps({"data": hotels}).encode()


FORMS = {
    "tsv": lambda rows: delimited(rows, delimiter="\t"),
    "bom": lambda rows: delimited(rows, encoding="utf-8-sig"),
    "utf-16": lambda rows: delimited(rows, encoding="utf-16", delimiter="\t"),
    "gzip": lambda rows: gzip.compress(delimited(rows)),
    "zip": zipped,
    "xlsx": workbook,
    "parquet": parquet,
    "json": lambda rows: json.dumps(records(rows), default=str, indent=1).encode(),
    "json lines": lambda rows: "\n".join(json.dumps(record, default=str) for record in records(rows)).encode(),
    "nested json": nested,
    "shouting header": lambda rows: delimited(rows, [f" {name.upper().replace(' ', '_')} " for name in HEADER]),
    "title above": lambda rows: delimited(rows, above="sep=,\nReviews, July\n,,,\n\n") + b"\r\n,,,,,,\r\n",
    "units": lambda rows: delimited([["", "", "deg", "deg", "", "(1-10)", ""], *rows]),
    "fenced": lambda rows: delimited(rows, above="```csv\n") + b"```\n",
    "fenced json": lambda rows: f"```json\n{json.dumps(records(rows), default=str)}\n```".encode(),
    "decimal commas": lambda rows: delimited(
        rows, delimiter=";", cell=lambda value: str(value).replace(".", ",") if isinstance(value, float) else value
    ),
}
SPELLINGS = {
    "windows": lambda rows: delimited(rows, encoding="cp1252"),
    "entities": lambda rows: delimited(
        rows, cell=lambda value: str(value).replace("&", "&amp;").replace("é", "&eacute;")
    ),
} | {
    f"dates {form}": lambda rows, form=form: delimited(
        rows, cell=lambda v: v.strftime(form) if isinstance(v, date) else v
    )
    for form in (
        "%m/%d/%Y",
        "%d/%m/%y",
        "%d.%m.%Y",
        "%b %d %Y",
        "%d %B %Y",
        "%d-%b-%y",
        "%Y/%m/%d",
        "%Y-%m-%dT10:00:00Z",
    )
}


def test_a_clean_file(saved):
    first = read(saved(delimited(ROWS)))[0]
    assert (first.hotel.name, first.hotel.city, first.hotel.position) == ("Hôtel Fougère", "Paris", (48.85, 2.35))
    assert (first.line, first.date, first.score, first.text) == (2, *ROWS[0][4:])


@pytest.mark.parametrize("form", FORMS | SPELLINGS)
def test_any_form_reads_like_the_clean_file(saved, form):
    assert contents(saved((FORMS | SPELLINGS)[form](ROWS), "other")) == contents(saved(delimited(ROWS)))


_TEXTS = st.text('abé中 ,;"\n|', max_size=25).map(lambda text: f"Nice {text}.")
_ROWS = st.tuples(st.dates(date(2000, 1, 1), date(2024, 1, 1)), st.integers(51, 100), _TEXTS)


@given(st.lists(_ROWS, min_size=1, max_size=5), st.sampled_from(sorted(FORMS)))
def test_saving_again_in_any_form_gives_the_same_reviews(drawn, form):
    rows = [["Fern Inn", "Paris", 48.85, 2.35, day, score / 10, text] for day, score, text in drawn]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "reviews")
        path.write_bytes(FORMS[form](rows))
        assert [(row.date, row.score, row.text) for row in read(path)] == [tuple(row[4:]) for row in rows]


@given(st.permutations(range(len(HEADER))))
def test_the_order_of_the_columns_does_not_matter(order):
    header, *rows = ([row[number] for number in order] for row in [HEADER, *ROWS])
    with tempfile.TemporaryDirectory() as folder:
        clean, shuffled = Path(folder, "clean.csv"), Path(folder, "shuffled.csv")
        clean.write_bytes(delimited(ROWS))
        shuffled.write_bytes(delimited(rows, header))
        assert read(shuffled) == read(clean)


def test_a_json_item_that_is_no_object_is_reported_with_its_number(saved):
    review, rejection = read(saved('[{"hotel": "Fern Inn", "text": "Nice"}, 7]'))
    assert (review.text, rejection) == ("Nice", Rejection(2, "it is not an object with named fields"))


def test_the_first_accent_may_come_late(saved):
    rows = [ROWS[2]] * 20_000 + [ROWS[0]]
    for encoding in ("utf-8", "cp1252"):
        assert read(saved(delimited(rows, encoding=encoding)))[-1].text == ROWS[0][-1]


def dated(*dates):
    return "hotel,date,text\n" + "".join(f"Fern Inn,{day},Nice\n" for day in dates)


def test_the_whole_file_settles_day_and_month(saved):
    assert read(saved(dated("07-08-2017", "7/17/2017")))[0].date == date(2017, 7, 8)
    assert read(saved(dated("07-08-2017", "17/7/2017")))[0].date == date(2017, 8, 7)
    with pytest.raises(UserError, match=r"07/08/2017.*--date-order"):
        read(saved(dated("07/08/2017", "01/02/2017")))
    assert read(saved(dated("07/08/2017")), date_order="dmy")[0].date == date(2017, 8, 7)


def test_the_whole_file_settles_the_scale(saved):
    def scores(*written, **options):
        return [
            row.score
            for row in read(saved("hotel,rating,text\n" + "".join(f"Inn,{v},Nice\n" for v in written)), **options)
        ]

    assert scores(4, 5, 2) == [8, 10, 4]
    assert scores(4, 5, 9) == [4, 5, 9]
    assert scores("4/5", "7 out of 10") == [8, 7]
    with pytest.raises(UserError, match="--scale"):
        scores(3, 2)
    assert scores(3, 2, scale=5) == [6, 4]


def test_a_bad_value_costs_that_value_and_not_the_review(saved):
    [row] = read(saved("hotel,lat,lng,date,Reviewer_Score,text\nFern Inn,200,2,2099-01-01,great,Nice\n"))
    assert (row.text, row.date, row.score, row.hotel.position) == ("Nice", None, None, None)
    assert set(row.unreadable) == {"date", "score", "coordinates"}


@pytest.mark.parametrize("score", ["8,5", "8.50E+00", "\uff18\uff0e\uff15", "4.25/5", "Scored 8.5"])
def test_a_score_in_any_spelling(saved, score):
    assert read(saved(f"hotel;score;text\nFern Inn;{score};Nice\n"))[0].score == 8.5


def test_a_row_that_sums_up_the_others_is_no_review(saved):
    rows = read(saved("hotel,score,text\nFern Inn,9,Average\nFern Inn,7,\nAverage,8,\nElm Inn,6,\nTotal,22,\n"))
    assert len(rows) == 4
    assert (rows[0].text, rows[1].score, rows[2]) == ("Average", 7, Rejection(4, "it sums up the other rows"))


def test_a_bad_row_is_reported_with_its_line_and_swallows_no_other(saved):
    lines = ['Inn,"Two\nlines"', ",No hotel", 'Inn,"Unclosed', "Inn,Kept", "Inn,", "Inn,one,too many", 'Inn,"Last"']
    rows = read(saved("hotel,text\n" + "\n".join(lines)))
    assert [row.text for row in rows if not isinstance(row, Rejection)] == ["Two\nlines", "Kept", "Last"]
    reasons = {row.line: row.reason for row in rows if isinstance(row, Rejection)}
    assert list(reasons) == [4, 5, 7, 8]
    assert "no hotel" in reasons[4]
    assert "quotation" in reasons[5]
    assert "no text" in reasons[7]
    assert "3 cells" in reasons[8]


def test_booking_placeholders_and_tags(saved):
    tags = "\"[' Business trip ', ' Family with young children ', ' Family Room ', ' Stayed 2 nights ']\""
    header = "Hotel_Name,Review_Date,Negative_Review,Positive_Review,Reviewer_Score,Average_Score,Tags,lat,lng"
    [row] = read(saved(f"{header}\nH tel Th r se,8/3/2017,No Negative,No Positive,4.2,9,{tags},NA,NA\n"))
    assert (row.hotel.name, row.date, row.score) == ("Hôtel Thérèse", date(2017, 8, 3), 4.2)
    assert (row.liked, row.disliked, row.unreadable) == (None, None, ())
    assert (row.trip.party, row.trip.purpose, row.trip.room_type) == ("young-family", "business", "Family Room")


def test_a_rooms_name_is_not_the_party(saved):
    assert read(saved('hotel,text,tags\nFern Inn,Nice,"Couple, Family Deluxe"\n'))[0].trip.party == "couple"


def test_a_reply_is_never_the_text(saved):
    with pytest.raises(UserError, match="--column text=NAME"):
        read(saved(json.dumps([{"hotel": "Inn", "owner_response": {"text": "Thanks"}, "reply_text": "Thanks"}])))


def test_a_reviewers_name_is_not_taken_for_the_hotels(saved):
    path = saved("name,text\nGuest A,Nice\nGuest B,Fine\n")
    with pytest.raises(UserError, match="--hotel NAME"):
        read(path)
    assert {row.hotel.name for row in read(path, hotel="Fern Inn")} == {"Fern Inn"}


def test_the_user_can_name_the_columns(saved):
    path = saved("Export\nUnterkunft;Meinung\nFern Inn;Nice\n")
    [row] = read(path, columns={"hotel": "unterkunft", "text": "Meinung"}, city="Graz")
    assert (row.hotel.name, row.hotel.city, row.text) == ("Fern Inn", "Graz", "Nice")
    with pytest.raises(UserError, match="no column 'Text'"):
        read(path, columns={"hotel": "Unterkunft", "text": "Text"})


def test_a_booking_address_names_the_hotel(saved):
    [row] = read(saved('[{"startUrl": "https://www.booking.com/hotel/pt/fern-inn.en-gb.html", "likedText": "Nice"}]'))
    assert (row.hotel.name, row.hotel.country) == ("Fern Inn", "PT")


def test_a_folder_gives_its_review_files(saved, tmp_path):
    saved(delimited(ROWS[:1]), "a.csv")
    saved(FORMS["json"](ROWS[1:]), "b.JSON")
    saved("not reviews", "notes.md")
    assert len(read(tmp_path)) == 3


def test_an_overlong_text_costs_its_row(saved):
    rows = read(saved(f"hotel,text\nInn,{'a' * 50_001}\nInn,Nice\n"))
    assert "50,000 characters" in rows[0].reason
    assert rows[1].text == "Nice"


def test_two_stray_quotation_marks_do_not_swallow_the_rows_between(saved):
    rows = read(saved('hotel,score,text\nInn,8,"Open\nInn,9,Kept\nInn,3,A TV of 14"\n'))
    assert [getattr(row, "text", None) for row in rows] == [None, "Kept", 'A TV of 14"']


def test_damaged_bytes_cost_their_characters_and_are_counted(saved):
    path = saved("hotel,text\nInn,Café très bon\nInn,A ".encode() + b"\xff bed\n")
    assert values("text", path) == ["Café très bon", "A \ufffd bed"]
    assert "1 damaged character" in doubts(path)


def test_a_code_page_is_told_from_few_words_and_said_to_be_a_guess(saved):
    text = "Pokój był czysty a łóżko wygodne"
    path = saved(("hotel,text\n" + "Inn,The room was clean\n" * 50 + f"Inn,{text}\n").encode("cp1250"))
    assert values("text", path)[-1] == text
    assert "--encoding" in doubts(path)
    assert values("text", saved(f"hotel,text\nInn,{text}".encode("cp852")), encoding="cp852") == [text]


def test_a_rejected_review_takes_no_other_of_its_line_along(saved):
    reviews = [{"text": "Quiet at night", "rating": 9}, {"text": ""}, {"text": "A cold shower", "rating": 4}]
    rows = read(
        saved(json.dumps({"hotel": "Fern Inn", "reviews": reviews}) + "\n" + '{"hotel": "Elm Loft"}', "a.jsonl")
    )
    assert [(row.line, row.text, row.score) for row in rows[:2]] == [(1, "Quiet at night", 9), (1, "A cold shower", 4)]
    assert rows[2] == Rejection(1, "it has no text and no score")
