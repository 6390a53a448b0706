"""Formula work is counted, so that no rule file or order sheet can hold up the bot."""

from collections import Counter

import pytest

from rules.core.balance.simulation import computer_inputs, simulate
from rules.core.contract.edit import Edit
from rules.core.errors import Refused
from rules.core.history.edits import apply_edits
from rules.core.history.resolve import Inputs, resolve
from rules.homebrew import RULES
from rules.homebrew.engine import scope
from rules.homebrew.formulas import work
from tests.rules.table import LoadedDice

LINKS = "\n".join(f'stats.link{n}.formula = "link{n - 1}{" + 1 - 1" * 49}"' for n in range(1, 19))
CHAIN = f"""
stats.link0.start = 0
stats.farms.start = 0
{LINKS}
purchases.farm = {{ price = "link18", add = {{ farms = 1 }} }}
purchases.tug = {{ price = "link18 * 0", add = {{ link0 = 1 }} }}
steps = [{{ name = "Rent", add = {{ gold = "link18" }} }}]
"""


@pytest.fixture
def worked_out(monkeypatch):
    """How many times each formula has been worked out."""
    times = Counter()
    evaluate = scope.evaluate

    def counting(formula, around):
        times[formula] += 1
        return evaluate(formula, around)

    monkeypatch.setattr(scope, "evaluate", counting)
    return times


def draft_of(table, line, times):
    return RULES.draft(table.view("avon"), table.draft("avon", line).orders * times)


def test_fifty_purchases_work_out_eighteen_chained_formulas_once(game, worked_out):
    table = game(CHAIN)
    orders = table.draft("avon", "buy 10 farms").orders * 50
    worked_out.clear()
    assert all(entry.quote for entry in RULES.draft(table.view("avon"), orders).entries)
    assert [times for formula, times in worked_out.items() if "+ 1 - 1" in formula] == [1] * 18
    worked_out.clear()
    assert (
        resolve(RULES, table.state, Inputs({"avon": orders}), LoadedDice()).state.factions["avon"].numbers["farms"]
        == 500
    )
    # Once for the order sheet, and once for each of the three factions.
    assert [times for formula, times in worked_out.items() if "+ 1 - 1" in formula] == [4] * 18


def test_a_formula_is_worked_out_again_when_its_input_changes(game):
    assert game(CHAIN).cost("avon", "buy farm", "buy 2 tugs", "buy farm", "buy tug", "buy farm") == 0 + 2 + 3


def test_a_sheet_is_refused_past_its_limit_and_refused_orders_count_toward_it(game, worked_out):
    entries = draft_of(game(CHAIN), "buy tug", 1000).entries
    accepted = sum(entry.quote is not None for entry in entries)
    assert 20 < accepted < 30
    assert "100,000 steps" in entries[accepted].problem
    assert max(times for formula, times in worked_out.items() if "+ 1 - 1" in formula) <= accepted + 2


def test_trying_orders_uses_up_nothing(game):
    draft = game(CHAIN).draft("avon", "buy 20 tugs")
    for _ in range(3):
        assert not draft.try_add(draft.orders[0])
    assert draft.try_add(draft.orders[0].model_copy(update={"quantity": 2}))


@pytest.mark.parametrize("steps", [CHAIN, CHAIN.rpartition("steps =")[0]], ids=["in a step", "in an order"])
def test_a_turn_past_its_limit_is_refused_whole(game, monkeypatch, steps):
    monkeypatch.setattr(work, "MOST_FOR_A_TURN", 5000)
    with pytest.raises(Refused, match="5,000 steps"):
        game(steps).play({"avon": "buy 2 tugs"})


@pytest.mark.parametrize("name", ["starter", "territory", "ladder", "roll-to-rule"])
@pytest.mark.parametrize("retired", [1, 2, 3])
def test_a_game_plays_on_after_factions_retire(example, name, retired):
    state = list(simulate(RULES, example(name).state, 4, 1))[-1].outcome.state
    inputs, _ = computer_inputs(RULES, state, 1)
    gone = state.seats[:retired]
    state = apply_edits(RULES, state, [Edit(path=f"factions.{one}.active", value="no") for one in gone]).state
    state = resolve(RULES, state, inputs, LoadedDice()).state
    for played in simulate(RULES, state, 2, 1):
        state = played.outcome.state
    assert state.turn == 8
    assert len(RULES.standings(state)) == 3 - retired
    for view in (RULES.view(state, faction) for faction in state.factions):
        assert all(page(RULES.draft(view)).title for page in RULES.pages(view).values())
