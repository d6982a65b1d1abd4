"""Putting back the letters that a hotel's name lost."""

import re
import tomllib
from importlib.resources import files

_ACCENTED = tomllib.loads(files("ingest.hotels").joinpath("accents.toml").read_text("utf-8"))["words"]
_RESTORED = {" ".join(re.sub(r"[^\x00-\x7f]", " ", word).split()): word for word in _ACCENTED}
# "Andr" is safe to complete at the end of a word; "Mass" and "Mart" are words of their own.
_STRIPPED = re.compile(
    r"(?<![\w'’])(?:{})(?![\w'’])".format("|".join(sorted(_RESTORED.keys() - {"Mass", "Mart"}, key=len, reverse=True)))
)


def restore_name(name: str) -> str:
    """Gives "Hôtel d'Antin" for "H tel d Antin"."""
    name = _STRIPPED.sub(lambda found: _RESTORED[found[0]], name)
    name = re.sub(r"(?<=[a-z]) s\b(?![-.'])", "'s", name)
    name = re.sub(r"(?<=[Ss]tra) e\b", "ße", name).replace("Sant Mart ", "Sant Martí ")
    return re.sub(r"(?<![\w'])(?<!\b[A-Z] )([dlDL]) (?=[AEHIOUÉ][a-zô])", r"\1'", name)
