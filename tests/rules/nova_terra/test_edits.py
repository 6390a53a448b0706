"""A moderator's edits leave a game that plays on."""

from collections import Counter
from random import Random

import pytest

from rules.core.balance.simulation import simulate
from rules.core.contract.edit import Edit
from rules.core.errors import Refused
from rules.core.history.edits import apply_edits
from rules.nova_terra import RULES
from rules.nova_terra.assets import Force
from rules.nova_terra.mechanics.land_battles import LandSide
from rules.nova_terra.mechanics.occupation import occupy
from rules.nova_terra.mechanics.reports import update_entry
from rules.nova_terra.starting_forces import LARGEST_FREE_FLEET
from rules.nova_terra.state import CallToArms, Partnership, Relation, Trade, World
from rules.nova_terra.terms import Company
from tests.rules.nova_terra.table import give_marines, give_ship, give_transport, go_to_war

NATIONS = ("avon", "brill", "cray", "minor")


def edit(table, path, value):
    table.state = apply_edits(RULES, table.state, [Edit(path=path, value=value)]).state


def show_everything(world):
    for faction in world.factions:
        view = RULES.view(world, faction)
        draft = RULES.draft(view)
        assert all(page(draft).title for page in RULES.pages(view).values())
        assert all(chart(view).shapes for chart in RULES.maps(view).values())
        assert RULES.figures(view)
        RULES.warnings(draft)


@pytest.fixture
def entangled(table):
    """Avon and Brill each hold a city of the other's. Cray is Avon's ally, with forces there, and Minor its puppet."""
    go_to_war(table)
    close = {"embassy": True, "alliance": True, "trade": Trade(first_turn=1)}
    table.state.relate("avon", "cray", Relation(**close))
    table.state.relate("avon", "minor", Relation(**close, partnership=Partnership(patron="avon")))
    table["cray"].calls = [CallToArms(ally="avon", enemy="brill", due=1)]
    for occupier, owner in (("avon", "brill"), ("brill", "avon")):
        occupy(table.state, f"{owner}-east", owner, occupier)
        give_marines(table, "Guards", {"LI": 500}, occupier, place=f"{owner}-east")
    give_marines(table, "Guests", {"LI": 5}, "cray", place="avon-west")
    give_ship(table, "Wolf", faction="cray", place="avon-west")
    give_transport(table, faction="cray")
    for faction in NATIONS:
        update_entry(table.state, faction, with_figures=True)
    return table


@pytest.mark.parametrize("retired", NATIONS)
def test_any_nation_can_be_retired(entangled, retired):
    edit(entangled, f"factions.{retired}.active", "no")
    show_everything(entangled.state)
    for played in simulate(RULES, entangled.state, 4, 1):
        world = played.outcome.state
        show_everything(world)
    assert world.turn == 5
    assert [pair for pair in world.pairs() if retired in pair] == []


def test_a_retired_nations_trade_and_occupations_end_and_its_guests_leave(entangled):
    assert list(entangled.view("cray").trade) == ["avon"]
    edit(entangled, "factions.avon.active", "no")
    assert entangled.view("cray").trade == {}
    assert entangled.quote("cray", "ferry Guests to Cray East")
    entangled.play()
    assert ("brill-east" in entangled["brill"].cities, entangled["avon"].held) == (True, {})
    assert {entangled["cray"].ships["wolf"].place, entangled["cray"].forces["guests"].place} == {"cray-north"}


@pytest.mark.parametrize(
    ("path", "value"),
    [("mission_price", "=-1"), ("trade_rate", "1000000000"), ("highest_tax", "101"), ("yards.2.largest_ship_t", "=-5")],
)
def test_a_wild_house_rule_is_refused_by_name(table, path, value):
    with pytest.raises(Refused, match=path):
        edit(table, f"house.{path}", value)


def test_a_game_that_was_stored_with_a_wild_house_rule_opens_and_takes_other_edits(table):
    table.house_rule(mission_price=-1)
    table.state = World.model_validate_json(table.state.model_dump_json())
    edit(table, "house.trade_rate", "3")
    assert (table.state.house.mission_price, table.state.house.trade_rate) == (-1, 3)


def test_a_fabulously_rich_minor_nation_gets_a_bounded_fleet(table):
    edit(table, "factions.minor.cities.minor-east.output", "1000000000")
    table.wait(3)
    assert len(table["minor"].ships) == LARGEST_FREE_FLEET


def test_losses_among_a_billion_marines_are_not_counted_out_one_by_one():
    host = LandSide("", [], [Force(name="Horde", place="", companies={"HQ": 10, "HI": 10**9})])
    host.take_losses(10**9 - 5)
    assert host.forces[0].companies == {"HQ": 8, "HI": 7}


@pytest.mark.parametrize("seed", range(20))
def test_losses_fall_one_by_one_on_the_most_numerous_companies_and_on_hqs_last(seed):
    random = Random(seed)
    rosters = [{kind: random.randint(1, 6) for kind in random.sample(list(Company), 3)} for _ in range(3)]
    host = LandSide("", [], [Force(name="Force", place="", companies=roster) for roster in rosters])
    losses = random.randint(0, host.size)
    host.take_losses(losses)
    left = [Counter(roster) for roster in rosters]
    for _ in range(losses):
        groups = [(roster, kind) for roster in left for kind in sorted(roster)]
        roster, kind = max(groups, key=lambda group: (group[0][group[1]], group[1] is not Company.HQ))
        roster[kind] -= 1
    assert [force.companies for force in host.forces] == [dict(+roster) for roster in left]


@pytest.mark.parametrize("capital", ["Atlantis", "Avon East"])
def test_a_capital_must_be_the_id_of_a_city(table, capital):
    with pytest.raises(Refused, match=capital):
        edit(table, "factions.avon.capital", capital)
    edit(table, "factions.avon.capital", "avon-east")
    assert table["avon"].capital == "avon-east"
