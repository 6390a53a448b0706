from decimal import Decimal

import pytest

from rules.core.balance.simulation import computer_inputs
from rules.core.history.resolve import Inputs, resolve
from rules.homebrew import RULES
from rules.homebrew.forecast import forecast_of
from tests.rules.table import LoadedDice


@pytest.mark.parametrize(("armies", "navies", "upkeep"), [(3, 0, 0), (5, 0, 2), (2, 2, 2)])
def test_one_army_for_each_territory_is_free_of_upkeep(example, armies, navies, upkeep):
    table = example("territory")
    table["aurelia"].numbers |= {"armies": Decimal(armies), "navies": Decimal(navies)}
    table.play()
    assert (table.booked("aurelia", "Income"), table.booked("aurelia", "Upkeep")) == (6, -upkeep)


def test_a_step_may_come_every_few_turns_or_on_a_condition(game):
    table = game("""steps = [
        { name = "Harvest", every = 3, add = { gold = 10 } },
        { name = "Tithe", when = "gold > 25", add = { gold = "-gold / 7" } }]""")
    table.wait(2)
    assert table["avon"].funds["gold"] == 20
    table.play()
    assert table.told("avon") == "Harvest: +10 Gold. Tithe: −4.29 Gold."


def test_what_is_over_the_bank_is_lost_but_not_what_has_just_arrived(game):
    table = game("stats.iron = { start = 9, bank = 4, transferable = true }")
    assert RULES.warnings(table.draft("avon")) == ["You cannot bank 5 Iron: spend it or lose it."]
    table.play({"avon": "send 6 iron to Brill"})
    assert [table[one].funds["iron"] for one in ("avon", "brill", "cray")] == [3, 10, 4]


@pytest.mark.parametrize(
    ("orders", "left"),
    [
        pytest.param({"avon": "Brill"}, [0, 9, 0], id="a gift is kept"),
        pytest.param({"avon": "Brill", "brill": "Avon"}, [0, 0, 0], id="a swap saves nothing"),
        pytest.param({"avon": "Brill", "brill": "Cray", "cray": "Avon"}, [0, 0, 0], id="nor does a ring"),
    ],
)
def test_money_cannot_be_passed_round_the_bank(game, orders, left):
    table = game("stats.iron = { start = 9, bank = 0, transferable = true }")
    table.play({sender: f"send 9 iron to {friend}" for sender, friend in orders.items()})
    assert [table[one].funds["iron"] for one in ("avon", "brill", "cray")] == left


def test_a_gift_that_is_handed_back_is_not_kept_again(game):
    table = game('stats.iron = { start = 9, bank = 0, transferable = true }\nsteps = [{ name = "Mine", add.iron = 9 }]')
    table.play({"avon": "send 9 iron to Brill"})
    table.play({"brill": "send 18 iron to Avon"})
    assert table["avon"].funds["iron"] == 9 + 9


@pytest.mark.parametrize(
    ("rule", "order"),
    [
        ('claims.settle = { stat = "land", price = { iron = 9 } }', "settle Rome"),
        ('actions.try = { price = { iron = 9 }, outcomes = [{ name = "No", refund = true }] }', "try"),
    ],
)
def test_a_refund_counts_as_unspent(game, rule, order):
    table = game(
        f'stats.iron = {{ start = 9, bank = 2 }}\nstats.land = {{ type = "list", visible = "public" }}\n{rule}'
    )
    table.play({"avon": order, "brill": order})
    assert max(table[one].funds["iron"] for one in ("avon", "brill")) == 2


def test_effects_keep_within_bounds_and_can_set_words(game):
    table = game("""
stats.joy = { start = 2, min = 0 }
stats.mood = { rungs = ["Low", "High"] }
stats.crown = { type = "text", start = "King" }
stats.mob = { type = "list" }
steps = [{ name = "Coup", add = { joy = -5, mood = 9, mob.angry_men = "joy" }, set = { crown = "Junta" } }]""")
    table.play()
    assert table.told("avon") == "Coup: Crown King → Junta, Joy 2 → 0, Mood Low → High, Angry Men 0 → 2."


