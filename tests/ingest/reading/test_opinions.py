import pytest
from hypothesis import given
from hypothesis import strategies as st

from ingest.columnar import rows_of
from ingest.reading.findings import ReviewTexts
from ingest.reading.reader import read
from ingest.sources.limits import TEXT_CHARACTERS
from tests.reading import findings, known_failure, opinion_rows, opinions, quotes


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
        ("The room was not only spotless but also peaceful.", "+cleanliness +quiet"),
        ("The staff were not only slow, but also rude.", "-staff"),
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


@pytest.mark.parametrize("text", [known_failure("Location"), "We arrived by train"])
def test_a_mention_with_no_verdict_is_no_opinion(starter, text):
    assert opinions(starter, text=text) == set()


def test_the_words_overrule_the_box(starter):
    assert opinions(starter, disliked="rooms were compact but clean") == {"-space", "+cleanliness"}
    assert opinions(starter, disliked="Nothing the staff were wonderful") == {"+staff"}
    assert opinions(starter, liked="Good location but the bathroom was filthy") >= {"+location", "-cleanliness"}


def test_nowhere_near_a_standard_is_no_location(starter):
    assert "-location" not in opinions(starter, disliked="Nowhere near 5 star standard")


def test_nothing_is_a_complaint_only_in_the_liked_box(starter):
    liked, disliked = findings(starter, liked="Nothing"), findings(starter, disliked="Nothing")
    assert rows_of(liked.opinions) == rows_of(disliked.opinions) == []
    assert liked.readings.tone[0] < 0 == disliked.readings.tone[0]


@pytest.mark.parametrize("stop", [". ", " "])
def test_an_opinion_at_the_end_of_the_longest_review_is_found(starter, stop):
    story, verdict = (
        f"We came over on the Friday and went to see my aunt and her two cats{stop}",
        "The mattress was awful",
    )
    text = story * ((TEXT_CHARACTERS - len(verdict)) // len(story)) + verdict
    assert quotes(starter, text=text) == {"bed": verdict}


def test_a_quote_is_a_whole_clause_without_punctuation_to_go_by(starter):
    text = "The staff were very helpful The bed was really comfortable and the breakfast had plenty of choice"
    assert quotes(starter, liked=text) == {
        "staff": "The staff were very helpful",
        "bed": "The bed was really comfortable",
        "breakfast": "the breakfast had plenty of choice",
    }


def test_a_full_plain_clause_is_the_better_quote(starter):
    texts = (
        "The staff at reception were kind and helped with everything",
        "Staff",
        "THE STAFF WERE KIND AND HELPED A LOT",
    )
    best, bare, shouted = (opinion_rows(starter, liked=text)[0].quotability for text in texts)
    assert best > max(bare, shouted)


def test_a_guest_who_misses_a_thing_says_that_it_is_absent(starter):
    texts = "No pool", "The pool was not warm", "There is no parking", "Parking was expensive"
    assert [opinion_rows(starter, disliked=text)[0].absent for text in texts] == [True, False, True, False]


def test_a_dear_breakfast_counts_toward_value_too(starter):
    def said(text):
        return [(found.aspect, found.is_echo) for found in rows_of(findings(starter, disliked=text).opinions)]

    assert said("Breakfast was far too expensive") == [("breakfast", False), ("value", True)]
    assert said("Breakfast was far too cold") == [("breakfast", False)]


def test_a_compound_names_the_thing_inside_an_aspect(starter):
    [opinion] = opinion_rows(starter, disliked="The shower pressure was weak")
    assert (opinion.aspect, opinion.term) == ("bathroom", "shower pressure")


_WORDS = "the bed was not great but staff rude and Wifi didn t İ café 😀 . , ! \n room I no pool 早餐 很好 Zimmer …"
_TEXTS = st.one_of(st.text(max_size=80), st.lists(st.sampled_from(_WORDS.split(" ")), max_size=130).map(" ".join))


@given(st.lists(st.tuples(st.sampled_from(["title", "liked", "disliked", "text"]), _TEXTS), max_size=4))
def test_a_batch_reads_as_its_reviews_do_alone(starter, texts):
    batch = [ReviewTexts(number, 1, **{part: text}) for number, (part, text) in enumerate(texts)]
    together, alone = read(batch, starter), [read([review], starter) for review in batch]
    for kind in ("opinions", "needs", "alerts", "readings"):
        assert rows_of(getattr(together, kind)) == [row for one in alone for row in rows_of(getattr(one, kind))]


@given(_TEXTS)
def test_quotes_are_trimmed_spans_that_never_overlap(starter, text):
    spans = sorted({(found.span_start, found.span_end) for found in rows_of(findings(starter, liked=text).opinions)})
    edges = [edge for span in spans for edge in span]
    assert edges == sorted(edges)
    assert all(text[start:end].strip(" .,!") == text[start:end] != "" for start, end in spans)
