"""What a run did, in words."""

from typing import Any

from recommender.domain.phrases import counted
from staymatch.terminal.console import say

LINES_SHOWN = 10


def print_intake(summary: dict[str, Any]) -> None:
    added, duplicates = f"{summary['added']:,} added", counted(summary["duplicates"], "duplicate")
    say(f"Read {counted(summary['rows'], 'row')}: {added}, {duplicates}, {summary['rejected']:,} rejected.", bold=True)
    print_problems(summary)
    if summary["other_language"]:
        say(f"{counted(summary['other_language'], 'review')} had text in another language, which was left unread.")
    if summary["refit"]:
        say(f"The models were fitted because {summary['refit']}.")


def print_problems(summary: dict[str, Any]) -> None:
    for row in summary["rejections"][:LINES_SHOWN]:
        say(f"{row['file']}, line {row['line']}: {row['reason']}.", indent=2, hang=2)
    if summary["rejected"] > LINES_SHOWN:
        say(f"... and {summary['rejected'] - LINES_SHOWN:,} more. --json lists the first hundred.", indent=2)
    for field, count in summary["unreadable"].items():
        say(f"Kept {counted(count, 'review')} without the {field}, which could not be read.")


def print_outcome(summary: dict[str, Any]) -> None:
    cities = summary["cities"]
    separator = "; " if any("," in city for city in cities) else ", "
    named = separator.join(cities[:8] + ["and others"] * (len(cities) > 8))
    holds = f"{counted(summary['reviews'], 'review')} of {counted(summary['hotels'], 'hotel')}"
    say(f"The database holds {holds}" + (f" in {counted(len(cities), 'city', 'cities')}: {named}." if cities else "."))
    if summary["changes"]:
        say("What changed most:")
    for change in summary["changes"]:
        say(f"{change['hotel']}: {change['aspect']} {change['before']:.2f} to {change['after']:.2f}", indent=2)
    if not summary["changes"] and summary.get("new_hotels") != summary["hotels"]:
        say("No earlier score changed noticeably.")
