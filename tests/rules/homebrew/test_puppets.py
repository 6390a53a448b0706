import pytest

from rules.core.contract.nation_changes import Founding, Retirement
from tests.rules.homebrew.bargaining import by_computer, change, gold, page_text, sign

PUPPETS = """
stats.puppets = { formula = "10 * puppet.senior + puppet.junior" }
[treaties.puppet]
senior = true
most = 2
add = { gold = 2, target.gold = -2 }
"""


def seniors(table):
    return sorted((senior, junior) for _, senior, junior, _ in table.state.all_treaties())


@pytest.mark.parametrize(
    ("typed", "purses"),
    [
        ("propose puppet to Brill", (21, 18, 20)),
        ("demand puppet from Brill", (21, 18, 20)),
        ("make Brill our puppet", (21, 18, 20)),
        ("submit as puppet to Brill", (18, 21, 20)),
        ("become a puppet of Brill", (18, 21, 20)),
    ],
)
def test_the_senior_alone_pays_the_price_and_takes_the_tribute(game, typed, purses):
    table = game(f"{PUPPETS}price = 1")
    sign(table, typed)
    assert gold(table) == purses


def test_a_demand_and_a_submission_are_one_treaty(game):
    table = game(PUPPETS)
    table.play({"avon": "demand puppet from Brill", "brill": "submit as puppet to Avon"})
    assert (seniors(table), len(table.events("treaty-signed"))) == ([("avon", "brill")], 1)


def test_two_demands_are_no_consent(game):
    table = game(PUPPETS)
    table.play({"avon": "demand puppet from Brill", "brill": "demand puppet from Avon"})
    assert seniors(table) == []


def test_at_most_two_puppets_which_can_have_none(game):
    table = game(PUPPETS)
    change(table, Founding(name="Dale"))
    change(table, Founding(name="Esk"))
    demands = [f"demand puppet from {name}" for name in ("Brill", "Cray", "Dale")]
    table.play({"avon": demands} | dict.fromkeys(("brill", "cray", "dale"), "accept Avon"))
    assert seniors(table) == [("avon", "brill"), ("avon", "cray")]
    assert "2 at most" in table.refusal("avon", "demand puppet from Dale")
    assert "2 at most" in table.quote("dale", "submit as puppet to Avon").warning
    assert "junior itself" in table.refusal("brill", "demand puppet from Dale")
    assert "already has a senior" in table.refusal("brill", "submit as puppet to Dale")
    assert "juniors of its own" in table.refusal("avon", "submit as puppet to Dale")
    table.play({"avon": ["end puppet with Cray", "demand puppet from Esk"], "esk": "accept Avon"})
    assert seniors(table) == [("avon", "brill"), ("avon", "esk")]
    change(table, Retirement(faction="avon"))
    assert table.quote("brill", "demand puppet from Dale")


@pytest.mark.parametrize(("setting", "signed"), [("", 1), ("exclusive = false", 2)])
def test_a_chain_cannot_be_made_in_one_turn_either(game, setting, signed):
    table = game(PUPPETS + setting)
    brill = ["accept Avon", "demand puppet from Cray"]
    table.play({"avon": "demand puppet from Brill", "brill": brill, "cray": "accept Brill"})
    assert len(seniors(table)) == signed


@pytest.mark.parametrize(("setting", "can_end"), [("", True), ("locked = true", False)])
def test_a_locked_junior_cannot_end_it(game, setting, can_end):
    table = game(PUPPETS + setting)
    sign(table, "demand puppet from Brill")
    if can_end:
        table.play({"brill": "end puppet with Avon"})
    else:
        assert table.refusal("brill", "end puppet with Avon")
        table.play({"avon": "end puppet with Brill"})
    assert seniors(table) == []


def test_each_side_sees_its_own_part(game):
    table = game(PUPPETS)
    sign(table, "demand puppet from Brill")
    assert "text='10', label='Puppets'" in page_text(table, "avon", "nation")
    assert "text='1', label='Puppets'" in page_text(table, "brill", "nation")
    assert "24 Gold" in page_text(table, "avon", "nation")
    assert "16 Gold" in page_text(table, "brill", "nation")


def test_a_secret_senior_is_not_given_away_by_a_refusal(game):
    table = game(f"{PUPPETS}secret = true")
    sign(table, "demand puppet from Brill")
    assert table.quote("cray", "demand puppet from Brill") == game(f"{PUPPETS}secret = true").quote(
        "cray", "demand puppet from Brill"
    )


def test_an_equal_treaty_can_have_a_limit_too(game):
    table = game("treaties.marriage = { most = 1 }")
    offer = "propose marriage to Brill"
    table.play({"avon": offer, "cray": offer, "brill": ["accept Avon", "accept Cray"]})
    assert len(table.state.ties_of("brill")) == 1


@pytest.mark.parametrize(
    ("typed", "signed"), [("demand puppet from Brill", []), ("submit as puppet to Brill", [("brill", "avon")])]
)
def test_the_computer_takes_juniors_and_is_nobodys(game, typed, signed):
    table = game(PUPPETS)
    by_computer(table, {"avon": table.draft("avon", typed).orders}, "brill")
    assert seniors(table) == signed


def test_locked_needs_a_senior(fault):
    assert "treaties.pact" in fault("treaties.pact = { locked = true }")
