"""What a run did, or would do, in words."""

from ingest.hotels.listings import ListingTally
from ingest.sources.account import Account
from ingest.sources.intake import Intake
from ingest.sources.preview import Preview
from ingest.summaries import IngestSummary, Merger, Outcome, Removal
from recommender.domain.phrases import counted
from staymatch.terminal.console import print_table, say

LINES_SHOWN = 10
CITIES_SHOWN = 8
FILES_SHOWN = 5


def print_ingest(summary: IngestSummary) -> None:
    added, duplicates = f"{summary.added:,} added", counted(summary.duplicates, "duplicate")
    fates = [added, duplicates] if summary.added or summary.duplicates or not summary.listed_rows else []
    fates += [f"{summary.listed_rows:,} of hotels without reviews"] if summary.listed_rows else []
    say(f"Read {counted(summary.rows, 'row')}: {', '.join(fates)}, {summary.rejected:,} rejected.", bold=True)
    _print_listed(summary.listed)
    if summary.updated:
        say(f"Updated {counted(summary.updated, 'stored review')} from a newer or fuller copy.")
    for name in summary.skipped:
        say(f"Skipped {name}, which was ingested before.")
    print_problems(summary)
    _print_floods(summary)
    if summary.other_language:
        say(f"{counted(summary.other_language, 'review')} had text in a language that the reader does not know.")
    if summary.refit:
        say(f"The models were fitted because {summary.refit}.")
    _print_outcome(summary, had_scores=summary.new_hotels != summary.hotels)


def print_removal(removal: Removal) -> None:
    removed = f"Removed {counted(removal.removed, 'review')}."
    say(removed if removal.removed else f"Done: {removal.action}. No review went with it.", bold=True)
    _print_outcome(removal, had_scores=True)


def print_merger(merger: Merger) -> None:
    say(f"Done: {merger.action} (id:{merger.hotel_id}).", bold=True)
    if merger.duplicates:
        say(f"Both held {counted(merger.duplicates, 'review')}, which now count once.")
    _print_outcome(merger, had_scores=True)


def print_preview(preview: Preview) -> None:
    say(f"{preview.file} ({preview.form}): {preview.rows:,} rows, {preview.rejected:,} rejected", bold=True)
    print_table(["Field", "Column"], preview.columns.items())
    if preview.unread_columns:
        say(f"Not read: {', '.join(preview.unread_columns)}", indent=2, hang=2)
    _print_remarks(preview)
    _print_losses(preview)
    for example in preview.examples:
        say()
        for field, value in example.items():
            say(f"{field + ':':<13}{str(value)[:160]}", indent=2, hang=13)
    say()


def print_problems(summary: IngestSummary) -> None:
    """How the files were read, and what was lost. Of many files, only the first few are described."""
    for account in summary.accounts[:FILES_SHOWN]:
        columns = ", ".join(f"{field} '{name}'" for field, name in account.columns.items())
        say(f"{account.file} ({account.form}): {columns}.", hang=2)
        _print_remarks(account)
    if others := summary.accounts[FILES_SHOWN:]:
        say(f"... and {counted(len(others), 'more file')}, which --json describes.")
    for account in (account for account in others if account.doubts):
        say(f"{account.file}:")
        _print_doubts(account)
    _print_losses(summary)


def _print_remarks(account: Account) -> None:
    if account.notes:
        say(" ".join(account.notes), indent=2)
    _print_doubts(account)


def _print_doubts(account: Account) -> None:
    for doubt in account.doubts:
        say(f"Check: {doubt}", indent=2, hang=2, fg="yellow")


def _print_losses(tally: Intake | Preview) -> None:
    for row in tally.rejections[:LINES_SHOWN]:
        say(f"{row.file}, line {row.line}: {row.reason}.", indent=2, hang=2)
    if len(tally.rejections) > LINES_SHOWN:
        say(f"... and {tally.rejected - LINES_SHOWN:,} more. --json lists the first hundred.", indent=2)
    for field, count in tally.unreadable.items():
        say(f"Kept {counted(count, 'row')} without the {field}, which could not be read.")


def _print_listed(listed: ListingTally) -> None:
    if listed.matched:
        priced = f", {listed.priced:,} with a price" if listed.priced else ""
        say(f"Matched {counted(listed.matched, 'listed hotel')} to those that have reviews{priced}.")
    if listed.kept:
        say(f"Kept {counted(listed.kept, 'listed hotel')} for later. A hotel is ranked once it has reviews.")
    if listed.doubtful:
        say(f"Left out {counted(listed.doubtful, 'doubtful match', 'doubtful matches')}. See `staymatch status`.")


def _print_floods(summary: IngestSummary) -> None:
    if summary.repeats:
        say(f"Kept but did not count {counted(summary.repeats, 'review')} that repeated one guest or one text.")
    for flood in summary.floods:
        say(f"{flood.hotel}: a flood of {flood.repeats:,} repeats. Only the first review counts.", indent=2, hang=2)


def _print_outcome(outcome: Outcome, had_scores: bool) -> None:
    holds = f"The database holds {counted(outcome.reviews, 'review')} of {counted(outcome.hotels, 'hotel')}"
    say(f"{holds} in {_named_cities(outcome.cities)}." if outcome.cities else f"{holds}.")
    if outcome.changes:
        say("What changed most:")
        for change in outcome.changes:
            say(f"{change.hotel}: {change.aspect} {change.before:.2f} to {change.after:.2f}", indent=2)
    elif had_scores:
        say("No earlier score changed noticeably.")


def _named_cities(cities: list[str]) -> str:
    separator = "; " if any("," in city for city in cities) else ", "
    shown = cities if len(cities) <= CITIES_SHOWN else [*cities[:CITIES_SHOWN], "and others"]
    return f"{counted(len(cities), 'city', 'cities')}: {separator.join(shown)}"
