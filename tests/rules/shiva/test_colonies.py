import pytest

from rules.shiva.state import Garrison
from rules.shiva.terms import Centre, Origin, Region, Stat

TO_ASIA = [Region.WAF, Region.IOS, Region.IP, Region.EAS]


@pytest.fixture
def table(table):
    """Avon and Brill know West Africa and the Indian Ocean, and have enough Culture that no colony revolts."""
    for faction in ("avon", "brill"):
        table.arrange(faction, {Stat.RELIGION: 4, Stat.EDUCATION: 2}, voyages=[Region.WAF, Region.IOS])
    return table


def ghana(table, faction="avon"):
    return str(table[faction].colonies["ghana"])


@pytest.mark.pins("colony-founding", "colony-investment", "wealth-transfer")
def test_colony_example(table):
    table.arrange("avon", {Stat.COLONIAL: 1}, posts=["Ghana"])
    values = []
    for order in (
        "found colony in Ghana",
        "develop Ghana",
        "convert resources in Ghana",
        "send 4 wealth home from Ghana",
    ):
        table.play({"avon": order})
        values.append((ghana(table), table.booked("avon", "Colonies"), table.booked("avon", "Colonial wealth")))
    assert values == [("2/5", -1, 0), ("2/9", -1, 0), ("6/5", -1, 0), ("2/5", 0, 4)]


@pytest.mark.pins("wealth-transfer")
@pytest.mark.parametrize(("leadership", "sent", "arrives"), [(-1, 4, 3), (0, 4, 4), (2, 4, 6), (3, 1, 4), (-3, 2, 0)])
def test_transfer_leadership(table, leadership, sent, arrives):
    table.arrange("avon", {Stat.COLONIAL: leadership}, colonies=["Ghana"]).colonies["ghana"].wealth = 6
    order = f"transfer {sent} wealth from Ghana"
    assert table.cost("avon", order) == 0
    table.play({"avon": order})
    assert (table.booked("avon", "Colonial wealth"), ghana(table)) == (arrives, f"{6 - sent}/5")


@pytest.mark.pins("colonial-leadership")
def test_colonial_leadership_price(table):
    table.arrange("avon", posts=["Ghana", "Benin", "Guinea"])
    assert "once you have a colony" in table.refusal("avon", "improve Colonial Leadership")
    table.play({"avon": [f"colonise {land}" for land in ("Ghana", "Benin", "Guinea")]})
    assert table["avon"].stats[Stat.COLONIAL] == -3
    table.play({"avon": ["improve Colonial Leadership", "send colonists to Ghana"]})
    assert (table["avon"].stats[Stat.COLONIAL], table.booked("avon", "Colonial Leadership")) == (-2, -3)
    table.arrange("avon", {Stat.COLONIAL: 3})
    assert "highest, +3" in table.refusal("avon", "improve Colonial Leadership")


@pytest.mark.pins("colony-investment", "wealth-transfer")
def test_a_colony_does_everything_once_a_turn_from_what_it_began_with(table):
    table.arrange("avon", colonies=["Ghana"]).colonies["ghana"].resources = 3
    orders = ["improve colonial", "develop Ghana", "colonists to Ghana", "convert Ghana", "transfer from Ghana"]
    assert "already covers" in table.refusal("avon", "develop Ghana", "develop Ghana")
    assert "began the turn with 2 wealth" in table.refusal("avon", "convert Ghana", "transfer 5 wealth from Ghana")
    table.play({"avon": orders})
    assert (ghana(table), table.booked("avon", "Colonial wealth")) == ("3/5", 2)
    assert [event.text for event in table.events("colony-work")] == [
        "Ghana sent 2 wealth home, turned 3 resources into wealth, developed 4 resources and took in new colonists. "
        "It has 3 wealth and 5 resources."
    ]


@pytest.mark.pins("colony-assimilation")
def test_resources_run_out_until_more_colonists_come(table):
    colony = table.arrange("avon", colonies=["Ghana"]).colonies["ghana"]
    colony.resources = 0
    colony.times_developed = 6
    assert "worked out" in table.refusal("avon", "develop Ghana")
    assert "no resources" in table.refusal("avon", "convert Ghana")
    table.play({"avon": "colonists to Ghana"})
    assert table.cost("avon", "develop Ghana") == 1


