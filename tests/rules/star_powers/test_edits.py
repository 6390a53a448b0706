"""A game plays on after a moderator's drastic edits."""

from collections import Counter

import pytest

from bot.render.pictures.maps import draw_map
from rules.core.balance.simulation import simulate, started
from rules.core.contract.edit import Edit
from rules.core.history.edits import apply_edits
from rules.star_powers import RULES
from rules.star_powers.house import MOST_ORDERED

HUGE = "1000000000"


@pytest.fixture(scope="module")
def galaxy():
    *_, last = simulate(RULES, started(RULES, 3, 1), 15, 1)
    return last.outcome.state


def edited(galaxy, edits):
    return apply_edits(RULES, galaxy, [Edit(path=path, value=value) for path, value in edits.items()]).state


def show_everything(galaxy):
    players = [key for key, power in galaxy.factions.items() if power.seat]
    assert players
    for faction in players:
        view = RULES.view(galaxy, faction)
        draft = RULES.draft(view)
        assert all(page(draft).title for page in RULES.pages(view).values())
        assert all(draw(view).shapes for draw in RULES.maps(view).values())
        RULES.warnings(draft)


@pytest.mark.parametrize("place", range(6))
def test_any_power_can_be_retired(galaxy, place):
    faction = list(galaxy.factions)[place]
    assert any(faction in present for present in galaxy.presence().values())
    state = edited(galaxy, {f"factions.{faction}.active": "no"})
    show_everything(state)
    *_, last = simulate(RULES, state, 2, 1)
    state = last.outcome.state
    show_everything(state)
    assert (state.turn, state.ending) == (galaxy.turn + 2, "")
    assert all(faction not in present for present in state.presence().values())
    assert all(faction not in power.allies for power in state.factions.values())


def test_a_retired_powers_people_and_forces_go_on_without_it(met):
    met.ally("avon", "brill")
    met.place("brill", "rigel", "warship")
    met.place("brill", "rigel", "army", 2)
    met["brill"].active = False
    met.play()
    heir = met.world("rigel").ruler
    assert (met.world("rigel").people, met[heir].seat, met["avon"].allies) == ({heir: 5000}, False, [])
    assert Counter(unit.kind for unit in met[heir].units()) == {"warship": 1, "army": 2}
    assert met.rules.late_joining.candidates(met.state)[0] == heir


@pytest.mark.parametrize(
    "edits",
    [
        pytest.param({"worlds.zorna.people.zorn": HUGE, "house.people_per_garrison": "1"}, id="aliens to garrison"),
        pytest.param(
            {"worlds.zorna.build": f'{{"kind": "army", "quantity": {HUGE}, "work": {HUGE}}}'}, id="a build order"
        ),
    ],
)
def test_a_world_finishes_only_so_many_units_a_turn(table, edits):
    table.fund("zorn", treasury=10**9)
    table.state = edited(table.state, edits)
    table.play()
    assert table.armies("zorn", "zorna") == MOST_ORDERED


@pytest.mark.parametrize("axis", "xy")
def test_a_star_at_any_distance_can_be_drawn(table, axis):
    table.state = edited(table.state, {f"stars.far.{axis}": HUGE})
    view = table.view("avon")
    assert draw_map(RULES.maps(view)["galaxy"](view)).startswith(b"\x89PNG")
