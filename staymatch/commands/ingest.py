from pathlib import Path

import click

from ingest.head_start import early_noun_finder
from ingest.sources.kaggle import download_booking_reviews
from ingest.sources.opening import OpenedFiles, open_files
from ingest.sources.options import ReadOptions
from ingest.sources.preview import preview
from ingest.workers.pool import collect_rarely
from recommender.domain.catalogue import read_catalogue_file
from recommender.storage.database import Database
from staymatch.commands.options import FILE, database_option, json_option, price_options, reading_options
from staymatch.terminal.bars import progress_bars
from staymatch.terminal.console import print_json, say
from staymatch.terminal.summary import print_ingest, print_preview


@click.command("ingest")
@click.argument("paths", nargs=-1, type=FILE, metavar="[FILE]...")
@click.option("--kaggle", is_flag=True, help="Download and add Booking.com's 515K European reviews.")
@reading_options
@price_options
@click.option("--dry-run", is_flag=True, help="Show how the files would be read, and store nothing.")
@click.option("--refit", is_flag=True, help="Fit the models again, and read every review anew.")
@click.option("--catalogue", type=FILE, envvar="STAYMATCH_CATALOGUE", help="Your changes to the aspects (TOML).")
@click.option("--scheduler", metavar="ADDRESS", help="Read the reviews on a Dask cluster, such as tcp://HOST:8786.")
@database_option
@json_option
def command(
    paths: tuple[Path, ...],
    kaggle: bool,
    options: ReadOptions,
    dry_run: bool,
    refit: bool,
    catalogue: Path | None,
    scheduler: str | None,
    database: Database,
    as_json: bool,
) -> None:
    """Add reviews, or a listing of hotels, from files or folders, and refresh the scores.

    Takes CSV, TSV, xlsx, JSON, JSON Lines and Parquet, also in gzip or zip.
    """
    if not (paths or kaggle or refit or catalogue):
        raise click.UsageError("Name a file of reviews, or give --kaggle.")
    collect_rarely()  # now, since checking files and importing the rest make many objects too
    changes = read_catalogue_file(catalogue) if catalogue else None
    if kaggle:
        paths += (download_booking_reviews(),)
    if dry_run:
        with progress_bars() as progress:
            files = open_files(paths, options, progress)
        _show_previews(files, as_json)
        return

    with early_noun_finder(paths, database) as finder, progress_bars() as progress:
        from ingest.pipeline import ingest  # slow to load, and the other commands do without
        from ingest.store.sources import known_files
        from ingest.workers.dask_cluster import cluster_at

        files = open_files(paths, options, progress, known_files(database))
        with cluster_at(scheduler) as cluster:
            summary = ingest(
                database, files, progress, refit=refit, catalogue=changes, cluster=cluster, noun_finder=finder
            )
    if as_json:
        print_json(summary)
    else:
        print_ingest(summary)


def _show_previews(files: OpenedFiles, as_json: bool) -> None:
    previews = [preview(file) for file in files.all]
    if as_json:
        print_json({"files": previews})
        return
    for found in previews:
        print_preview(found)
    say("Nothing was stored.")
