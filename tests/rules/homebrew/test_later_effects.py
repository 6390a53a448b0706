"""Effects that come later, recur, go through a list, or happen only once."""

import pytest

from rules.core.contract.nation_changes import Founding, Merger, Retirement, Split
from rules.homebrew import RULES
from rules.homebrew.editing.amendment import write_rules
from rules.homebrew.engine import committing
from rules.homebrew.engine.advance_notice import UNCERTAIN, notice_of
from rules.homebrew.forecast import forecast_of
from rules.homebrew.formulas.work import MOST_FOR_A_FIGURE, Work
from rules.homebrew.pages.status import nation_page
from tests.rules.homebrew.small_map import MapTable
from tests.rules.homebrew.test_amendment import adopt, amend
from tests.rules.homebrew.test_nations import change, gold

LOAN = """
stats.rate = { start = 2 }
actions.borrow = { add.gold = 10, then = { name = "Repayment", fixed.owed = "rate", times = 3, add.gold = "-owed" } }
"""
TRIBUTE = "actions.extort = { target = true, then = { times = 3, add = { gold = 1, target.gold = -1 } } }"


def gold_each_turn(table, orders, turns=6):
    balances = []
    for turn in range(turns):
        table.play(None if turn else {"avon": orders})
        balances.append(table["avon"].funds["gold"])
    return balances


def to_come(table, faction):
    [section] = (one for one in nation_page(table.draft(faction)).sections if one.title == "Still to come")
    return list(section.lines)


@pytest.mark.parametrize(
    ("timing", "balances"),
    [
        ("", [21, 21, 21, 21, 21, 21]),
        ("after = 0,", [21, 21, 21, 21, 21, 21]),
        ("after = 2,", [20, 20, 21, 21, 21, 21]),
        ("times = 3,", [20, 21, 22, 23, 23, 23]),
        ("after = 0, times = 2,", [21, 22, 22, 22, 22, 22]),
        ("times = 2, every = 3,", [20, 21, 21, 21, 22, 22]),
        ("times = 0,", [20, 20, 20, 20, 20, 20]),
        ('times = 4, when = "turn <> 3",', [20, 21, 21, 22, 23, 23]),
        ("after = 1, then = { after = 2, add.gold = 10 },", [20, 21, 21, 31, 31, 31]),
    ],
)
def test_when_an_effect_comes(game, timing, balances):
    table = game(f"actions.sow.then = {{ {timing} add.gold = 1 }}")
    assert gold_each_turn(table, "sow") == balances
    assert table.state.pending == []


def test_each_unit_of_a_purchase_is_delivered_later(game):
    table = game("purchases.vine = { price = 1, then = { after = 2, add.gold = 5 } }")
    assert gold_each_turn(table, "buy 3 vines", 3) == [17, 17, 32]


def test_a_step_can_leave_something_to_come(game):
    table = game('steps = [{ name = "Sowing", when = "turn = 2", then = { after = 1, add.gold = 5 } }]')
    assert gold_each_turn(table, [], 4) == [20, 20, 25, 25]


def test_a_fixed_value_keeps_and_any_other_follows_the_stats(game):
    table = game("""
stats.rate = { start = 1 }
steps = [{ name = "Rise", add.rate = 10 }]
actions.lend.then = { after = 1, fixed.was = "rate", add.gold = "100 * was + rate" }""")
    assert gold_each_turn(table, "lend", 2)[-1] == 20 + 100 + 11


@pytest.mark.parametrize("orders", [["borrow"], ["borrow", "extort Brill"], ["buy 2 vines"]])
def test_the_forecast_is_what_the_turn_brings(game, orders):
    table = game(
        f"{LOAN}\n{TRIBUTE}\npurchases.vine = {{ price = 1, then = {{ after = 0, times = 2, add.gold = 3 }} }}"
    )
    for lines in (orders, [], orders, []):
        foreseen = {one: forecast_of(table.draft(one, *(lines if one == "avon" else ()))) for one in ("avon", "cray")}
        table.play({"avon": lines})
        assert all(table[one].funds == coming.position.nation.funds for one, coming in foreseen.items())


