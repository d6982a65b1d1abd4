import csv
from pathlib import Path
from typing import Any

import click

from recommender.directory.exports import inert
from staymatch.analysis.lab.classifiers import KERNELS
from staymatch.analysis.lab.experiment import Plan, run_experiment
from staymatch.analysis.lab.page import write_lab_page
from staymatch.analysis.lab.saved import SavedModel
from staymatch.analysis.lab.texts import Texts, read_texts
from staymatch.analysis.lab.tokens import Tokenizer, likely_language
from staymatch.analysis.pages import check_output, write_file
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
    html: Path | None,
    save: Path | None,
    model: Path | None,
    columns: dict[str, str],
    as_json: bool,
    **plan: Any,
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
    with progress_bars() as progress:
        result, winner = run_experiment(data, held_out, Plan(tokenizer, **plan), progress)
    if save:
        write_file(save, winner.to_bytes())
    if html:
        write_lab_page(html, file.name, data, result)
    print_json(result) if as_json else _print_result(result)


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


def _print_result(result: dict[str, Any]) -> None:
    def cells(row: dict[str, Any]) -> list[str]:
        spread = {name: f" ±{value:.3f}" for name, value in (row["spread"] or {}).items()}
        figures = [f"{row[name]:.3f}{spread.get(name, '')}" for name in ("accuracy", "weighted_f1")]
        settings = " ".join(f"{name}={value}" for name, value in row["settings"].items() if name != "max_features")
        return [
            row["name"],
            *figures,
            *(f"{r:.2f}" for r in row["recall"].values()),
            f"{row['seconds']:.1f} s",
            settings,
        ]

    say(f"{result['texts']:,} texts in '{result['language']}', scored on {result['protocol']}.")
    recalls = [printable(f"Recall {name}") for name in result["classes"]]
    print_table(["Model", "Accuracy", "Weighted F1", *recalls, "Time", "Best settings"], map(cells, result["models"]))
    say(f"Best, by the search on the training part: {result['best']}", bold=True)
