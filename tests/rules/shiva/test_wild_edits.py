"""No edit by a moderator, and no length of order sheet, stops the game."""

from functools import cache

import pytest

from rules.core.balance.simulation import simulate, started
from rules.core.contract.edit import Edit
from rules.core.history.edits import apply_edits
from rules.shiva import RULES
from rules.shiva.mechanics.deployment import Recall, Station
from rules.shiva.state import War
from rules.shiva.terms import Region

WILD = "1000000000"


@cache
def midgame():
    """Twelve turns in, with everyone at war with Castile."""
    world = list(simulate(RULES, started(RULES, 4, 1), 12, 1))[-1].outcome.state
    world.wars = [War(sides=("castile", key), since=12) for key in world.seats if key != "castile"]
    return world


@pytest.mark.parametrize(
    ("path", "value"),
    [
        *((f"factions.{key}.active", "no") for key in ("portugal", "castile", "ming-china", "vijayanagara")),
        ("factions.castile.funds.ep", "=-5"),
        ("factions.castile.funds.ep", WILD),
        ("factions.castile.population", WILD),
        ("factions.castile.unplaced_centres", WILD),
        ("factions.castile.squadrons", WILD),
        ("house.hired_per_ep", WILD),
        ("house.circumnavigation_finds", WILD),
        ("house.ladders.Economic Freedom.highest", WILD),
        ("lands.ghana.owner", "portugl"),
        ("wars.1.sides.2", "portugl"),
        ("entries.castile.forces.Army Quality", "remove"),
    ],
)
def test_the_game_plays_on_and_shows_everything(path, value):
    world = apply_edits(RULES, midgame(), [Edit(path=path, value=value)]).state
    for faction in world.factions:
        view = RULES.view(world, faction)
        assert all(page(RULES.draft(view)).title for page in RULES.pages(view).values())
        assert all(draw(view).shapes for draw in RULES.maps(view).values())
    after = list(simulate(RULES, world, 2, 1))[-1].outcome.state
    assert after.turn == world.turn + 2
    assert all(after.factions[side].active for war in after.wars for side in war.sides)


def test_pricing_an_order_sheet_applies_each_order_a_fixed_number_of_times(table, monkeypatch):
    applied = []
    monkeypatch.setattr(Recall, "apply", lambda *given, real=Recall.apply: applied.append(real(*given)))
    table.arrange("avon", voyages=[Region.WAF], colonies=["Ghana"])
    draft = RULES.draft(table.view("avon"), [Station(divisions=10, place="ghana"), Recall(place="ghana")] * 100)
    assert all(entry.quote for entry in draft.entries)
    assert 0 < len(applied) <= 100
