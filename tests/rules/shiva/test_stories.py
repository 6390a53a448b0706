import pytest

from rules.shiva.state import Leader
from rules.shiva.terms import Benefit, Office, Region, Stat


def with_captain(table, skill=0):
    table.arrange("avon", leaders={Office.CAPTAIN: Leader(name="Vasco", since=1, skill=skill)})


@pytest.mark.pins("named-leaders")
def test_one_captain_and_one_general_each_free_with_a_story(table):
    assert "needs a story" in table.refusal("avon", "appoint captain Vasco:")
    orders = ["appoint captain Vasco da Gama: a pilot's son", "name general Nuno: a monk"]
    assert table.cost("avon", *orders) == 0
    table.play({"avon": orders}, answers={"story/avon/general": "2"})
    assert {"Captain Vasco da Gama: skill 0", "General Nuno: skill 2"} <= set(table.page("avon", "nation"))
    assert "still serves" in table.refusal("avon", "appoint captain Pedro: his cousin")


@pytest.mark.pins("named-leaders")
@pytest.mark.parametrize(
    ("skill", "dice", "after"),
    [
        pytest.param(0, {"voyage/*": 99, "learning/*": 50}, [1], id="learns"),
        pytest.param(0, {"voyage/*": 99, "learning/*": 51}, [0], id="does not"),
        pytest.param(3, {"voyage/*": 99, "learning/*": 1}, [3], id="great already"),
        pytest.param(0, {"voyage/*": 1, "peril/*": 10}, [], id="drowns"),
        pytest.param(0, {"voyage/*": 1, "peril/*": 11}, [0], id="swims"),
    ],
)
def test_a_captains_fortunes(table, skill, dice, after):
    with_captain(table, skill)
    table.play({"avon": "voyage to West Africa"}, dice=dice)
    assert [leader.skill for leader in table["avon"].leaders.values()] == after


def test_a_general_betters_the_odds_and_greatness_is_news(table):
    table.arrange("avon", leaders={Office.GENERAL: Leader(name="Nuno", since=1, skill=2)})
    table.play({"avon": "attack Brillford with 10 divisions"}, dice={"battle/*": 47, "learning/*": 1})
    (news,) = table.events("leader-great")
    assert (table["avon"].skill(Office.GENERAL), news.audience.includes("cathay")) == (3, True)
    assert "Nuno" in news.text


@pytest.mark.pins("named-leaders")
def test_a_career_lasts_four_to_seven_turns_each_as_likely(table):
    with_captain(table)
    table.wait(3)
    assert table["avon"].leaders
    for sides in (4, 3, 2):
        record = table.play(dice={"old-age/*": 2})
        assert [roll.sides for roll in record.rolls if roll.label.startswith("old-age")] == [sides]
    table.play()
    (news,) = table.events("leader-died")
    assert (table["avon"].leaders, news.audience.includes("avon")) == ({}, True)
    assert "Vasco" in news.text


@pytest.mark.pins("stories-and-projects")
@pytest.mark.parametrize("order", ["story: a comet", "2 EP on Education: a comet"])
@pytest.mark.parametrize(("answers", "reward"), [({}, 0), ({"story/*": "2"}, 2)])
def test_a_story_earns_only_what_the_moderator_gives(table, order, answers, reward):
    record = table.play({"avon": order}, answers=answers)
    assert ([ruling.quote for ruling in record.rulings], table.booked("avon", "Events")) == (["a comet"], reward)


@pytest.mark.pins("stories-and-projects")
def test_stories_can_calm_a_reform_save_a_voyage_and_enrich_a_colony(table):
    table.arrange("avon", voyages=[Region.WAF], posts=["Ghana"])
    orders = ["control to 5: the people beg for order", "voyage to IOS: a pilot from Malindi", "colonise Ghana: gold"]
    answers = {"story/*/Government Control": "12", "story/*/voyage": "10", "story/*/colony/*": "3"}
    record = table.play({"avon": orders, "brill": "control to 5"}, answers=answers, dice={"voyage/*": 21})
    assert "unrest/avon" not in {roll.label for roll in record.rolls}
    assert "unrest/brill" in {roll.label for roll in record.rolls}
    assert (table["avon"].voyages[-1], str(table["avon"].colonies["ghana"])) == (Region.IOS, "2/8")


@pytest.mark.pins("stories-and-projects", "trade-centers")
def test_a_reason_that_the_moderator_rejects_costs_nothing(table):
    (ruling,) = table.play({"avon": "TC in Avonford because I say so"}, answers={"centre/*": "no"}).rulings
    assert (ruling.quote, table.booked("avon", "Centres"), table["avon"].cities["avonford"].centres) == (
        "I say so",
        0,
        {},
    )


@pytest.mark.pins("stories-and-projects")
@pytest.mark.parametrize("orders", [["fund Grand Exchange"] * 3, ["12 EP: Grand Exchange", [], []]])
def test_a_standard_project_takes_twelve_ep_and_three_turns_once(table, orders):
    spent = 0
    for order in orders:
        assert table["avon"].bonuses == {}
        table.play({"avon": order}, dice={"output/*": 1})
        spent -= table.booked("avon", "Projects")
    assert (spent, table["avon"].bonuses, table["avon"].income["Trade"]) == (12, {Benefit.TRADE: 1}, 4)
    assert "already paid for" in table.refusal("avon", "fund Grand Exchange")


@pytest.mark.pins("stories-and-projects")
def test_a_moderator_prices_a_custom_project(table):
    plan = "plan project Great Canal: join the two rivers"
    table.play({"avon": plan})
    assert table["avon"].projects == {}
    table.play({"avon": plan}, answers={"*/price": "7", "*/turns": "2", "*/effect": "confidence"})
    table.play({"avon": "fund Great Canal"})
    assert "Great Canal: +1 Confidence (4/7)" in table.page("avon", "nation")
    table.play({"avon": "fund Great Canal"})
    assert (table.booked("avon", "Projects"), table.state.entries["avon"].confidence) == (-3, 4)


def test_a_project_with_an_effect_of_its_own_comes_back_to_the_moderator(table):
    table.play({"avon": "plan project Observatory: map the stars"}, answers={"*/price": "2", "*/turns": "1"})
    table.play({"avon": ["fund Observatory", "1 EP on Education"]}, answers={"*/finished": "Your pilots steer truer."})
    assert "Your pilots steer truer." in table.told("avon")
    assert table["avon"].paid == {Stat.EDUCATION: 1}
