"""`released_names.txt` lists each module that `rules.core` has had in a release, and the names that it defined."""

import importlib
import pkgutil
from pathlib import Path

import pytest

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


def test_a_module_that_never_was_is_not_found():
    with pytest.raises(ModuleNotFoundError):
        importlib.import_module("rules.core.nothing")
