import pytest

from rules.core.contract.edit import Edit
from rules.core.errors import Refused
from rules.core.history.edits import apply_edits
from rules.homebrew import RULES
from tests.rules.homebrew.table import rule_file

OWN = RULES.own_rules


def adopt(table, amendment):
    """Make the amendment, and return the lines that the moderator was shown."""
    edited = apply_edits(RULES, table.state, amendment.edits)
    table.state = edited.state
    table.ledger = edited.ledger
    return [line for section in amendment.summary for line in section.lines]


def amend(table, rules):
    return adopt(table, OWN.amend(table.state, rule_file(rules)))


def test_an_amendment_does_not_let_a_gift_be_kept_again(game):
    rules = "stats.iron = { start = 9, bank = 0, transferable = true }"
    table = game(rules)
    table.play({"avon": "send 9 iron to Brill"})
    amend(table, f"{rules}\nstats.forts = {{}}")
    table.play({"brill": "send 9 iron to Avon"})
    assert table["avon"].funds["iron"] == 0


def test_a_new_price_binds_at_once_and_stats_keep_their_values(game):
    table = game("stats.forts = {}\npurchases.fort = { price = 4, add = { forts = 1 } }")
    table.play({"avon": "buy fort"})
    shown = amend(table, "stats.forts = { start = 9 }\npurchases.fort = { price = 5, add = { forts = 1 } }")
    assert "purchases.fort.price.money: 4 → 5" in shown
    assert (table.cost("avon", "buy fort"), table["avon"].numbers) == (5, {"forts": 1})


@pytest.mark.parametrize(
    ("before", "after", "field", "value", "said"),
    [
        ("start = 7", "max = 5", "numbers", 5, "X is altered: Avon (7 → 5)"),
        ("start = 7", 'type = "money"', "funds", 7, "stats.x.type"),
        ("start = 2", 'rungs = ["A", "B"]', "ladders", "B", "Avon (2 → B)"),
        ('rungs = ["A", "B"], start = "B"', 'rungs = ["A", "C"]', "ladders", "A", "Avon (B → A)"),
        ('type = "text", start = "lots"', "start = 3", "numbers", 3, "Avon (lots → 3)"),
        ('type = "list", start = "2 Pikes, 3 Bows"', 'items = ["Bows"]', "lists", {"Bows": 3}, "→ 3 Bows"),
    ],
)
def test_a_stat_that_changes_its_nature_keeps_what_it_can(game, before, after, field, value, said):
    table = game(f"stats.x = {{ {before} }}")
    shown = amend(table, f"stats.x = {{ {after} }}")
    assert getattr(table["avon"], field)["x"] == value
    assert said in "\n".join(shown)


def test_everything_that_is_lost_is_shown_first(game):
    table = game("""
stats.iron = { type = "money", start = 3 }
purchases.wall = { price = 9, instalments = true }
projects = { price = 9 }
treaties.pact = {}""")
    table.play({"avon": ["fund wall with 2", 'project "Dam": water', "pact with Brill"], "brill": "accept Avon pact"})
    shown = amend(table, "")
    assert {
        "Iron is lost: Avon (3 Iron), Brill (3 Iron) and Cray (3 Iron).",
        "Instalments on Wall are lost: Avon (2).",
        "Projects are lost: Avon (Dam).",
        "Treaties that end: 1 Pact.",
    } <= set(shown)
    assert [line.amount for line in table.ledger] == [-3, -3, -3]
    table.play()
    assert table.state.treaties == {}


@pytest.mark.parametrize("name", ["starter", "territory", "ladder", "roll-to-rule"])
def test_the_rules_written_out_are_the_same_rules(example, name):
    world = example(name).state
    with pytest.raises(Refused, match="already has"):
        OWN.amend(world, OWN.write(world))


def test_a_stat_can_be_added_without_a_file(game):
    table = game()
    adopt(
        table, OWN.add_stat(table.state, {"name": "Road net", "rungs": "Dirt, Gravel", "start": "gravel", "type": ""})
    )
    adopt(table, OWN.add_stat(table.state, {"name": "Wealth", "formula": "gold * road_net", "visible": "public"}))
    assert RULES.public_figures(table.state) == {"Wealth": {"Avon": 40, "Brill": 40, "Cray": 40}}
    with pytest.raises(Refused, match="already a stat called Road net"):
        OWN.add_stat(table.state, {"name": "ROAD NET"})
    with pytest.raises(Refused, match="did you mean `gold`"):
        OWN.add_stat(table.state, {"name": "Tax", "formula": "gld"})


@pytest.mark.parametrize(
    ("path", "value", "message"),
    [
        ("factions.aurelia.ladders.roads", "Pavd", "Did you mean Paved?"),
        ("factions.aurelia.numbers.farms", "-9", "Farms cannot be less than 0"),
        ("factions.aurelia.lists.army.+Ryders", "2", "Did you mean Riders?"),
        ("factions.aurelia.numbers.+frams", "2", "did you mean `farms`?"),
        ("house.purchases.farm.price.money", "frams", "did you mean `farms`?"),
        ("treaties.+truce", "{ aurelia = { atlantis = 3 } }", "there is no `atlantis`"),
    ],
)
def test_an_edit_must_fit_the_rule_book(example, path, value, message):
    with pytest.raises(Refused) as refused:
        apply_edits(RULES, example("starter").state, [Edit(path=path, value=value)])
    assert message in str(refused.value)
