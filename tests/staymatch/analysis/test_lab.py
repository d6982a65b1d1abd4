import csv
import io
import random

import numpy as np
import pytest

from staymatch.analysis.lab.classifiers import grid, model_names
from staymatch.analysis.lab.features import FeatureSetting, count_ngrams
from staymatch.analysis.lab.saved import SavedModel
from staymatch.analysis.lab.search import Choice, Training
from staymatch.analysis.lab.tokens import Tokenizer, likely_language
from tests.support import refusal, run, run_json, write_csv

WORDS = {"food": "eggs toast soup wine", "room": "bed pillow lamp carpet", "staff": "porter waiter clerk maid"}


def labelled(count, classes=tuple(WORDS), seed=0):
    chance, shared = random.Random(seed), ["the", "hotel", "was", "quite", "nice", "today", "really"]
    labels = [classes[i % len(classes)] for i in range(count)]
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
def test_a_saved_model_predicts_as_the_fitted_one_does(model, classes):
    rows, tokenizer = labelled(60, classes), Tokenizer()
    counts, vocabulary = count_ngrams(tokenizer([row["text"] for row in rows]), 2)
    training = Training(counts, np.array([classes.index(row["label"]) for row in rows]), np.ones(len(vocabulary), int))
    choice = Choice(model, FeatureSetting("tf-idf", 2, 2, 40), grid(model, "tf-idf")[0], 0, 0)
    features, classifier = choice.fit(training)
    mixed = [
        f"{one['text']} {other['text']}"
        for one, other in zip(labelled(30, seed=1), labelled(31, seed=2)[1:], strict=True)
    ]
    expected = classifier.predict(features.transform(count_ngrams(tokenizer(mixed), 2, vocabulary=vocabulary)[0]))
    assert len(features.columns) == 40
    assert SavedModel.of(choice, training, vocabulary, list(classes), tokenizer).predict(mixed) == [
        classes[i] for i in expected
    ]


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
