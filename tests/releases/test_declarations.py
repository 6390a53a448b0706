"""Each change to what a released game stores or does is declared. See "Changing a released game" in the manual."""

import json
import lzma
from enum import StrEnum

import pytest
from pydantic import Field, create_model

from bot.games.record.archive import read_archive
from bot.games.record.verification import verify
from rules.core.balance.simulation import started
from rules.core.contract.upgrades import Added, Converted, InOrder, Removed, Renamed, RenamedOrder, state_steps
from rules.core.errors import Refused
from rules.core.model import Model
from tests.releases.freeze import common_shapes
from tests.releases.frozen import GAMES, RELEASES, each
from tests.releases.shapes import rows_in, shapes_in, undeclared


@each(GAMES)
def test_each_change_to_the_state_and_the_house_rules_has_its_upgrade_step(game, rules):
    frozen = json.loads(game.read("shapes.json"))
    version = json.loads(game.export("lobby"))["history"][0]["version"]
    steps = state_steps(rules.upgrades)[version - rules.state_version :]
    assert undeclared(shapes_in(frozen["state"]), shapes_in(rules.state_type.model_json_schema()), steps) == []
    if frozen["house"]:
        defaults = rules.state_type.model_fields["house"].annotation().model_dump(mode="json")
        old = rows_in(frozen["house"], ["house"])
        today = rows_in(defaults, ["house"])
        # A stored game keeps a row that the defaults have dropped.
        assert [problem for problem in undeclared(old, today, steps) if " is new" in problem] == []


@each(GAMES)
def test_each_change_to_an_order_kind_has_its_upgrade_step(game, rules):
    kinds = {kind.kind: kind for kind in rules.order_kinds(started(rules, 2, 0).house)}
    problems = []
    for name, schema in json.loads(game.read("shapes.json"))["orders"].items():
        steps = []
        for upgrade in rules.upgrades:
            if isinstance(upgrade, RenamedOrder) and upgrade.kind == name:
                name = upgrade.to
            elif isinstance(upgrade, InOrder) and upgrade.kind == name:
                steps.append(upgrade.step)
        if name in kinds:
            today = shapes_in(kinds[name].model_json_schema())
            found = undeclared(shapes_in(schema), today, steps, defaults_will_do=True)
            problems += [f"InOrder {name}: {problem}" for problem in found]
        # A rule file's kinds are its own, and the starter may drop one that stored games keep.
        elif not rules.own_rules:
            problems.append(f"{name} is gone: declare a RenamedOrder")
    assert problems == []


@each(GAMES)
def test_a_long_game_replays_unless_the_revision_has_gone_up(game, rules):
    archive = read_archive(game.export("long"))
    try:
        checked = list(verify(archive))
    except Refused as difference:
        pytest.fail(f"If {rules.title} is meant to play differently, raise its `revision`. {difference}")
    assert checked[-1].turn_number >= 10


@pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)
def test_changes_records_slips_settings_and_waiting_messages_are_still_read(release):
    frozen = json.loads(lzma.decompress((release / "shapes.json.xz").read_bytes()))
    for name, schema in common_shapes().items():
        assert undeclared(shapes_in(frozen[name]), shapes_in(schema), [], defaults_will_do=True) == [], name


Hull = StrEnum("Hull", "sloop galley")
SHIP = {"guns": (int, 0), "hull": (Hull, "sloop")}


def fleet(**fields):
    ship = create_model("Ship", __base__=Model, **{name: field for name, field in (SHIP | fields).items() if field})
    return shapes_in(create_model("Fleet", __base__=Model, ships=(dict[str, ship], ...)).model_json_schema())


@pytest.mark.parametrize(
    ("change", "step"),
    [
        pytest.param({"crew": (int, 9)}, Added("ships.*.crew", 0), id="a new field"),
        pytest.param({"guns": None}, Removed("ships.*.guns"), id="a lost field"),
        pytest.param({"guns": None, "cannon": (int, 0)}, Renamed("ships.*.guns", "cannon"), id="a new name"),
        pytest.param({"guns": (str, "")}, Converted("ships.*.guns", str), id="a new type"),
        pytest.param({"guns": (int, Field(0, le=5))}, Converted("ships.*.guns", abs), id="a tighter bound"),
        pytest.param(
            {"hull": (StrEnum("Hull", "sloop junk"), "sloop")}, Converted("ships.*", dict), id="a lost choice"
        ),
    ],
)
def test_the_guard_notices_a_change_until_it_is_declared(change, step):
    assert undeclared(fleet(), fleet(**change), []) != []
    assert undeclared(fleet(), fleet(**change), [step]) == []
