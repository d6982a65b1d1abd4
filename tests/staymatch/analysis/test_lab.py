import csv
import io
import random

import numpy as np
import pytest

from staymatch.analysis.lab.classifiers import grid, model_names
from staymatch.analysis.lab.features import Features, FeatureSetting, count_known_ngrams, learn_ngrams
from staymatch.analysis.lab.saved import SavedModel
from staymatch.analysis.lab.search import Candidate, Training
from staymatch.analysis.lab.tokens import Tokenizer, likely_language
from tests.support import ROOT, refusal, run, run_json, write_csv

WORDS = {"food": "eggs toast soup wine", "room": "bed pillow lamp carpet", "staff": "porter waiter clerk maid"}


def labelled(count, classes=tuple(WORDS), seed=0):
    chance, shared = random.Random(seed), ["the", "hotel", "was", "quite", "nice", "today", "really"]
    labels = [classes[number % len(classes)] for number in range(count)]
    return [
        {"text": " ".join(chance.sample(WORDS[label].split(), 2) + chance.sample(shared, 3)), "label": label}
        for label in labels
    ]


@pytest.mark.parametrize(
    ("tokenizer", "text", "tokens"),
    [
        (Tokenizer(), "The beds weren't goood :( 😀 $5?!", "bed not good :( 😀 $ 5 ? !"),
        (Tokenizer("it"), "Le camere non sono fantasticooo! 90€", "cam non fantast ! 90 €"),
        (Tokenizer("other"), "De kamers waren heeeel mooi!", "de kamers waren heel mooi !"),
        (Tokenizer("en", "lemmas"), "The children slept in beds", "child sleep bed"),
        (Tokenizer("en", "lemmas", ("ADJ",)), "The waiters weren't rude!", "not rude !"),
    ],
)
def test_tokens(tokenizer, text, tokens):
    assert tokenizer([text]) == [tokens.split()]


def test_a_language_without_a_stemmer_is_still_taken():
    texts = ["Het ontbijt was heerlijk en het personeel erg vriendelijk", "La colazione era davvero molto buona"]
    assert [likely_language([text]) for text in texts] == ["other", "it"]


@pytest.mark.parametrize("classes", [("food", "room"), tuple(WORDS)])
@pytest.mark.parametrize("model", model_names(["rbf", "poly"]))
def test_a_saved_model_predicts_as_the_fitted_one_does(model, classes, tmp_path):
    rows, tokenizer = labelled(60, classes), Tokenizer()
    learnt = learn_ngrams(tokenizer([row["text"] for row in rows]), 2)
    labels = np.array([classes.index(row["label"]) for row in rows])
    training = Training(learnt.counts, labels, np.ones(len(learnt.vocabulary), int))
    candidate = Candidate(model, FeatureSetting("tf-idf", 2, 2, 40), grid(model, "tf-idf")[0])
    fitted = candidate.fit(training)
    mixed = [
        f"{one['text']} {other['text']}"
        for one, other in zip(labelled(30, seed=1), labelled(31, seed=2)[1:], strict=True)
    ]
    counts = count_known_ngrams(tokenizer(mixed), 2, learnt.vocabulary)
    expected = [classes[number] for number in fitted.classifier.predict(fitted.features.transform(counts))]
    saved = tmp_path / "model"
    saved.write_bytes(SavedModel.of(candidate, training, learnt.vocabulary, list(classes), tokenizer).to_bytes())
    assert len(fitted.features.columns) == 40
    assert SavedModel.load(saved).predict(mixed) == expected


def test_tf_idf_damps_repeats_and_favours_rare_words():
    learnt = learn_ngrams([["bed", "bed", "soup"], ["soup"]], 1)
    features = Features.fit(learnt.counts, np.ones(2, int), FeatureSetting("tf-idf", 1, 1, 10))
    weights = np.array([(1 + np.log(2)) * (1 + np.log(3 / 2)), 1])
    assert features.transform(learnt.counts).toarray()[0] == pytest.approx(weights / np.linalg.norm(weights))


@pytest.mark.parametrize("model", ["counts-nb", "tf-idf-linear", "tf-idf-rbf"])
def test_a_model_saved_by_the_first_release_gives_the_labels_it_gave_then(model):
    folder = ROOT / "tests" / "released" / "lab"
    with (folder / "predictions.csv").open() as file:
        expected = [{"label": row[model], "text": row["text"]} for row in csv.DictReader(file)]
    assert run_json("lab", folder / "predictions.csv", "--model", folder / f"{model}.npz")["predictions"] == expected


def test_a_small_set_is_cross_validated_and_its_winner_can_be_applied(tmp_path):
    path = write_csv(tmp_path / "topics.csv", labelled(45), delimiter=";")
    result = run_json("lab", path, "--ngrams", 1, "--html", tmp_path / "lab.html", "--save", tmp_path / "model")
    best = next(model for model in result["models"] if model["name"] == result["best"])
    assert len(result["models"]) == 5
    assert result["language"] == "en"
    assert "cross-validation" in result["protocol"]
    assert best["accuracy"] > 0.95
    assert list(best["recall"]) == list(WORDS)
    assert best["spread"]["accuracy"] < 0.1
    assert (tmp_path / "lab.html").read_text().count("<img") == 5

    new = write_csv(tmp_path / "new.csv", [{"text": "=cold soup"}, {"text": "a kind porter"}])
    predicted = list(csv.reader(io.StringIO(run("lab", new, "--model", tmp_path / "model"))))
    assert predicted == [["label", "text"], ["food", "'=cold soup"], ["staff", "a kind porter"]]


def test_the_test_file_plays_no_part_in_the_search(tmp_path):
    train, rows = write_csv(tmp_path / "train.csv", labelled(40, ("food", "room"))), labelled(20, ("food", "room"), 1)
    swapped = [row | {"label": {"food": "ROOM", "room": "FOOD"}[row["label"]]} for row in rows]
    right, wrong = (
        run_json("lab", train, "--test", write_csv(tmp_path / "test.csv", test)) for test in (rows, swapped)
    )
    assert [model["settings"] for model in right["models"]] == [model["settings"] for model in wrong["models"]]
    assert (right["best"], right["models"][0]["accuracy"], wrong["models"][0]["accuracy"]) == (wrong["best"], 1, 0)


def test_a_large_set_has_a_hold_out(tmp_path):
    shown = run("lab", write_csv(tmp_path / "many.csv", labelled(2_000)), "--ngrams", 1)
    assert "stratified 20% hold-out" in shown
    assert "averaged-perceptron" in shown
    assert "Recall staff" in shown


@pytest.mark.parametrize(
    ("rows", "options", "cause"),
    [
        (labelled(20, ("food",)), [], "1 different values"),
        (labelled(9), [], "each class needs"),
        ([{"text": "a", "kind": "b"}], [], "--column label=NAME"),
        (labelled(30), ["--language", "xx"], "language 'xx'"),
        (labelled(30), ["--language", "it", "--pos", "NOUN"], "for English"),
        (labelled(30), ["--model", __file__], "not a model"),
    ],
)
def test_a_mistake_is_named(tmp_path, rows, options, cause):
    assert cause in refusal("lab", write_csv(tmp_path / "texts.csv", rows), *options)
