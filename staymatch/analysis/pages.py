"""Self-contained HTML files."""

import os
from pathlib import Path
from typing import Any

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined

from recommender.domain.apostrophes import with_apostrophes
from recommender.domain.errors import UserError
from recommender.domain.phrases import counted, month_phrase
from recommender.storage.files import write_file

_FOLDERS = ("staymatch.analysis", "templates"), ("recommender.owner", "templates"), ("recommender.owner", "static")
_TEMPLATES = Environment(
    loader=ChoiceLoader([PackageLoader(*folder) for folder in _FOLDERS]), autoescape=True, undefined=StrictUndefined
)
_TEMPLATES.filters |= {
    "number": "{:,.0f}".format,
    "figure": lambda value: "–" if value is None else f"{value:.3f}",
    "percent": "{:.0%}".format,
    "counted": counted,
    "month": month_phrase,
    "with_apostrophes": with_apostrophes,
}


def check_output(path: Path, *inputs: Path | None) -> None:
    """Before the work, so that none is wasted and no input is overwritten."""
    if path.is_dir() or not path.parent.is_dir():
        raise UserError(f"Cannot write to {path}. Give a file name in a folder that exists.")
    if path.exists() and not os.access(path, os.W_OK):
        raise UserError(f"{path} is read-only. Choose another name for the output.")
    if path.exists() and any(source and source.exists() and path.samefile(source) for source in inputs):
        raise UserError(f"{path} is also an input. Choose another name for the output.")


def write_page(path: Path, template: str, **context: Any) -> None:
    write_file(path, _TEMPLATES.get_template(template).render(context).encode())
