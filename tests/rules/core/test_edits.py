from decimal import Decimal

import pytest

from rules.core.balance.simulation import started
from rules.core.contract.edit import Edit
from rules.core.errors import Refused
from rules.core.history.edits import apply_edits, editable
from rules.nova_terra import RULES
from tests.rules.subjects import all_subjects


@pytest.fixture(scope="module")
def world():
    return started(RULES, 3, 1)


def edited(world, *pairs):
    return apply_edits(RULES, world, [Edit(path=path, value=value) for path, value in pairs])


@pytest.mark.parametrize(
    ("path", "value", "said"),
    [
        ("house.trade_rate", "7,5 %", "house › trade rate: 5 → 7.5"),
        ("house.trade_rate", "+2", "house › trade rate: 5 → 7"),
        ("house.trade_rate", "−2", "house › trade rate: 5 → 3"),
        ("house.trend_offset", "=-2", "house › trend offset: 2 → -2"),
        ("Factions.AURELIA.culture.militarism", "fifty", "Aurelia › culture › Militarism: 45 → 50"),
        ("factions.aurelia.active", "False", "Aurelia › active: yes → no"),
        ("factions.aurelia.cities.highwater.industry", "dirt", "industry: none → Dirt Farm"),
        ("factions.aurelia.cities.highwater.export", "-5", "export: consumer goods → -5"),
        ("factions.aurelia.cities.highwater.export", "=remove", "export: consumer goods → remove"),
        ("factions.aurelia.funds.dollars", "remove", "Aurelia › funds › dollars: removed 0"),
        ("sites.+ur", '{ name = "Ur" }', "sites › Ur: added {name: Ur}"),
        ("factions.aurelia.swayed.+Militarism", "2", "Aurelia › swayed › Militarism: added 2"),
    ],
)
def test_an_edit_says_what_it_changed_and_leaves_the_old_state_alone(world, path, value, said):
    before = world.digest()
    result = edited(world, (path, value))
    assert str(result.differences[0]).endswith(said)
    assert world.digest() == before != result.state.digest()


def test_a_changed_balance_is_a_ledger_line(world):
    result = edited(world, ("factions.aurelia.funds.dollars", "$1,200"), ("factions.aurelia.funds.dollars", "-0.5"))
    assert result.state.factions["aurelia"].funds["dollars"] == Decimal("1199.5")
    assert [(line.faction, line.currency.show(line.amount)) for line in result.ledger] == [("aurelia", "$1,199.50")]


def test_lists_count_from_one(world):
    ally, enemy = world.seats[1:]
    call = f'{{"ally": "{ally}", "enemy": "{enemy}", "due": 3}}'
    state = edited(world, ("factions.aurelia.calls.+", call), ("factions.aurelia.calls.1.due", "+1")).state
    assert [call.due for call in state.factions["aurelia"].calls] == [4]
    assert edited(state, ("factions.aurelia.calls.1", "remove")).state.factions["aurelia"].calls == []


@pytest.mark.parametrize(
    ("path", "value", "message"),
    [
        ("factions.aurelia.funds.dolars", "5", "Did you mean `factions.aurelia.funds.dollars`?"),
        ("weather", "5", "The game has no “weather”. It has turn, house"),
        ("factions.aurelia.tax", "lots", "Aurelia › tax (`factions.aurelia.tax`): “lots” is not a number"),
        ("factions.aurelia.tax", "101", "factions.aurelia.tax: should be at most 100"),
        ("house.turns_per_year", "2.5", "house.turns_per_year: should be a whole number"),
        ("factions.aurelia.cities.highwater.industry", "Arsnal", "Did you mean Arsenal?"),
        ("factions.aurelia.cities", "5", "holds several values"),
        ("factions.aurelia.tax", "remove", "cannot be removed"),
        ("factions.aurelia.+wealth", "5", "not a table or a list"),
        ("sites.+cape-regret", "{}", "needs a key of its own"),
        ("factions.aurelia", "remove", "cannot be added or removed"),
        ("sites.+ur", '{ name = "Ur", terraformed_km2 = "lots" }', "sites.ur.terraformed_km2: should be"),
        ("turn", "9", "only as turns are played"),
        ("relations.+aurelia", "{ zed = { embassy = true, trade = { first_turn = 0 } } }", "refers to 'zed'"),
    ],
)
def test_a_bad_edit_names_its_place_and_cause(world, path, value, message):
    with pytest.raises(Refused) as refused:
        edited(world, (path, value))
    assert message in str(refused.value)


@pytest.mark.parametrize("subject", all_subjects(), ids=lambda subject: subject.name)
def test_every_listed_value_can_be_typed_back_as_it_is_shown(subject):
    rules = subject.rules
    state = started(rules, 2, 1, rules.read_scenario(subject.scenario))
    leaves = editable(rules, state)
    result = apply_edits(rules, state, [Edit(path=leaf.path, value=f"={leaf.text}") for leaf in leaves])
    assert [(one.path, one.after) for one in result.differences] == [(leaf.path, leaf.text) for leaf in leaves]
    assert leaves
    assert not result.ledger
