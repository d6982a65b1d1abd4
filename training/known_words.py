"""Rebuild the lists by which the site tells a person's name from a place's and from an ordinary word.

python -m training.known_words DATA
"""

import re
import textwrap
from collections import Counter
from pathlib import Path

import click

from recommender import privacy
from recommender.privacy.name_places import AFTER_A_ROLE, BEFORE_A_POST
from training.corpus import review_texts

FOLDER = Path(privacy.__file__).parent

# Chosen by reading the lists, and the quotes that they turn away.
ORDINARY_USES, ORDINARY_SHARE = 12, 0.2  # in lower case
NAME_USES, NAME_SHARE = 2, 0.06  # where a person's name stands
PROPER_USES, PROPER_SHARE = 15, 0.02  # with a capital, and at most this share where a person's name stands

_WORD = re.compile(r"[^\W\d_]{2,}")


@click.command(help=__doc__)
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
def main(data: Path) -> None:
    written: Counter[str] = Counter()
    as_person: Counter[str] = Counter()
    for found in review_texts(data):
        written.update(_WORD.findall(found.text))
        as_person.update(AFTER_A_ROLE.findall(found.text) + BEFORE_A_POST.findall(found.text))

    def lower_share(word: str) -> float:
        return written[word] / (written[word] + written[word.title()])

    def person_share(word: str) -> float:
        """Of all its uses, since "Staff" too is often "very helpful"."""
        return as_person[word.title()] / (written[word] + written[word.title()])

    words = {word.lower() for word in written if word.islower() or word.istitle()}
    words = {word for word in words if written[word] or written[word.title()]}
    ordinary = {word for word in words if written[word] >= ORDINARY_USES and lower_share(word) >= ORDINARY_SHARE}
    rest = words - ordinary
    names = {word for word in rest if as_person[word.title()] >= NAME_USES and person_share(word) >= NAME_SHARE}
    names = {word for word in names if lower_share(word) < ORDINARY_SHARE}
    proper = {word for word in rest if written[word.title()] >= PROPER_USES and person_share(word) <= PROPER_SHARE}
    for name, listed in {"names": names, "proper_nouns": proper, "ordinary_words": ordinary}.items():
        (FOLDER / f"{name}.txt").write_text(textwrap.fill(" ".join(sorted(listed)), 120) + "\n", "utf-8")
    click.echo(f"Wrote {len(names):,} names, {len(proper):,} other proper nouns and {len(ordinary):,} ordinary words.")


if __name__ == "__main__":
    main()
