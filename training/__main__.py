"""Rebuild the shipped weights from the data folder. A stopped run goes on where it was."""

import os
import sys
from pathlib import Path

import click

# Without these, glibc gives freed memory back at every step, and training is three times slower.
_KEEP_MEMORY = {"MALLOC_TRIM_THRESHOLD_": "4000000000", "MALLOC_MMAP_THRESHOLD_": "4000000000"}


@click.command(help=__doc__)
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--work", type=click.Path(path_type=Path), default="build/training", help="Delete it to start afresh.")
def main(data: Path, work: Path) -> None:
    if not _KEEP_MEMORY.keys() <= os.environ.keys():
        os.execve(sys.executable, sys.orig_argv, os.environ | _KEEP_MEMORY)  # they are read only at start-up

    from ingest.reading import weights
    from ingest.workers.pool import local_workers
    from recommender.wishes.weights import WISHES
    from training.examples import load_labelled
    from training.recipe import Recipe
    from training.shipping import STARTER_BOXES, ship_calibration, ship_readers, ship_starter, ship_wish_reader

    work.mkdir(parents=True, exist_ok=True)
    recipe = Recipe(data, work)
    ship_readers(recipe.careful(), recipe.quick(), recipe.slim(), recipe.known_words())
    ship_wish_reader(recipe.wishes())
    ship_calibration(load_labelled(data).held_out)
    with local_workers(STARTER_BOXES) as workers:
        ship_starter(data, workers)
    click.echo(f"Wrote the weights to {weights.FOLDER} and {WISHES}. Measure them, and bring each CARD.md up to date.")


if __name__ == "__main__":
    main()
