import base64
import json
import re
import shutil

import pytest
from playwright.sync_api import sync_playwright

from staymatch.analysis.charts import roc_curves
from tests.support import refusal, require, review, reviews, run, run_json, write_csv

MARKUP = "<script>alert(1)</script> $x^"
# Each chart is put into the page at its image's size, so that its labels can be measured as the browser draws them.
CHART_LABELS = """() => [...document.images].filter((image) => image.currentSrc.includes("svg+xml")).map((image) => {
  const bytes = Uint8Array.from(atob(image.currentSrc.split(",")[1]), (letter) => letter.charCodeAt(0));
  const svg = new DOMParser().parseFromString(new TextDecoder().decode(bytes), "image/svg+xml").documentElement;
  Object.assign(svg.style, { width: `${image.width}px`, height: `${image.height}px` });
  image.after(svg);
  const labels = [...svg.querySelectorAll("text")];
  const overlap = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1
    && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
  const hits = (one, other) => one !== other && overlap(one.getBoundingClientRect(), other.getBoundingClientRect());
  const size = Math.min(...labels.map((label) => parseFloat(getComputedStyle(label).fontSize)));
  return {
    name: image.alt,
    smallest: (size * image.width) / svg.viewBox.baseVal.width,
    overlapping: labels.filter((one) => labels.some((other) => hits(one, other))).map((label) => label.textContent),
  };
})"""


def is_self_contained(page):
    return not re.search(r'<script|<link|(?:src|srcset|href)="(?!data:|#)', page)


@pytest.fixture(scope="module")
def report(sample_db, tmp_path_factory):
    out = tmp_path_factory.mktemp("report") / "report.html"
    return run_json("report", "--html", out, "--db", sample_db), out.read_text()


def test_the_data_adds_up(report):
    data = report[0]["data"]
    for breakdown in ("by_city", "by_month", "by_purpose", "by_party", "by_score"):
        assert sum(data[breakdown].values()) == data["reviews"]
    assert sum(aspect["share"] for aspect in report[0]["aspects"]) == pytest.approx(1)


def test_each_classifier_is_measured_against_each_stand_in(report):
    sentiment = report[0]["sentiment"]
    for model in sentiment["candidates"]:
        for measured in (model["weak_labels"], model["vader"]):
            matrix = measured["confusion"]
            assert sum(map(sum, matrix)) == sentiment["clauses"]["test"]
            assert measured["accuracy"] == pytest.approx(
                sum(matrix[row][row] for row in range(3)) / sum(map(sum, matrix))
            )
        assert model["boxes"]["accuracy"] > model["vader"]["accuracy"]
        assert model["weak_labels"]["roc_auc"] > 0.8
    plain = {model["name"]: model["accuracy"] for model in report[0]["plain_protocol"]["candidates"]}
    assert list(plain) == ["naive-bayes", "logistic-regression", "svm"]
    assert min(plain.values()) > 0.6


def test_the_clusterings_are_compared_at_two_sizes(report):
    clustering = report[0]["clustering"]
    assert [row["clusters"] for row in clustering["at_eight"]] == [8, 8, 8]
    assert clustering["why"].lower().startswith(clustering["chosen"])


def test_the_page_is_one_file_with_every_picture(report):
    assert is_self_contained(report[1])
    assert report[1].count('<img src="data:image/') == 14


@pytest.mark.parametrize("width", [390, 1280])
def test_chart_labels_are_legible_and_apart(report, width):
    with sync_playwright() as playwright:
        chromium = require(shutil.which("chromium") or shutil.which("chromium-browser"), "Chromium")
        page = playwright.chromium.launch(executable_path=chromium).new_page(viewport={"width": width, "height": 800})
        page.set_content(report[1])
        assert page.evaluate("document.documentElement.scrollWidth") == width
        charts = page.evaluate(CHART_LABELS)
    assert len(charts) == 12
    assert [chart for chart in charts if chart["smallest"] < 10 or chart["overlapping"]] == []


def test_coinciding_roc_curves_differ_in_more_than_colour():
    drawn = roc_curves([0, 0.5, 1], dict.fromkeys("abc", (0, 0.9, 1)))
    svg = base64.b64decode(drawn.partition(",")[2]).decode()
    curves = re.findall(r'clip-path="[^"]+" style="fill: none; (?:stroke-dasharray: ([^;]+);)?.*?width: ([\d.]+)', svg)
    assert [len(set(feature)) for feature in zip(*curves, strict=True)] == [3, 3]


def test_a_report_on_very_little_says_what_is_missing(any_db, add, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    add(any_db, [review(liked=f"Great bed {MARKUP}", city=MARKUP, date="", score="")])
    run("report", "--db", any_db)
    page = (tmp_path / "staymatch-report.html").read_text()
    assert is_self_contained(page) is True
    assert "too few clauses" in page
    assert "too little text" in page


def test_the_owner_learns_what_to_fix_first_and_nothing_is_stored(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rows = reviews(12, "", "Lovely staff", "The wifi was slow", score=9) + reviews(
        10, "", "", f"Dirty {MARKUP}", score=4
    )
    path = write_csv(
        tmp_path / "Fern Inn.csv",
        [{key: row[key] for key in ("liked", "disliked", "score", "nationality")} for row in rows],
    )
    summary = json.loads(run("analyze", path, "--html", "out.html", "--json"))
    assert [(fix["id"], fix["complaints"]) for fix in summary["fix_first"]] == [("cleanliness", 10), ("wifi", 12)]
    assert [fix["label"] for fix in summary["fix_first"]] == ["Dirt and dust in the rooms", "Slow or patchy Wi-Fi"]
    ratings = {aspect["id"]: aspect["score"] for aspect in summary["aspects"]}
    assert ratings["staff"] > ratings["wifi"]
    page = (tmp_path / "out.html").read_text()
    assert is_self_contained(page) is True
    assert "<h1>Fern Inn</h1>" in page
    assert page.count("<circle") == 9
    counts = re.findall(r'<a data-count href="#([^"]+)">(\d+)', page)
    lists = dict(re.findall(r'<section class="listing" id="([^"]+)">(.*?)</section>', page, re.DOTALL))
    assert {count for _, count in counts} == {"10", "12", "22"}
    assert all(lists[anchor].count("<li>") == int(count) for anchor, count in counts)
    assert sorted(found.name for found in tmp_path.iterdir()) == ["Fern Inn.csv", "out.html"]


def test_the_owners_file_must_be_about_one_hotel_and_is_never_overwritten(tmp_path):
    path = write_csv(tmp_path / "two.csv", [review("Alder House", "Great bed"), review("Birch Lodge", "Nice staff")])
    assert "--hotel NAME" in refusal("analyze", path)
    assert "Staff" in run("analyze", path, "--hotel", "birch lodge")
    assert "also an input" in refusal("analyze", path, "--html", path)
