"""A moderator's edits leave a game that plays on, and a long sheet is cheap to price."""

import json

import pytest

from benchmarks.sheets.new_edo import worst
from rules.core.balance.simulation import simulate, started
from rules.core.contract.edit import Edit
from rules.core.contract.upgrades import state_steps, upgraded_state
from rules.core.errors import Refused
from rules.core.history.edits import apply_edits
from rules.new_edo import RULES
from rules.new_edo.forces import LARGEST_MILITIA
from rules.new_edo.mechanics.stances import TakeStance
from rules.new_edo.mechanics.surveys import MOST_ATTEMPTS
from rules.new_edo.state import Censure, Prisoner, World

BILLION = "1000000000"


def edited(state, path, value):
    return apply_edits(RULES, state, [Edit(path=path, value=value)]).state


@pytest.fixture(scope="module")
def entangled():
    """Each colony has seen, befriended, wronged and taken prisoners from the next."""
    *_, last = simulate(RULES, started(RULES, 3, 1), 6, 1)
    world = last.outcome.state
    for faction, rival in zip(world.seats, [*world.seats[1:], world.seats[0]], strict=True):
        colony = world.factions[faction]
        colony.friends = [rival]
        colony.censure = Censure(until=world.turn + 4, victims=[rival])
        colony.add_unit("RPV", world.factions[rival].base, 0)
        world.prisoners.append(Prisoner(kind="Survey Team", owner=rival, captor=faction, until=20))
    return next(simulate(RULES, World.model_validate_json(world.model_dump_json(warnings=False)), 1, 1)).outcome.state


@pytest.mark.parametrize("retired", [["helix"], ["kestrel"], ["helix", "meridian"], ["helix", "kestrel", "meridian"]])
def test_the_game_goes_on_without_a_retired_colony(entangled, retired):
    state = entangled
    for faction in retired:
        state = edited(state, f"factions.{faction}.active", "no")
    states = [state, *(played.outcome.state for played in simulate(RULES, state, 2, 1))]
    for state in states:
        for faction in state.factions:
            view = RULES.view(state, faction)
            assert all(page(RULES.draft(view)).title for page in RULES.pages(view).values())
            assert all(draw(view).title for draw in RULES.maps(view).values())
    assert bool(state.ending) == (len(retired) > 1)
    assert {one.faction for one in RULES.standings(state)[-len(retired) :]} == set(retired)


@pytest.fixture
def busy(table):
    """Avon has a mine, a job, a survey route and a loaded carrier."""
    table.put("Mining Unit", site=table.site("C3", "Minerals", 50, known_to=["avon"]))
    table.put("Survey Team")
    table.put("Bulk Carrier")
    table.order("build Habdome in C2", "survey A1, A2, A3", "load Security Team 1 onto Bulk Carrier 1")
    return table


@pytest.mark.parametrize(
    ("path", "value", "why"),
    [
        ("factions.avon.structures.mining-unit-1.site", "avon-c3-9", "no site avon-c3-9"),
        ("factions.avon.structures.link-1.to", "C9", "zone C9"),
        ("factions.avon.structures.smc-1.zone", "orbit", "zone orbit"),
        ("factions.avon.finds.avon-c3-1.zone", "avon-b3", "site avon-c3-1"),
        ("sites.avon-c3.avon-c3-1", "remove", "site avon-c3-1"),
        ("factions.avon.units.survey-team-1.route.1", "nowhere", "zone nowhere"),
        ("factions.avon.units.bulk-carrier-1.aboard", "security-team-1", "aboard"),
        ("factions.avon.jobs.job-1.place.zone", "avon-f1", "zone avon-f1"),
        ("factions.avon.jobs.job-1.task", "scrap", "job-1"),
        ("factions.avon.keep.Minerals", "=-5", "keep"),
        ("factions.avon.this_turn.ordered.+", "job-9", "this_turn"),
        ("continent.ring.2", "wlid", "ring"),
        ("house.extras", BILLION, "at most 20"),
        ("house.products.Shuttle", "remove", "Shuttle"),
    ],
)
def test_an_edit_that_would_jam_a_turn_is_refused(busy, path, value, why):
    with pytest.raises(Refused, match=why):
        edited(busy.state, path, value)


def test_a_stored_game_with_such_a_slip_opens_and_can_be_mended(busy):
    busy["avon"].structures["mining-unit-1"].site = "mistyped"
    state = edited(World.model_validate_json(busy.state.model_dump_json()), "factions.avon.colonists", "9")
    assert list(RULES.faults(state))
    assert not list(RULES.faults(edited(state, "factions.avon.structures.mining-unit-1.site", "avon-c3-1")))


def test_no_figure_sets_how_many_dice_are_rolled(busy):
    busy.put("Militia Armoury")
    busy.put("Pacifier", "Avon C3", "brill")
    busy["avon"].militia_drilled = True
    for path in ("factions.avon.colonists", "house.units.Survey Team.surveys.1"):
        busy.state = edited(busy.state, path, BILLION)
    busy.house_rule(survey_roll=7)
    surveying = busy.play({"brill": "stance yield"}).rolls
    fighting = busy.play({"avon": "call out militia", "brill": ["stance evict ratio 99", "deploy Pacifier 1 to Avon"]})
    assert sum(roll.label.startswith("survey/") for roll in surveying) == MOST_ATTEMPTS
    assert sum("militia" in roll.label for roll in fighting.rolls) == LARGEST_MILITIA


def test_a_game_from_before_the_rebalance_has_none_of_it(table):
    stored = json.loads(table.state.model_dump_json())
    for step in state_steps(RULES.upgrades):
        if step.keys[0] == "house":
            del stored["house"][step.keys[1]]
    table.state = World.model_validate_json(upgraded_state(json.dumps(stored), state_steps(RULES.upgrades)))
    table.fund(TC=50)
    table.put("Landing Field")
    table.put("Warehouse", "A1", "brill")
    table.put("Marines")
    assert all(table.refusal("avon", line) for line in ("dividend 10 TC", "requisition 1M", "give 1M to Brill"))
    table.order("vision: " + "x" * 100, "raid Brill A1 with Marines 1")
    assert table["avon"].last_turn.share_move == 2
    assert [len(table.events(kind)) for kind in ("raid", "attack", "relief")] == [1, 0, 0]


def test_pricing_a_sheet_applies_each_order_only_once(monkeypatch):
    applied = []
    apply = TakeStance.apply

    def counted(order, *rest):
        applied.append(order)
        apply(order, *rest)

    monkeypatch.setattr(TakeStance, "apply", counted)
    draft = worst(300)
    assert all(entry.quote for entry in draft.entries)
    assert applied == draft.earlier(TakeStance)
    assert draft.replaced_by(applied[-1]) == 297


def test_a_retired_colony_is_counted_in_its_own_ranking():
    world = edited(edited(started(RULES, 3, 1), "factions.helix.share_price", "1"), "factions.helix.active", "no")
    view = RULES.view(world, "helix")
    status = next(iter(RULES.pages(view).values()))(RULES.draft(view))
    assert "number 3 of 3" in str(status)