@pytest.mark.pins("colony-founding")
@pytest.mark.parametrize(
    ("position", "lines", "why"),
    [
        ({}, ["explorer to Ghana", "found colony in Ghana"], "trading post from an earlier turn"),
        ({"posts": ["Antwerp"]}, ["found colony in Antwerp"], "cannot be conquered or colonised"),
        ({"posts": ["Macau"], "overland_routes": [Region.EAS]}, ["found colony in Macau"], "Colonists go by sea"),
        ({"posts": ["Benin"]}, ["found colony in Benin"], "Brill holds Benin"),
        ({"posts": ["Ghana"]}, ["found colony in Ghana named Goa"], "already a place called Goa"),
        ({"posts": ["Ghana"]}, ["found colony in Ghana", "develop Ghana"], "You have no colony"),
    ],
)
def test_where_no_colony_can_be_founded(table, position, lines, why):
    table.arrange("brill", colonies=["Benin"])
    table.arrange("avon", **position)
    assert why in table.refusal("avon", *lines)


@pytest.mark.pins("colony-founding")
@pytest.mark.parametrize(("face", "founded"), [(60, 1), (61, 0)])
def test_a_native_ruler_must_agree_and_a_refusal_is_free(table, face, founded):
    table.arrange("avon", posts=["Goa"])
    table.play({"avon": "found colony in Goa"}, dice={"consent/*": face})
    assert (len(table["avon"].colonies), table.booked("avon", "Colonies")) == (founded, -founded)


@pytest.mark.pins("colony-founding")
def test_conquered_grey_land_needs_no_post_and_a_conquered_state_does(table):
    table.play({"avon": ["attack Ghana with 5 divisions", "attack Goa with 5 divisions"]}, dice={"battle/*": 1})
    assert "trading post" in table.refusal("avon", "found colony in Goa")
    table.play({"avon": "found colony in Ghana named Elmina"})
    assert "Elmina (Ghana): 2/5, 1 group of colonists" in table.page("avon", "nation")
    assert table.cost("avon", "develop Elmina", "convert Ghana") == 2


def test_when_two_nations_settle_one_land_the_loser_pays_nothing(table):
    for faction in ("avon", "brill"):
        table.arrange(faction, posts=["Ghana"])
    table.play(dict.fromkeys(("avon", "brill"), "found colony in Ghana"))
    results = [(len(table[one].colonies), table.booked(one, "Colonies")) for one in ("avon", "brill")]
    assert sorted(results) == [(0, 0), (1, -1)]


@pytest.mark.pins("colony-investment")
def test_conquest_nearby_adds_resources_and_each_colony_allows_a_trade_centre(table):
    table.arrange("avon", population=2, colonies=["Ghana"])
    table.play({"avon": ["attack Benin with 10 divisions", "TC in Ghana: gold"]}, dice={"battle/*": 1})
    assert (ghana(table), table["avon"].posts["ghana"].centres) == ("2/7", {Centre.TRADE: Origin.BUILT})


@pytest.mark.pins("conquistadors")
@pytest.mark.parametrize(("face", "won", "posts"), [(50, True, [{Centre.TRADE: Origin.WON}]), (51, False, [])])
def test_conquistadors(table, face, won, posts):
    table.play({"avon": "conquistadors to Ghana"}, dice={"conquistadors/ghana": face})
    assert (table.booked("avon", "Conquistadors"), table["avon"].divisions) == (-3, 10)
    assert [post.centres for post in table["avon"].posts.values()] == posts
    assert table.draft("avon").try_add(table.read("found colony in Ghana", table.draft("avon"))) is won


@pytest.mark.pins("conquistadors")
def test_conquistadors_are_european_and_go_one_band_a_turn(table):
    assert "Only European" in table.refusal("cathay", "conquistadors to Macau")
    assert "one band" in table.refusal("avon", "conquistadors to Ghana", "conquistadors to Benin")


