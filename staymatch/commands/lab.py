import csv
from pathlib import Path

import click

from recommender.directory.exports import inert
from recommender.storage.files import write_file
from staymatch.analysis.lab.classifiers import KERNELS
from staymatch.analysis.lab.experiment import Plan, run_experiment
from staymatch.analysis.lab.page import write_lab_page
from staymatch.analysis.lab.results import Comparison, ModelResult
from staymatch.analysis.lab.saved import SavedModel
from staymatch.analysis.lab.texts import Texts, read_texts
from staymatch.analysis.lab.tokens import Tokenizer, likely_language
from staymatch.analysis.pages import check_output
from staymatch.commands.options import FILE, column_option, json_option
from staymatch.terminal.bars import progress_bars
from staymatch.terminal.console import print_json, print_table, printable, say


@click.command("lab")
@click.argument("file", type=FILE)
@click.option("--test", type=FILE, help="Score on this file, not on a part of FILE.")
@click.option("--language", metavar="CODE", help="en, it, de, es, fr or other. Default: the texts' own.")
@click.option("--tokens", "form", type=click.Choice(["stems", "lemmas", "words"]), default="stems", show_default=True)
@click.option("--pos", default="", metavar="NOUN,ADJ", help="Keep only lemmas of these parts of speech.")
@click.option(
    "--kernel", "kernels", type=click.Choice(KERNELS), multiple=True, help="Also try an SVM with this kernel."
)
@click.option("--ngrams", type=click.IntRange(1, 5), default=2, show_default=True, help="The longest n-gram to try.")
@click.option(
    "--min-df", type=click.IntRange(1), help="Texts that a feature must be in. Default: 2, or 1 in a small set."
)
@click.option("--max-features", type=click.IntRange(1), default=300_000, show_default=True)
@click.option("--html", type=FILE, metavar="OUT", help="Also write a page with charts.")
@click.option("--save", type=FILE, metavar="MODEL", help="Save the winner.")
@click.option("--model", type=FILE, metavar="MODEL", help="Label FILE with a saved winner, as CSV.")
@column_option
@json_option
def command(
    file: Path,
    test: Path | None,
    language: str | None,
    form: str,
    pos: str,
    kernels: tuple[str, ...],
    ngrams: int,
    min_df: int | None,
    max_features: int,
    html: Path | None,
    save: Path | None,
    model: Path | None,
    columns: dict[str, str],
    as_json: bool,
) -> None:
    """Compare classifiers on a file with a text column and a label column."""
    if model:
        _apply(SavedModel.load(model), _read(file, columns, needs_labels=False), as_json)
        return
    for output in filter(None, (html, save)):
        check_output(output, file, test)
    data, held_out = _read(file, columns), _read(test, columns) if test else None
    parts_of_speech = tuple(pos.upper().replace(",", " ").split())
    tokenizer = Tokenizer((language or likely_language(data.texts)).lower(), "lemmas" if pos else form, parts_of_speech)
    plan = Plan(tokenizer, kernels, ngrams, min_df, max_features)
    with progress_bars() as progress:
        experiment = run_experiment(data, held_out, plan, progress)
    if save:
        write_file(save, experiment.winner.to_bytes())
    if html:
        write_lab_page(html, file.name, data, experiment.comparison)
    print_json(experiment.comparison) if as_json else _print_comparison(experiment.comparison)


def _read(path: Path, columns: dict[str, str], needs_labels: bool = True) -> Texts:
    found = read_texts(path, columns, needs_labels)
    if found.skipped:
        click.echo(printable(f"Skipped {len(found.skipped):,} of the rows. The first: {found.skipped[0]}."), err=True)
    return found


def _apply(model: SavedModel, data: Texts, as_json: bool) -> None:
    rows = list(zip(model.predict(data.texts), data.texts, strict=True))
    if as_json:
        print_json({"predictions": [{"label": label, "text": text} for label, text in rows]})
        return
    with click.open_file("-", "w", encoding="utf-8") as out:
        csv.writer(out, lineterminator="\n").writerows([("label", "text"), *(map(inert, row) for row in rows)])
        out.flush()


def _print_comparison(comparison: Comparison) -> None:
    say(f"{comparison.texts:,} texts in '{comparison.language}', scored on {comparison.protocol}.")
    recalls = [printable(f"Recall {name}") for name in comparison.classes]
    print_table(["Model", "Accuracy", "Weighted F1", *recalls, "Time", "Best settings"], map(_cells, comparison.models))
    say(f"Best, by the search on the training part: {comparison.best}", bold=True)


def _cells(model: ModelResult) -> list[str]:
    accuracy, weighted_f1 = f"{model.accuracy:.3f}", f"{model.weighted_f1:.3f}"
    if model.spread:
        accuracy += f" ±{model.spread.accuracy:.3f}"
        weighted_f1 += f" ±{model.spread.weighted_f1:.3f}"
    recalls = [f"{recall:.2f}" for recall in model.recall.values()]
    settings = " ".join(f"{name}={value}" for name, value in model.settings.items() if name != "max_features")
    return [model.name, accuracy, weighted_f1, *recalls, f"{model.seconds:.1f} s", settings]