def test_status_shows_what_is_to_come_to_those_who_know_of_it(game):
    table = game(TRIBUTE)
    table.play({"avon": "extort Brill"})
    assert [len(to_come(table, one)) for one in ("avon", "brill", "cray")] == [1, 0, 0]
    table.play()
    assert [len(to_come(table, one)) for one in ("avon", "brill", "cray")] == [1, 1, 0]


@pytest.mark.parametrize(
    "further", ['secret = true, add.gold = "-77"', 'fixed.loss = "spies", add.gold = "-loss"', 'add.gold = "-spies"']
)
def test_what_is_to_come_gives_away_no_secret(game, further):
    table = game(
        f'stats.spies = {{ start = 77, visible = "moderator" }}\nactions.dare.then = {{ after = 1, {further} }}'
    )
    shown = [table.quote("avon", "dare").meaning, nation_page(table.draft("avon", "dare"))]
    table.play({"avon": "dare"})
    shown += [table.told("avon"), nation_page(table.draft("avon"))]
    table.play()
    assert "77" not in str(shown)
    assert "77" in table.told("avon")


@pytest.mark.parametrize(
    ("further", "after"),
    [
        ('each = "nations", add = { nation.gold = 1 }', [21, 21, 21]),
        ('each = "nations", when = "nation <> faction", add = { nation.gold = -1, gold = 1 }', [22, 19, 19]),
        ('each = "nations", add = { gold = "COUNT(nations, nation.gold = 20)" }', [29, 20, 20]),
        ('each = "arms", add = { gold = "arms.item" }', [34, 20, 20]),
        ("""each = "arms", when = 'item = "Bows"', add = { gold = "arms.item" }""", [24, 20, 20]),
    ],
)
def test_an_effect_goes_through_a_list(game, further, after):
    table = game(f'stats.arms = {{ type = "list", start = "10 Pikes, 4 Bows" }}\nactions.levy.then = {{ {further} }}')
    table.play({"avon": "levy"})
    assert list(gold(table).values()) == after


@pytest.mark.parametrize(("visible", "is_shown"), [("private", True), ("moderator", False)])
def test_what_is_to_come_names_no_item_of_a_hidden_list(game, visible, is_shown):
    table = game(f"""
stats.moles = {{ type = "list", visible = "{visible}", start = "Kim" }}
stats.jail.type = "list"
actions.hunt.then = {{ each = "moles", then = {{ after = 3, add.jail.item = 1 }} }}""")
    table.play({"avon": "hunt"})
    assert ("Kim" in str(to_come(table, "avon"))) == is_shown


def test_every_item_wears(game):
    table = game("""
stats.arms = { type = "list", start = "10 Pikes, 4 Bows" }
steps = [{ name = "Wear", then = { each = "arms", add = { arms.item = "-arms.item / 2" } } }]""")
    table.play()
    assert table["avon"].lists["arms"] == {"Pikes": 5, "Bows": 2}


def test_an_effect_goes_through_the_places_that_pass_a_test():
    table = MapTable("""
[map.stats.fort]

[actions.fortify]
then = { each = "land", when = "place.mine", add = { place.fort = 1 } }""")
    table.play({"avon": "fortify"})
    forts = {key for key, place in table.state.places.items() if place.numbers.get("fort")}
    assert forts == set(table.state.board().owned("avon")) != set()


@pytest.mark.parametrize(("once", "after"), [("each", [25, 25, 25]), ("first", [25, 25, 20])])
def test_a_prize_is_given_once(game, once, after):
    table = game(f"""
stats.tech = {{}}
purchases.tech.add.tech = 1
steps = [{{ name = "Prize", once = "{once}", when = "tech > 0", add.gold = 5 }}]""")
    table.play({"avon": "buy tech", "brill": "buy tech"})
    foreseen = forecast_of(table.draft("cray", "buy tech")).position.nation.funds["gold"]
    table.play({"cray": "buy tech"})
    assert (list(gold(table).values()), foreseen) == (after, after[-1])


def test_a_loan_keeps_its_terms_through_an_amendment(game):
    table = game(LOAN)
    table.play({"avon": "borrow"})
    amend(table, 'stats.owed = { start = 9 }\nactions.sow.then = [{ add.gold = 1 }, { after = 1, add.gold = "owed" }]')
    table.wait(4)
    assert table["avon"].funds["gold"] == 20 + 10 - 3 * 2


