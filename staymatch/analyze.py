import sys

import click
from click.core import ParameterSource

from ingest.texts import analyze_texts, best_models
from recommender.storage.database import Database
from staymatch.console import print_json
from staymatch.options import database_option


@click.command("analyze")
@database_option
@click.pass_context
def command(context: click.Context, database: Database) -> None:
    """Find the opinions in each line of standard input, and print one line of JSON for each."""
    models = best_models(database, context.get_parameter_source("database") is not ParameterSource.DEFAULT)
    lines = (line.decode("utf-8-sig", "replace").rstrip("\r\n") for line in sys.stdin.buffer)
    for answer in analyze_texts(lines, models, 1 if sys.stdin.isatty() else 500):
        print_json(answer)
