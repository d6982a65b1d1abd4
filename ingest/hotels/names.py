"""Hotel names: putting lost letters back, and keys that survive other spellings."""

import re
import tomllib
from importlib.resources import files

from recommender.domain.text import fold

_ACCENTED = tomllib.loads(files("ingest.hotels").joinpath("accents.toml").read_text("utf-8"))["words"]
_RESTORED = {" ".join(re.sub(r"[^\x00-\x7f]", " ", word).split()): word for word in _ACCENTED}
# "Andr" is safe to complete at the end of a word; "Mass" and "Mart" are words of their own.
_STRIPPED = re.compile(
    r"(?<![\w'’])(?:{})(?![\w'’])".format("|".join(sorted(_RESTORED.keys() - {"Mass", "Mart"}, key=len, reverse=True)))
)
_FILLER = frozenset({"the", "hotel", "and"})


def restore_name(name: str) -> str:
    """Gives "Hôtel d'Antin" for "H tel d Antin"."""
    name = _STRIPPED.sub(lambda found: _RESTORED[found[0]], name)
    name = re.sub(r"(?<=[a-z]) s\b(?![-.'])", "'s", name)
    name = re.sub(r"(?<=[Ss]tra) e\b", "ße", name).replace("Sant Mart ", "Sant Martí ")
    return re.sub(r"(?<![\w'])(?<!\b[A-Z] )([dlDL]) (?=[AEHIOUÉ][a-zô])", r"\1'", name)


def name_keys(name: str) -> set[str]:
    """Two spellings of one name share a key, whether accents were kept, flattened or lost."""
    flattened = fold(name.replace("&", " and ")).split()
    lost = re.sub(r"[^a-z0-9]", "", name.lower())
    keys = {"".join(word for word in flattened if word != "and") or name}
    if len(lost) >= 0.7 * len("".join(flattened)) > 0:
        keys.add(lost)
    return {key.replace("hotel", "htel").removeprefix("the") for key in keys}


def loose_key(name: str) -> str:
    """The same for "Hotel Arena" and "The Arena Hotel". Only a shared address can confirm such a match."""
    return " ".join(sorted(set(fold(name).split()) - _FILLER))
