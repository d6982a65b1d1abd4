"""The catalogue's needs: the built-in TOML file, with an operator's own changes on top."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from importlib.resources import files

from recommender.domain.catalogue_format import NeedSection, parse_changes
from recommender.domain.errors import UserError
from recommender.domain.needs import Need


def load_needs(own: Mapping[str, NeedSection], aspect_ids: Collection[str], taken: Collection[str]) -> dict[str, Need]:
    """`taken` are the words that the operator gave to an aspect, or ignores. They name no built-in need any more."""
    built_in = parse_changes(files("recommender.domain").joinpath("needs.toml").read_text("utf-8")).needs
    moved = {*taken, *(word for section in own.values() for word in section.words)}
    needs = {}
    for need_id, section in built_in.items():
        need = _changed(_blank(need_id), section)
        needs[need_id] = replace(need, words=tuple(word for word in need.words if word not in moved))
    for need_id, section in own.items():
        if need_id not in needs:
            _check_new(need_id, section, aspect_ids)
        need = _changed(needs.get(need_id) or _blank(need_id), section)
        needs[need_id] = replace(need, own_words=tuple(dict.fromkeys(section.words)))
    return needs


def _blank(need_id: str) -> Need:
    return Need(need_id, label=need_id.replace("-", " ").capitalize())


def _changed(need: Need, section: NeedSection) -> Need:
    """A list is added to. Any other setting is replaced."""
    settings = {name: getattr(section, name) for name in section.model_fields_set}
    for name in ("words", "former_ids"):
        settings[name] = tuple(dict.fromkeys([*getattr(need, name), *getattr(section, name)]))
    return replace(need, **settings)


def _check_new(need_id: str, section: NeedSection, aspect_ids: Collection[str]) -> None:
    if need_id in aspect_ids:
        raise UserError(
            f"The catalogue's [needs.{need_id}] has the id of an aspect. Give it another, or hide that one."
        )
    if not section.words:
        raise UserError(f'The catalogue\'s new need [needs.{need_id}] needs words, such as words = ["tennis court"].')