@pytest.mark.parametrize(("die", "struck"), [(250, True), (251, False)])
def test_a_random_event_has_its_chance(game, die, struck):
    table = game('events = [{ name = "Flood", chance = 2.5, add = { gold = -1 }, news = "{faction} is under water." }]')
    table.play(dice={"chance/event-flood/avon": die, "chance/*": 10_000})
    assert table.booked("avon") == (-1 if struck else 0)
    assert ("Avon is under water." in table.told("cray")) == struck


def test_a_world_event_is_one_roll_and_one_piece_of_news(game):
    table = game('events = [{ name = "Comet", chance = 100, everyone = true, add = { gold = 1 }, news = "A comet." }]')
    record = table.play()
    assert (len(record.rolls), len(table.events("news")), len(record.ledger)) == (1, 1, 3)


@pytest.mark.parametrize(("answers", "gold"), [({}, 20 + 1), ({"formula/step-tax/avon": "7"}, 20 + 7 + 1)])
def test_a_formula_that_fails_becomes_a_ruling_and_the_turn_goes_on(game, answers, gold):
    table = game("""
stats.people = {}
stats.rate = { formula = "gold / people" }
steps = [{ name = "Tax", add = { gold = "rate" } }, { name = "Gift", add = { gold = 1 } }]""")
    assert ("Tax", "cannot be foreseen") in forecast_of(table.draft("avon")).lines
    record = table.play(answers=answers)
    assert table["avon"].funds["gold"] == gold
    assert "divides by zero in `rate`" in record.rulings[0].context


def test_runaway_growth_stops_at_the_largest_figure(game):
    table = game('steps = [{ name = "Boom", add = { gold = "MIN(gold * gold, 10 ^ 12)" } }]')
    table.wait(6)
    assert table["avon"].funds["gold"] == 10**12


@pytest.mark.parametrize(
    ("ending", "words"),
    [
        ('turn = 1, score = "gold"', "The last turn has been played. Brill wins."),
        ("turn = 1", "The last turn has been played."),
        ('when = "gold >= 20"', "The goal has been reached. Brill and Cray share the win."),
        ('out = "gold <= 20"', "No rival is left. Brill wins."),
        ('turn = 2, out = "gold < 20"', ""),
    ],
)
def test_the_ending(game, ending, words):
    table = game(f"ending = {{ {ending} }}")
    table.play({"avon": "send 5 to Brill"})
    assert table.state.ending == words


@pytest.mark.parametrize("name", ["starter", "territory", "ladder"])
def test_the_forecast_is_what_happens_when_nobody_interferes(example, name):
    state = example(name).state
    state.house = type(state.house).model_validate({**state.house.model_dump(), "events": ()})
    for _ in range(10):
        inputs, _ = computer_inputs(RULES, state, 3)
        kinds = ("buy", "claim", "fund")
        orders = [order for order in inputs.orders["aurelia"] if order.kind.startswith(kinds)]
        foreseen = forecast_of(RULES.draft(RULES.view(state, "aurelia"), orders)).position.nation
        alone = resolve(RULES, state, Inputs({"aurelia": orders}), LoadedDice()).state.factions["aurelia"]
        assert (foreseen.funds, foreseen.ladders, foreseen.lists) == (alone.funds, alone.ladders, alone.lists)
        state = resolve(RULES, state, inputs, LoadedDice()).state


def test_the_rules_keep_the_moderator_s_secrets(example):
    topics = RULES.topics(example("ladder").state.house)
    public, secret = ("\n".join(getattr(topic, part) for topic in topics).lower() for part in ("rule", "secret"))
    assert "dissent" not in public
    assert "strike" not in public
    assert "general strike (`5 * dissent`% for each faction)" in secret
    assert "share a limit of 1 a turn" in public


def test_a_formula_over_a_hidden_stat_shows_its_value_and_not_its_inputs(game):
    table = game('stats.unrest = { start = 3, visible = "moderator" }\nstats.tax = { formula = "10 - unrest" }')
    own = table.view("avon").own
    assert (own.given, own.nation.numbers) == ({"tax": 7}, {})


def test_the_calendar_is_a_formula(example):
    house = example("ladder").state.house
    assert [RULES.calendar(house, turn) for turn in (1, 2, 3)] == ["Spring 1950", "Autumn 1950", "Spring 1951"]
