import pytest

from rules.core.dice import Dice, Secrets
from rules.core.errors import Refused
from rules.shiva import RULES, accounts
from rules.shiva.accounts import total
from rules.shiva.terms import Benefit, Centre, Origin, Stat
from tests.rules.table import Table

CONFIDENCE = (Stat.CIVIL, Stat.EDUCATION, Stat.INFRASTRUCTURE, Stat.AGRICULTURE)


@pytest.mark.pins("turn-orders")
@pytest.mark.parametrize("stat", ["Population", "Economy", "Culture", "National Confidence", "Army Confidence"])
def test_what_follows_from_other_stats_cannot_be_bought(table, stat):
    assert table.refusal("avon", f"3 EP on {stat}").startswith(f"{stat} cannot be bought")


@pytest.mark.pins("national-confidence")
@pytest.mark.parametrize(
    ("levels", "confidence"),
    [
        pytest.param((2, 3, 1, 2), 8, id="confidence-sum"),
        pytest.param((-2, -2, -1, -1), -6, id="confidence-extremes, lowest"),
        pytest.param((4, 5, 5, 5), 19, id="confidence-extremes, highest"),
    ],
)
def test_confidence(table, levels, confidence):
    assert total(accounts.confidence(table.arrange("avon", dict(zip(CONFIDENCE, levels, strict=True))))) == confidence


def test_the_ladders_end_where_the_book_says(table):
    ladders = table.state.house.ladders
    assert [(ladders[stat].lowest, ladders[stat].highest) for stat in CONFIDENCE] == [
        (-2, 4),
        (-2, 5),
        (-1, 5),
        (-1, 5),
    ]


@pytest.mark.pins("culture", "religion")
@pytest.mark.parametrize(("step", "culture"), list(enumerate([2, 2, 3, 4, 5, 4, 5, 6])))
def test_culture_ladder(table, step, culture):
    nation = table.arrange("avon", {Stat.EDUCATION: 2, Stat.RELIGION: step})
    assert total(accounts.culture(nation, table.state.house)) == culture


@pytest.mark.pins("culture", "religious-centers")
@pytest.mark.parametrize(
    ("step", "culture"), [pytest.param(4, 8, id="State Religion"), pytest.param(3, 5, id="Secular")]
)
def test_culture_secular(table, step, culture):
    nation = table.arrange("avon", {Stat.EDUCATION: 3, Stat.RELIGION: step})
    for city in ("avonton", "avonford"):
        nation.cities[city].centres[Centre.RELIGIOUS] = Origin.BUILT
        nation.cities[city].faith = nation.faith
    assert total(accounts.culture(nation, table.state.house)) == culture


def test_civil_leadership_counts_toward_culture_only_by_house_rule(table):
    nation = table.arrange("avon", {Stat.CIVIL: 3})
    assert total(accounts.culture(nation, table.state.house)) == 2
    table.house_rule(civil_in_culture=1)
    assert total(accounts.culture(nation, table.state.house)) == 5


@pytest.mark.pins("stat-upgrades", "leadership")
def test_upgrade_prices(table):
    table.arrange("avon", ep=15, population=6)
    table.play({"avon": ["improve Education", "improve Agriculture", "improve Civil Leadership"]})
    assert [table.booked("avon", stat) for stat in CONFIDENCE] == [-3, -6, 0, -6]
    assert [table["avon"].stats[stat] for stat in CONFIDENCE] == [1, 2, 1, 2]


@pytest.mark.pins("stat-upgrades")
def test_instalment(table):
    table.arrange("avon", population=5)
    shown = []
    for payment in (2, 2, 1):
        table.play({"avon": f"{payment} EP: Infrastructure"})
        shown += [line for line in table.page("avon", "nation") if line.startswith("Infrastructure")]
    assert shown == ["Infrastructure: +1 (2/5)", "Infrastructure: +1 (4/5)", "Infrastructure: +2 (0/5)"]


def test_instalments_survive_gaps_and_meet_todays_price(table):
    table.play({"avon": "3 EP on Education"})
    table.play()
    table.arrange("avon", population=6)
    assert table.cost("avon", "improve Education") == 3
    assert table.quote("avon", "5 EP on Education").warning == "Only 3 EP is needed."


def test_a_price_beyond_the_purse_suggests_an_instalment(table):
    table.arrange("avon", ep=3)
    with pytest.raises(Refused) as refused:
        table.draft("avon", "improve Education")
    assert refused.value.suggestion == "improve Education for 3 EP"


