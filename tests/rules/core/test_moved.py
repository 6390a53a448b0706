"""`released_names.txt` lists each module that `rules.core` has had in a release, and the names that it defined."""

import importlib
import pkgutil
import re
from pathlib import Path

import pytest

from rules.core.moved import MOVED

ROOT = Path(__file__).parents[3]

RELEASED = Path(__file__).with_name("released_names.txt").read_text(encoding="utf-8").splitlines()


@pytest.mark.parametrize("line", RELEASED, ids=lambda line: line.partition(":")[0])
def test_every_released_name_still_imports_from_where_it_was(line):
    module_name, _, names = line.partition(": ")
    module = importlib.import_module(module_name)
    assert [name for name in names.split() if not hasattr(module, name)] == []


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("rules.core.turn:Turn", "rules.core.turns.turn:Turn"),
        ("rules.core.draft:Entry", "rules.core.orders.order:DraftEntry"),
        ("rules.core.grammar:read_order", "rules.core.reading.clause:read_order"),
    ],
)
def test_an_old_name_is_the_same_object_as_the_new(old, new):
    assert pkgutil.resolve_name(old) is pkgutil.resolve_name(new)


@pytest.mark.parametrize("old", MOVED)
def test_every_old_module_is_made_from_new_ones(old):
    """A real module of the same name would hide it."""
    module = importlib.import_module(f"rules.core.{old}")
    assert not hasattr(module, "__file__")
    assert [name for name in vars(module) if not name.startswith("_")]


def test_the_tests_use_no_old_path():
    """Mypy keeps them out of the source, since it cannot find them. Each release's own code is left as it was."""
    old = "|".join(map(re.escape, MOVED))
    old_import = re.compile(rf"^\s*(?:from|import) rules\.core(?:\.| import (?:\w+, )*)(?:{old})\b", re.MULTILINE)
    assert old_import.search("from rules.core.turn import Turn")
    assert old_import.search("from rules.core import dice, words")
    tests = [path for path in (ROOT / "tests").rglob("*.py") if not path.is_relative_to(ROOT / "tests/releases")]
    assert Path(__file__) in tests
    assert [path for path in tests if old_import.search(path.read_text(encoding="utf-8"))] == []


def test_a_module_that_never_was_is_not_found():
    with pytest.raises(ModuleNotFoundError):
        importlib.import_module("rules.core.nothing")
