import pytest
from hypothesis import given
from hypothesis import strategies as st
from ingest.reading.rules.split import split_clauses

from ingest.reading.findings import Reading, ReviewTexts
from ingest.reading.reader import read

SIGNS = {1: "+", 0: "=", -1: "-"}


def opinions(models, **parts):
    texts = ReviewTexts(1, 1, **parts)
    return {SIGNS[found.polarity] + found.aspect for found in read([texts], models).opinion_rows() if found.aspect}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("great staff, awful breakfast", "+staff -breakfast"),
        ("great staff awful breakfast", "+staff -breakfast"),
        ("Great location clean comfortable rooms", "+location +cleanliness +room"),
        ("the staff were lovely the breakfast was awful", "+staff -breakfast"),
        ("staff friendly room tiny wifi slow", "+staff -space -wifi"),
        ("loved the bed, the view and the pool", "+bed +view +wellness"),
        ("The bed, the view and the pool were great.", "+bed +view +wellness"),
        ("could hear every word next door", "-quiet"),
        ("We could hear every word next door.", "-quiet"),
        ("There was mould on the ceiling", "-cleanliness"),
        ("The room was clean but small.", "+cleanliness -space"),
        ("The room was far too hot.", "-climate"),
        ("The pool was too small.", "-wellness"),
        ("no bad smell", "+cleanliness"),
        ("not a speck of dust", "+cleanliness"),
        ("The cleaning lady was rude.", "-staff"),
        ("couldn't fault the staff", "+staff"),
        ("couldn t fault the staff", "+staff"),
        ("The bed wasn t comfortable", "-bed"),
        ("The bed was n't comfortable", "-bed"),
        ("breakfast could be better", "-breakfast"),
        ("Breakfast was ok.", "=breakfast"),
        ("we had breakfast at eight", ""),
        ("no wifi in the room", "-wifi"),
        ("Lots of good restaurants nearby.", "+location"),
    ],
)
def test_prose(starter, text, expected):
    assert opinions(starter, text=text) == set(expected.split())


@pytest.mark.parametrize("text", ["Lovely park", "Right next to Hyde Park", "Walking distance to Park Guell"])
def test_a_park_is_not_parking(starter, text):
    assert opinions(starter, liked=text) == {"+location"}


def test_only_the_box_gives_a_bare_noun_its_polarity(starter):
    assert opinions(starter, liked="Location") == {"+location"}
    assert opinions(starter, disliked="Location") == {"-location"}
    assert opinions(starter, disliked="The bed and the shower") == {"-bed", "-bathroom"}
    assert opinions(starter, text="Location") == set()


def test_the_words_overrule_the_box(starter):
    assert opinions(starter, disliked="rooms were compact but clean") == {"-space", "+cleanliness"}
    assert opinions(starter, disliked="Nothing the staff were wonderful") == {"+staff"}
    assert opinions(starter, liked="Good location but the bathroom was filthy") >= {"+location", "-cleanliness"}


def test_nothing_is_a_complaint_only_in_the_liked_box(starter):
    batch = [ReviewTexts(1, 1, liked="Nothing"), ReviewTexts(2, 1, disliked="Nothing")]
    findings = read(batch, starter)
    assert findings.opinion_rows() == []
    liked_nothing, disliked_nothing = findings.reading_rows()
    assert liked_nothing.tone < 0 < disliked_nothing.tone


@pytest.mark.parametrize("stop", [". ", " "])
def test_an_opinion_at_the_end_of_a_long_review_is_found(starter, stop):
    text = f"We came over on the Friday and went to see my aunt and her two cats{stop}" * 25 + "The mattress was awful"
    assert len(text.split()) > 400
    assert opinions(starter, text=text) == {"-bed"}


@pytest.mark.parametrize(
    "text",
    [
        "Die Bar war bis spät laut und das Restaurant war teuer.",
        "Le parking est trop cher et le service du restaurant est lent.",
        "El wifi no funciona y el spa estaba cerrado.",
        "Posizione ottima, ma il bar era chiuso",
        "Hotel Con Personal Muy Amable Y Buen Desayuno",
        "房间很小 wifi 很慢",
    ],
)
def test_another_language_yields_no_opinions(starter, text):
    findings = read([ReviewTexts(1, 1, disliked=text)], starter)
    assert findings.opinion_rows() == []
    assert findings.reading_rows() == [Reading(hotel_id=1, review_id=1, tone=None, is_foreign=True)]
    assert findings.foreign_reviews == 1


def test_misspelt_english_is_still_english(starter):
    assert opinions(starter, liked="Staff verry frendly") == {"+staff"}


def test_foreign_names_leave_a_text_english(starter):
    assert opinions(starter, liked="Great location near Schönbrunner Straße Längenfeldgasse") == {"+location"}


def test_a_guest_who_misses_a_thing_says_that_it_is_absent(starter):
    batch = [ReviewTexts(number, 1, disliked=text) for number, text in enumerate(["No pool", "The pool was not warm"])]
    assert [opinion.absent for opinion in read(batch, starter).opinion_rows()] == [True, False]


def test_a_batch_reads_as_its_reviews_do_alone(starter):
    texts = ["Not", "good bed", "The shower leaked.", "!!!", "quiet room, no kettle"]
    batch = [ReviewTexts(number, 1, text=text) for number, text in enumerate(texts)]
    assert read(batch, starter).opinion_rows() == [
        found for one in batch for found in read([one], starter).opinion_rows()
    ]


_WORDS = st.sampled_from("the bed was not great but staff rude and Wifi didn t İ café 😀 . , ! \n room I".split(" "))


@given(st.one_of(st.text(max_size=200), st.lists(_WORDS, max_size=120).map(" ".join)))
def test_clauses_are_ordered_spans_and_every_quote_is_one(starter, text):
    spans = [(clause.start, clause.end) for clause in split_clauses(text)]
    edges = [edge for span in spans for edge in span]
    assert edges == sorted(edges)
    assert all(text[start:end].strip() == text[start:end] != "" for start, end in spans)
    found = read([ReviewTexts(1, 1, liked=text)], starter).opinion_rows()
    assert {(opinion.span_start, opinion.span_end) for opinion in found} <= set(spans)
