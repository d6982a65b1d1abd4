"""The `staymatch` command. Each command's module is imported only when it runs, so that `--help` is instant."""

import atexit
import errno
import gc
import io
import os
import sys
from importlib import import_module
from typing import Any

import click

from recommender.domain.errors import UserError

COMMANDS = {
    "demo": "Serve a built-in sample of invented hotels.",
    "ingest": "Add reviews or listings from files, and refresh the scores.",
    "serve": "Serve the site.",
    "recommend": "Rank hotels by your wishes.",
    "hotels": "Find hotels by name.",
    "reviews": "Search a city's or a hotel's reviews for words.",
    "analyze": "Find the opinions in texts, or sum up one hotel's reviews.",
    "aspects": "Show the aspects and their terms.",
    "needs": "Show the things that a hotel can have or lack.",
    "status": "Show what the database holds.",
    "export": "Write scores, needs, reviews or opinions as CSV.",
    "remove": "Take a source or a hotel out of the database.",
    "merge": "Make two hotels one.",
    "locate": "Correct a hotel's position.",
    "report": "Write the model report.",
    "lab": "Compare classifiers on labelled texts.",
}
_NO_SPACE = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


class _Commands(click.Group):
    def main(self, *args: Any, **kwargs: Any) -> Any:
        """Around `invoke`, because --help and --version print before it."""
        try:
            return super().main(*args, **kwargs)
        except OSError as error:
            from staymatch.terminal.console import printable

            click.ClickException(printable(_explain(error))).show()
            sys.exit(1)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return import_module(f"staymatch.commands.{cmd_name}").command if cmd_name in COMMANDS else None

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(COMMANDS.items()))

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except UserError as error:
            from staymatch.terminal.console import printable

            raise click.ClickException(printable(str(error))) from None
        except MemoryError:
            raise click.ClickException("There is not enough memory. Nothing was changed.") from None
        except KeyboardInterrupt:
            click.echo("\nStopped. Anything unfinished was undone.", err=True)
            ctx.exit(130)
        except BrokenPipeError:
            _abandon_output()
            ctx.exit(141)


def _explain(error: OSError) -> str:
    cause = error.strerror or str(error)
    try:
        sys.stdout.flush()
    except OSError:
        _abandon_output()
        return f"Could not write to standard output: {cause}. The output is incomplete."
    if error.filename:
        return f"Could not use {error.filename}: {cause}."
    if error.errno in _NO_SPACE or "temporary directory" in cause:
        return f"{cause}. Free some disk space in the temporary folder (TMPDIR moves it), and where the output goes."
    return f"{cause}."


def _abandon_output() -> None:
    """Or Python would try to write it again on exit, and report that too."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(package_name="staymatch")
def main() -> None:
    """Rank hotels by what you care about, with guests' own words as the evidence."""
    atexit.register(gc.freeze)  # or Python would go through every object, only to end
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a quote can hold letters that the terminal's encoding lacks