@pytest.mark.pins("colony-conquest")
def test_a_captor_takes_the_wealth_that_was_being_sent_home(table):
    table.arrange("avon", colonies=["Ghana"], squadrons=0)
    orders = {"avon": ["transfer from Ghana", "develop Ghana"], "brill": "attack Ghana with 5 divisions and 1 squadron"}
    table.play(orders)
    assert (ghana(table, "brill"), table["avon"].colonies, table["brill"].stats[Stat.COLONIAL]) == ("2/5", {}, 0)
    assert (table.booked("avon", "Coloni"), list(table["brill"].posts)) == (0, ["ghana"])


@pytest.mark.pins("battles")
@pytest.mark.parametrize(("militia", "chance"), [(2, 37), (0, None)])
def test_colonists_turn_out_as_militia(table, militia, chance):
    table.house_rule(militia_per_colonists=militia)
    table.arrange("avon", colonies=["Ghana"], squadrons=0).colonies["ghana"].colonists = 3
    table.arrange("brill", {Stat.ARMY: 3})
    table.play({"brill": "attack Ghana with 5 divisions and 1 squadron"})
    (battle,) = table.events("battle")
    assert table.marks("battle") == ([] if chance is None else [chance])
    assert ("5 divisions against 6" in battle.text) is (chance is not None)


@pytest.mark.pins("colony-founding")
def test_a_colony_can_be_founded_beside_a_city_won_abroad(table):
    table.arrange("avon", voyages=TO_ASIA)
    table.arrange("cathay", divisions=0, squadrons=0)
    table.play({"avon": "attack Cathayford with 5 divisions and 1 squadron"})
    assert "one of your cities" in table.refusal("avon", "found colony in Avonford")
    table.play({"avon": "found colony in Cathayford named Victoria"})
    land = table.state.place("cathayford-hinterland")
    assert (land.owner, land.colony, land.region) == ("avon", "Victoria", Region.EAS)
    assert "already has a colony" in table.refusal("avon", "found colony in Cathayford")


@pytest.mark.pins("colony-founding")
@pytest.mark.parametrize(("answer", "founded"), [("accept", 1), ("decline", 0)])
def test_a_colony_can_be_founded_in_a_nation_that_agrees(table, answer, founded):
    ask = "propose colony to Cathay in Cathayford"
    table.arrange("avon", voyages=TO_ASIA)
    assert "needs a trading post" in table.refusal("avon", ask)
    table.play({"avon": "propose trading post to Cathay in Cathayford", "cathay": "accept Avon trading post"})
    table.play({"avon": ask, "cathay": f"{answer} Avon colony grant"})
    avon = table["avon"]
    assert (len(avon.colonies), avon.stats[Stat.COLONIAL]) == (founded, -founded)
    assert (table.booked("avon", "Colonies"), table.state.place("cathayford").owner) == (-founded, "cathay")


def test_a_nation_can_give_away_land_that_it_has_conquered_and_not_settled(table):
    table.arrange("avon", posts=["Ghana"])
    table.state.lands["ghana"].owner = "brill"
    table.play({"avon": "propose colony to Brill in Ghana", "brill": "accept Avon colony grant"})
    assert (table.state.lands["ghana"].owner, ghana(table)) == ("avon", "2/5")


@pytest.mark.pins("colony-assimilation")
@pytest.mark.parametrize(
    ("education", "guard", "dice", "after"),
    [
        pytest.param(-1, 0, {"colony-revolt/*": 6}, ("1/5", 1), id="Culture 2 revolts on 6"),
        pytest.param(-1, 0, {"colony-revolt/*": 7}, ("2/5", 1), id="and not on 7"),
        pytest.param(3, 0, {"assimilation/*": 10}, ("2/6", 2), id="Culture 6 draws colonists on 10"),
        pytest.param(3, 0, {"assimilation/*": 11}, ("2/5", 1), id="and not on 11"),
        pytest.param(-1, 5, {}, ("2/5", 1), id="five divisions keep order"),
    ],
)
def test_culture_in_the_colonies(table, education, guard, dice, after):
    garrisons = {"ghana": Garrison(region=Region.WAF, standing=guard)}
    table.arrange("avon", {Stat.EDUCATION: education}, colonies=["Ghana"], garrisons=garrisons)
    record = table.play(dice=dice)
    assert (ghana(table), table["avon"].colonies["ghana"].colonists) == after
    assert sum(roll.label.endswith("/ghana") for roll in record.rolls) == len(dice)
