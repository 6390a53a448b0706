import re
from pathlib import Path

import pytest

from rules import nova_terra
from rules.core.balance.simulation import simulate, started
from rules.registry import RULE_SETS, installed_rule_sets

PAGE = (Path(__file__).parents[2] / "docs" / "python-rule-sets.md").read_text(encoding="utf-8")


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Puts a distribution on the path, as an installer would."""

    def install(target, files):
        metadata = {
            "extra-1.dist-info/METADATA": "Name: extra\nVersion: 1\n",
            "extra-1.dist-info/entry_points.txt": f"[turnkeeper.rule_sets]\nextra = {target}\n",
        }
        for name, text in {**metadata, **files}.items():
            (tmp_path / name).parent.mkdir(exist_ok=True)
            (tmp_path / name).write_text(text, encoding="utf-8")
        monkeypatch.syspath_prepend(tmp_path)
        return installed_rule_sets()

    return install


def test_the_documented_package_adds_a_game(install):
    _, starter, code, *_ = re.findall(r"```\w+\n(.*?)```", PAGE, re.S)
    rules = install("tug_of_war:RULES", {"tug_of_war/__init__.py": code, "tug_of_war/starter.toml": starter})[
        "tug-of-war"
    ]
    last = list(simulate(rules, started(rules, 3, 1), 4, 1))[-1].outcome.state
    assert [team.yards >= 4 for team in last.factions.values()] == [True] * 3


@pytest.mark.parametrize(
    ("module", "code", "logged"),
    [
        ("broken_game", "1 / 0", "could not be imported"),
        ("leaving_game", "raise SystemExit(2)", "could not be imported"),
        ("no_game", "RULES = 3", "is not a RuleSet"),
        (
            "twin_game",
            "from dataclasses import replace\nfrom rules import nova_terra\nRULES = replace(nova_terra.RULES)",
            "already has the id nova-terra",
        ),
    ],
)
def test_a_faulty_package_is_logged_and_costs_no_other_game(install, caplog, module, code, logged):
    found = install(f"{module}:RULES", {f"{module}.py": code})
    assert (found.keys(), found["nova-terra"]) == (RULE_SETS.keys(), nova_terra.RULES)
    assert logged in caplog.text
