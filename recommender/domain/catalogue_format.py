"""What a catalogue file may say, and a plain message where it says something else."""

import re
import tomllib
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, Field, ValidationError

from recommender.domain.errors import UserError
from recommender.domain.text import term_of


def _term(phrase: str) -> str:
    if not (term := term_of(phrase)):
        raise ValueError("it holds no word")
    return term


AspectId = Annotated[str, Field(pattern=re.compile(r"\A(?!overall\Z)[a-z][a-z0-9-]{0,39}\Z"))]
Filled = Annotated[str, Field(pattern=r"\S")]
Terms = list[Annotated[str, AfterValidator(_term)]]
# Kept as it was written: 1 turned into 1.0 would change the catalogue's digest, and cause a refit.
Share = Annotated[bool | int | float, Field(ge=0, le=1)]
Guests = Annotated[int, Field(ge=1)]


class Section(BaseModel, strict=True, extra="forbid"):
    """Changes to one aspect. The head of catalogue.toml explains them."""

    seeds: Terms = []
    cues: Terms = []
    room_cues: Terms = []
    hints: Terms = []
    absorbs: list[Any] = []  # it has no effect: the reader tells a bar nearby from the hotel's own
    label: Filled | None = None
    better: Filled | None = None
    merge_into: Filled | None = None
    optional: bool | None = None
    varied: bool | None = None
    hidden: bool | None = None
    level_weight: Share | None = None


class NeedSection(BaseModel, strict=True, extra="forbid"):
    """Changes to one need. The head of needs.toml explains them."""

    words: Terms = []
    label: Filled | None = None
    group: Filled | None = None
    confirm: bool | None = None
    has_guests: Guests | None = None
    has_share: Share | None = None
    lacks_guests: Guests | None = None
    lacks_share: Share | None = None
    hidden: bool | None = None
    former_ids: list[AspectId] = []


class Changes(BaseModel, strict=True):
    ignore: Terms
    needs: dict[AspectId, NeedSection]
    sections: dict[AspectId, Section]


def parse_changes(text: str) -> Changes:
    try:
        sections = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise UserError(f"The catalogue file is not valid TOML: {error}.") from error
    try:
        return Changes(ignore=sections.pop("ignore", []), needs=_take_needs(sections), sections=sections)
    except ValidationError as error:
        raise UserError(_first_mistake(error)) from None


def _take_needs(sections: dict[str, Any]) -> dict[str, Any]:
    """The tables under [needs]. Plain settings there stay, since an operator may have an aspect of that name."""
    section = sections.get("needs")
    if not isinstance(section, dict):
        return {}
    needs = {name: section.pop(name) for name in list(section) if isinstance(section[name], dict)}
    if needs and not section:
        del sections["needs"]
    return needs


def _first_mistake(error: ValidationError) -> str:
    mistake = error.errors()[0]
    match mistake["loc"]:
        case ("sections", aspect_id) | ("sections", aspect_id, "[key]"):
            return f"In the catalogue, '{aspect_id}' must be a section with a lower-case id, such as [pets]."
        case ("sections", aspect_id, name) if mistake["type"] == "extra_forbidden":
            return f"The catalogue's [{aspect_id}] has no setting '{name}'. Use {', '.join(Section.model_fields)}."
        case ("sections", aspect_id, name, int()):
            return f"In the catalogue, [{aspect_id}] {name} must be a list of words in quotes."
        case ("sections", aspect_id, name, *_):
            return f"In the catalogue's [{aspect_id}], {name} cannot be {mistake['input']!r}."
        case ("needs", need_id, "[key]"):
            return f"In the catalogue, '{need_id}' must be a need with a lower-case id, such as [needs.tennis]."
        case ("needs", need_id, name) if mistake["type"] == "extra_forbidden":
            settings = ", ".join(NeedSection.model_fields)
            return f"The catalogue's [needs.{need_id}] has no setting '{name}'. Use {settings}."
        case ("needs", need_id, name, int()):
            return f"In the catalogue, [needs.{need_id}] {name} must be a list of words in quotes."
        case ("needs", need_id, name, *_):
            return f"In the catalogue's [needs.{need_id}], {name} cannot be {mistake['input']!r}."
        case _:
            return "In the catalogue, ignore must be a list of words in quotes."
