"""`api.txt` holds each signature that has been promised to rule sets. Lines are added to it, and never changed."""

import ast
import inspect
import pkgutil
import re
from importlib.resources import files
from pathlib import Path

import pytest

from rules.core import api

PROMISED = Path(__file__).with_name("api.txt").read_text(encoding="utf-8").splitlines()
Parameter = inspect.Parameter
POSITIONAL = (Parameter.POSITIONAL_ONLY, Parameter.POSITIONAL_OR_KEYWORD, Parameter.VAR_POSITIONAL)


def promised_signature(parameters):
    return inspect.signature(eval(f"lambda {parameters}: None"))


def broken_calls(promised, today):
    """How a call that fitted the promised signature could fail, or mean something else, today."""
    old = promised.parameters
    new = today.parameters
    places = [[one.name for one in side.values() if one.kind in POSITIONAL] for side in (old, new)]
    problems = [f"{name} is gone" for name in old if name not in new]
    problems += [f"{name} has moved" for at, name in enumerate(places[0]) if places[1][at : at + 1] != [name]]
    for name, parameter in new.items():
        is_required = parameter.default is Parameter.empty and not parameter.kind.name.startswith("VAR_")
        if is_required and (name not in old or old[name].default is not Parameter.empty):
            problems.append(f"{name} is now required")
    return problems


def test_every_promised_name_and_signature_still_works():
    broken = {}
    for line in PROMISED:
        name, bracket, parameters = line.partition("(")
        found = pkgutil.resolve_name(name)
        if bracket and (problems := broken_calls(promised_signature(parameters[:-1]), inspect.signature(found))):
            broken[name] = problems
    assert broken == {}


def test_the_api_is_exactly_what_has_been_promised():
    names = [line.partition("(")[0] for line in PROMISED]
    promised = [pkgutil.resolve_name(name) for name in names if "." not in name.partition(":")[2]]
    assert sorted(id(getattr(api, name)) for name in api.__all__) == sorted(map(id, promised))


def test_the_manuals_game_needs_nothing_else():
    page = (Path(__file__).parents[3] / "docs" / "python-rule-sets.md").read_text(encoding="utf-8")
    code = ast.parse(page.split("```python\n")[1].split("```")[0])
    modules = {node.module for node in ast.walk(code) if isinstance(node, ast.ImportFrom)}
    assert {module for module in modules if module.startswith("rules")} == {"rules.core.api"}


def test_each_class_in_the_manuals_tables_is_in_the_api():
    page = (Path(__file__).parents[3] / "docs" / "python-rule-sets.md").read_text(encoding="utf-8")
    rows = "\n".join(line for line in page.splitlines() if line.startswith("|"))
    named = set(re.findall(r"`([A-Z][a-z]\w+)[`(.]", rows))
    assert {"Level", "Renamed"} <= named
    # Each game writes its own `Plan`.
    assert named - set(api.__all__) == {"Plan"}


def test_type_checkers_are_told_that_the_package_is_typed():
    assert (files("rules") / "py.typed").is_file()


@pytest.mark.parametrize(
    ("today", "breaks"),
    [("a, b=0, c=0, *, d=0", False), ("a", True), ("b, a=0", True), ("a, b", True), ("a, b=0, *, c", True)],
)
def test_what_counts_as_a_break(today, breaks):
    assert bool(broken_calls(promised_signature("a, b=0"), promised_signature(today))) == breaks
