"""The source, pyproject.toml, the lock and the README agree. `make check-lock` asks the index for the rest."""

import ast
import re
import sys
import tomllib
from importlib.metadata import packages_distributions
from itertools import chain

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.support import ROOT

PACKAGES = ("ingest", "migrations", "recommender", "staymatch", "webui")
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
EXTRAS = PROJECT["optional-dependencies"]
LOCK = [Requirement(line) for line in (ROOT / "requirements.lock").read_text().splitlines()]


def imported_modules():
    for path in chain.from_iterable((ROOT / package).rglob("*.py") for package in PACKAGES):
        for node in ast.walk(ast.parse(path.read_text())):
            if isinstance(node, ast.Import):
                yield from (alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and not node.level:
                yield node.module


def test_whatever_is_imported_is_declared():
    for_users = PROJECT["dependencies"] + EXTRAS["cluster"] + EXTRAS["postgres"]
    declared = {canonicalize_name(Requirement(line).name) for line in for_users}
    outside = {module.partition(".")[0] for module in imported_modules()} - sys.stdlib_module_names - set(PACKAGES)
    outside.discard("_typeshed")  # the standard library's types, which only a type checker imports
    providers = packages_distributions()
    assert {module for module in outside if declared.isdisjoint(map(canonicalize_name, providers[module]))} == set()


def test_whatever_is_declared_is_locked():
    pins = {canonicalize_name(pin.name): str(pin.specifier).removeprefix("==") for pin in LOCK}
    for requirement in map(Requirement, chain(PROJECT["dependencies"], *EXTRAS.values())):
        assert pins[canonicalize_name(requirement.name)] in requirement.specifier


def test_the_lock_suits_any_machine():
    assert [pin for pin in LOCK if pin.url or re.search(r"^(nvidia|cuda|triton)|\+", str(pin))] == []
    backport = next(pin for pin in LOCK if canonicalize_name(pin.name) == "backports-zstd")
    assert not backport.marker.evaluate({"python_version": "3.14", "python_full_version": "3.14.0"})


def test_the_lock_is_checked_for_each_python_that_the_readme_names():
    named = re.search(r"Python (3\.\d+(?:(?:,| or) 3\.\d+)*)", (ROOT / "README.md").read_text())[1]
    checked = re.search(r"^PYTHONS := (.*)", (ROOT / "Makefile").read_text(), re.M)[1]
    assert re.findall(r"3\.\d+", named) == checked.split()
