import click

from recommender.directory.aspects import Aspects, list_aspects
from recommender.domain.phrases import counted
from recommender.storage.database import Database
from recommender.storage.snapshot import snapshot
from staymatch.commands.options import database_option, json_option
from staymatch.terminal.console import print_json, say

TERMS_SHOWN = 20


@click.command("aspects")
@database_option
@json_option
def command(database: Database, as_json: bool) -> None:
    """Show each aspect with its commonest terms, and the aspects that clustering discovered. --json has every term."""
    with snapshot(database) as data:
        aspects = list_aspects(data)
    if as_json:
        print_json(Aspects(aspects))
        return
    for aspect in sorted(aspects, key=lambda aspect: aspect.discovered):
        origin = ", discovered" if aspect.discovered else ""
        say(f"{aspect.id}: {aspect.label} ({counted(aspect.mentions, 'mention')}{origin})", bold=True)
        for heading, terms in (("terms", aspect.terms), ("implied by", aspect.implied_by)):
            if terms:
                say(f"{heading}: {', '.join(terms[:TERMS_SHOWN])}", indent=2, hang=2)