def test_what_an_amendment_stops_is_shown_first(game):
    table = game("stats.wheat = {}\nactions.sow.then = { after = 2, add.wheat = 1 }")
    table.play({"avon": "sow"})
    assert any(line.startswith("Sow") and "Avon" in line for line in amend(table, ""))
    assert table.state.pending == []


def test_the_rules_that_a_moderator_is_given_read_back_the_same(game):
    table = game(f"{LOAN}\nactions.pick = {{ blanks.way.options = {{ a = 1.5, b = 2 }}, add.gold = 'way.value' }}")
    before = table.state.house
    adopt(table, RULES.own_rules.amend(table.state, write_rules(table.state).replace("A test", "B")))
    assert table.state.house.actions == before.actions


@pytest.mark.parametrize(
    ("upheaval", "after"),
    [
        (Split(parent="avon", name="Dale"), {"avon": 13, "brill": 17, "cray": 20, "dale": 10}),
        (Merger(absorbed="avon", heir="cray"), {"brill": 17, "cray": 43}),
        (Merger(absorbed="brill", heir="cray"), {"avon": 23, "cray": 37}),
        (Merger(absorbed="brill", heir="avon"), {"avon": 40, "cray": 20}),
        (Retirement(faction="brill"), {"avon": 20, "cray": 20}),
    ],
)
def test_what_is_to_come_follows_the_nations(game, upheaval, after):
    table = game(TRIBUTE)
    table.play({"avon": "extort Brill"})
    change(table, upheaval)
    table.wait(4)
    assert {key: amount for key, amount in gold(table).items() if table[key].active} == after


@pytest.mark.parametrize(("heir", "left"), [("avon", 0), ("cray", 1)])
def test_a_merger_ends_what_lay_between_a_faction_and_a_nation_in_a_blank(game, heir, left):
    table = game('actions.lend = { blanks.ally = "nation", then = { times = 3, add = { gold = 2, ally.gold = -1 } } }')
    table.play({"avon": "lend Brill"})
    change(table, Merger(absorbed="brill", heir=heir))
    assert len(table.state.pending) == left


def test_effects_that_breed_stop_at_the_limit(game, monkeypatch):
    monkeypatch.setattr(committing, "MOST_KEPT", 10)
    table = game('actions.sow.then = { times = 9, each = "nations", then = { times = 9, then.times = 9 } }')
    table.play({"avon": "sow"})
    table.wait(3)
    assert (len(table.state.pending), len(table.events("effect-failed"))) == (10, 1)


def test_what_is_too_much_work_to_foresee_is_said_to_be_uncertain(game):
    table = game('actions.sow.then = { times = 3, each = "nations", add.gold = 1 }')
    table.play({"avon": "sow"})
    view = table.view("avon")
    assert UNCERTAIN in notice_of(view.pending[0], view.own, Work(MOST_FOR_A_FIGURE))


def test_two_prizes_cannot_share_a_name(fault):
    prize = '{ name = "Prize", once = "each", add.gold = 1 }'
    assert "steps.2.name" in fault(f"steps = [{prize}, {prize}]")


def test_a_newcomer_knows_when_it_joined(game):
    table = game('steps = [{ name = "Grant", add.gold = "joined" }]')
    table.wait(2)
    change(table, Founding(name="Dale"))
    table.play()
    assert (gold(table)["avon"], gold(table)["dale"]) == (20, 23)


@pytest.mark.parametrize(
    ("further", "said"),
    [
        ("every = 2", "`times`"),
        ("after = -1", "then.1.after"),
        ('each = "gold"', '"nations"'),
        ('each = "owned"', "[map]"),
        ("add = { nation.gold = 1 }", "then.1.add.nation.gold"),
        ("fixed.gold = 1", "fixed.gold"),
        ("then.then.then.then.then.after = 1", "deep"),
    ],
)
def test_a_fault_in_then_is_named(fault, further, said):
    assert said in fault(f"actions.sow.then = {{ {further} }}")