@pytest.mark.pins("stat-upgrades", "leadership")
@pytest.mark.parametrize(
    ("stats", "lines", "why"),
    [
        ({}, ["improve Education", "improve Education"], "already covers that"),
        ({}, ["raise Education to +3"], "one level a turn, and the next is +2"),
        ({Stat.AGRICULTURE: 5}, ["improve Agriculture"], "already at its highest, +5"),
        ({Stat.MILITARY: 4}, ["improve Military Leadership"], "already at its highest, Excellent (+4)"),
        ({}, ["religion to State Religion"], "one step a turn: first to Secular"),
        ({Stat.RELIGION: 0}, ["lower religion"], "runs from Altars to Jihad/Inquisition"),
        ({}, ["control to 6"], "runs from 0 to +5"),
        ({}, ["control to 2"], "already +2"),
    ],
)
def test_what_a_ladder_forbids(table, stats, lines, why):
    table.arrange("avon", stats)
    assert why in table.refusal("avon", *lines)


@pytest.mark.pins("religion")
def test_religion_downward(table):
    house = table.state.house
    before = table.arrange("avon", {Stat.RELIGION: 6}, population=7)
    table.play({"avon": "religion to Religious Education"})
    assert table.booked("avon", "Religion") == -7
    assert (accounts.fanaticism(before, house), accounts.fanaticism(table["avon"], house)) == (-2, -1)
    assert total(accounts.culture(table["avon"], house)) - total(accounts.culture(before, house)) == -1


@pytest.mark.pins("economic-freedom")
def test_freedom_step(table):
    assert table.cost("avon", "freedom to 3") == 3
    assert "one step a turn" in table.refusal("avon", "freedom to 4")


@pytest.mark.pins("economic-freedom")
@pytest.mark.parametrize(("face", "paid"), [(10, {Stat.EDUCATION: 2}), (11, {})])
def test_freedom_beyond_control_brings_discoveries(table, face, paid):
    table.arrange("avon", {Stat.FREEDOM: 4})
    table.play(dice={"discovery/avon": face})
    assert table["avon"].paid == paid


def test_a_discovery_completes_a_level_but_never_a_second_in_one_turn(table):
    table.arrange("avon", {Stat.FREEDOM: 4}, population=2)
    table.play({"avon": "improve Education"}, dice={"discovery/avon": 1})
    assert (table["avon"].stats[Stat.EDUCATION], table["avon"].paid) == (2, {Stat.EDUCATION: 2})
    table.arrange("avon", paid={})
    table.play(dice={"discovery/avon": 1})
    assert table["avon"].stats[Stat.EDUCATION] == 3


@pytest.mark.pins("government-control")
def test_control_jumps_any_distance_for_one_price(table):
    assert table.quote("avon", "control to 5").warning == "So large a jump adds 10% to the chance of unrest."
    table.play({"avon": "control to 5"})
    assert (table["avon"].stats[Stat.CONTROL], table.booked("avon", "Government Control")) == (5, -3)


@pytest.mark.pins("population")
@pytest.mark.parametrize(
    ("farms", "roads", "points", "after"),
    [
        pytest.param(1, 1, 35, (4, 39), id="one short"),
        pytest.param(1, 1, 36, (5, 0), id="just enough"),
        pytest.param(5, 3, 36, (5, 6), id="the rest is kept"),
        pytest.param(-1, -1, 7, (4, 7), id="a desert"),
    ],
)
def test_population_growth(table, farms, roads, points, after):
    table.arrange("avon", {Stat.AGRICULTURE: farms, Stat.INFRASTRUCTURE: roads}, growth_points=points)
    table.play()
    assert (table["avon"].population, table["avon"].growth_points) == after


@pytest.mark.pins("stat-resets")
@pytest.mark.parametrize(("gained", "roads", "after"), [(0, 3, 3), (1, 3, 0), (1, -1, -1)])
def test_every_second_point_of_population_outgrows_the_infrastructure(table, gained, roads, after):
    table.arrange("avon", {Stat.INFRASTRUCTURE: roads}, growth_points=40, population_gained=gained)
    table.play()
    assert table["avon"].stats[Stat.INFRASTRUCTURE] == after


@pytest.mark.pins("stat-resets")
def test_education_tops_out_after_five_turns_and_leaves_culture(table):
    table.arrange("avon", {Stat.EDUCATION: 4})
    table.play({"avon": "improve Education"})
    table.wait(4)
    assert table["avon"].stats[Stat.EDUCATION] == 5
    table.play()
    assert (table["avon"].stats[Stat.EDUCATION], table["avon"].bonuses) == (1, {Benefit.CULTURE: 1})


def test_a_faith_is_chosen_before_the_start():
    table = Table(RULES, RULES.set_up(RULES.read_scenario(), 2, Dice(Secrets.from_seed("faith"))))
    table.play({"portugal": "faith Old Believers"})
    assert table["portugal"].faith == "Old Believers"
    assert "only before the game starts" in table.refusal("portugal", "faith Catholic")
