import pytest

from rules.core.contract.nation_changes import Founding, Merger, Renaming, Retirement, Split
from rules.core.errors import Refused
from rules.homebrew import RULES
from rules.homebrew.state.blocs import ABSTAIN, NO, YES
from tests.rules.homebrew.bargaining import amend, by_computer, change, gold, page_text

UN = """
[blocs.un]
name = "United Nations"
aliases = ["UN"]
motions.sanctions = { target = true, price = 1, add = { target.gold = -10 }, each = { gold = 2 } }
"""
LANDS = """
stats.lands = { type = "list", visible = "public" }
claims.claim = { stat = "lands", price = 4, rivals = "un" }
"""


def members(table):
    return {bloc.name: list(bloc.members) for bloc in RULES.assemblies(table.state)}


@pytest.fixture
def league(game):
    """Avon leads it, and Brill is in it."""

    def found(rules=""):
        table = game(rules)
        table.play(
            {"avon": ['found bloc "Northern League"', "invite Brill to Northern League"], "brill": "accept Avon"}
        )
        return table

    return found


def test_a_bloc_is_founded_joined_and_left(league):
    table = league()
    assert members(table) == {"Northern League": ["avon", "brill"]}
    assert "Only Avon" in table.refusal("brill", "invite Cray to Northern League")
    assert "already" in table.refusal("cray", "found bloc northern league")
    table.play({"avon": "leave the Northern League"})
    assert table.quote("brill", "invite Cray to Northern League")
    assert table.quote("brill", "leave Northern League").warning
    table.play({"brill": "leave Northern League"})
    assert members(table) == {}


def test_of_two_blocs_founded_with_one_name_nobody_joins_the_wrong_one(game):
    table = game()
    orders = ["found bloc Entente", "invite Cray to Entente"]
    table.play({"avon": orders, "brill": orders, "cray": "accept Avon"})
    assert members(table)["Entente"] in (["avon", "cray"], ["brill"])


@pytest.mark.parametrize(
    ("votes", "is_admitted"),
    [
        ({}, False),
        ({"avon": "vote yes on motion 1"}, True),
        ({"avon": "vote aye on motion 1", "brill": "vote against motion 1"}, False),
    ],
)
def test_the_members_vote_on_whoever_asks_to_join(league, votes, is_admitted):
    table = league()
    table.play({"cray": "join Northern League"})
    table.play(votes)
    assert ("cray" in members(table)["Northern League"]) == is_admitted
    assert "Northern League" in table.told("cray")


def test_a_blocs_business_is_for_its_members(league):
    table = league()
    quiet = league()
    table.play({"avon": "motion: we fall on Cray in spring"})
    quiet.play()
    assert "fall on Cray" in page_text(table, "brill", "diplomacy")
    assert (table.view("cray"), table.told("cray")) == (quiet.view("cray"), "")
    table.play()
    assert [event.audience.factions for event in table.events("motion-carried")] == [("avon", "brill")]
    assert table.told("cray") == ""


def test_a_member_can_be_expelled(game):
    table = game('blocs.pact = { members = ["Avon", "Brill", "Cray"] }')
    table.play({"avon": "expel Cray from Pact"})
    table.play({"brill": "vote yes on Pact motion 1"})
    assert members(table) == {"Pact": ["avon", "brill"]}
    [vote] = table.events("motion-carried")
    [parting] = table.events("bloc-left")
    for reader, name in (("avon", "Avon"), ("brill", "Brill"), ("cray", "Cray")):
        assert name in vote.text
        assert name not in vote.told_to(reader).text
    assert (parting.text, parting.told_to("cray").text) == (
        "Cray was expelled from Pact.",
        "You were expelled from Pact.",
    )


@pytest.mark.parametrize(
    ("rules", "vote", "is_carried"),
    [
        pytest.param("", "yes", True, id="two to one"),
        pytest.param("", "abstain", False, id="a tie"),
        pytest.param("majority = 66", "yes", True, id="two thirds"),
        pytest.param("majority = 75", "yes", False, id="short of three quarters"),
        pytest.param("""votes = 'IF(faction = "Avon", 3, 1)'""", "no", True, id="weighted"),
        pytest.param("""veto = 'faction = "Cray"'""", "yes", False, id="vetoed"),
    ],
)
def test_a_motion_is_counted_next_turn_and_has_its_effects_if_carried(game, rules, vote, is_carried):
    table = game(UN + rules)
    table.play({"avon": "propose sanctions against Cray: for piracy"})
    assert gold(table) == (19, 20, 20)
    table.play({"brill": f"vote {vote} on motion 1"})
    assert gold(table) == ((21, 22, 10) if is_carried else (19, 20, 20))
    assert table.state.motions == []


def test_the_limits(game):
    table = game(UN)
    assert "3 motions" in table.refusal("avon", *(f"motion in UN: point {word}" for word in "abcd"))
    assert "3 blocs" in table.refusal("avon", *(f"found bloc {name}" for name in ("Oak", "Ash", "Elm", "Yew")))
    assert "none can be expelled" in table.refusal("avon", "expel Brill from the UN")
    assert table.refusal("avon", "leave United Nations")


def test_a_bloc_of_the_file_has_terms_benefits_and_a_name_in_formulas(game):
    table = game("""
    blocs.market = { members = ["Avon"], joining = "open", requires = "gold >= 20", add = { gold = "market + 1" } }
    actions.trade = { target = true, requires = "with.market", outcomes = [{ name = "Done" }] }
    """)
    table["cray"].funds["gold"] -= 1
    assert "22 Gold" in page_text(table, "avon", "nation")
    assert "needs" in table.refusal("cray", "join Market")
    table.play({"brill": "join Market"})
    assert gold(table) == (22, 22, 19)
    assert table.quote("avon", "trade Brill")
    assert "needs" in table.refusal("avon", "trade Cray")


def test_the_file_can_rule_the_blocs_that_players_found(league, game):
    table = league('blocs.league = { members = "founders", joining = "closed", motions.levy = { each.gold = -3 } }')
    assert "invitation" in table.refusal("cray", "join Northern League")
    table.play({"brill": "propose levy"})
    table.play()
    assert gold(table) == (17, 17, 20)
    assert game('blocs.league = { members = "founders", requires = false }').refusal("avon", "found bloc Entente")


@pytest.mark.parametrize(
    ("vote", "dice", "answers", "winner"),
    [
        pytest.param("vote for Brill on Lisbon", None, None, "brill", id="the votes decide"),
        pytest.param([], {"claim/*/avon": 6, "claim/*/brill": 1}, None, "avon", id="dice break a tie"),
        pytest.param("vote for Brill on Lisbon", None, {"dispute/*": "avon"}, "avon", id="the moderator overrules"),
        pytest.param([], None, {"dispute/*": "-nobody"}, None, id="nobody"),
    ],
)
def test_rival_claims_go_to_the_vote_and_the_losers_are_refunded(game, vote, dice, answers, winner):
    table = game(LANDS + UN)
    table.play({"avon": "claim Lisbon", "brill": "claim Lisbon"})
    assert gold(table) == (16, 16, 20)
    assert "dispute" in table.refusal("cray", "claim lisbon")
    table.play({"cray": vote}, dice=dice, answers=answers)
    for faction in ("avon", "brill"):
        assert (table[faction].lists["lands"], table[faction].funds["gold"]) == (
            ({"Lisbon": 1}, 16) if faction == winner else ({}, 20)
        )


def test_in_imperium_overlapping_claims_go_to_the_un_which_decides(example):
    table = example("imperium")
    geography = table.state.board().geography
    first, second, third = table.state.seats
    table.play({first: ["claim Cuba", "claim Ireland"], second: ["claim Cuba", "claim Ceylon"]})
    owners = {name: table.state.places[geography.find(name)].owner for name in ("Cuba", "Ireland", "Ceylon")}
    assert owners == {"Cuba": None, "Ireland": first, "Ceylon": second}
    [un] = RULES.assemblies(table.state)
    assert [set(one.choices) for one in un.ballots] == [{table[first].name, table[second].name, "Nobody", "Abstain"}]
    record = table.play({third: f"vote for {table[second].name} on Cuba"})
    assert table.state.places[geography.find("Cuba")].owner == second
    assert [ruling.routine for ruling in record.rulings] == [True]


def test_in_imperium_a_censure_costs_two_claims_for_a_turn(example):
    table = example("imperium")
    mover, target, voter = table.state.seats
    table.play({mover: f"propose censure against {table[target].name}"})
    table.play({voter: "vote yes on motion 1"})
    assert table[target].funds["claims"] == 3
    table.play()
    assert table[target].funds["claims"] == 5


def test_under_fog_a_dispute_is_known_only_to_the_bloc_and_the_rivals(game):
    table = game("""
    map = { sight = 1, start = 0 }
    blocs.court = { members = ["Avon"] }
    claims.claim = { rivals = "court" }
    """)
    board = table.state.board()
    place = board.geography.land[0]
    claim = f"claim {board.name(place)}"
    table.play({"avon": claim, "brill": claim})
    assert (board.name(place) in table.told("brill"), table.told("cray")) == (True, "")
    table.play({"cray": claim})
    assert table.state.places[place].owner == "avon"


def test_the_computer_stands_by_its_ally(game):
    table = game(f"treaties.alliance = {{}}\n{UN}")
    table.state.treaties = {"alliance": {"brill": {"cray": None}}}
    table.play({"avon": "propose sanctions against Cray"})
    by_computer(table, {}, "brill")
    assert "No: 2 (Brill and Cray)" in table.events("motion-failed")[0].text


@pytest.mark.parametrize(
    ("event", "pact", "un", "holder"),
    [
        (Renaming(faction="avon", name="Albion"), ["avon", "brill"], ["avon", "brill", "cray"], "avon"),
        (Split(parent="avon", name="Dale"), ["avon", "brill"], ["avon", "brill", "cray", "dale"], "avon"),
        (Founding(name="Dale"), ["avon", "brill"], ["avon", "brill", "cray", "dale"], "avon"),
        (Merger(absorbed="avon", heir="cray"), ["brill"], ["brill", "cray"], "cray"),
        (Retirement(faction="avon"), ["brill"], ["brill", "cray"], "brill"),
    ],
)
def test_blocs_and_disputes_follow_their_nations(game, event, pact, un, holder):
    table = game(f'{LANDS}blocs.pact = {{ members = ["Avon", "Brill"] }}\n{UN}')
    table.play({"avon": ["claim Lisbon", "motion in Pact: onward"], "brill": "claim Lisbon"})
    change(table, event)
    assert members(table) == {"Pact": pact, "United Nations": un}
    table.play({"cray": f"vote for {table[holder].name} on Lisbon"})
    assert table[holder].lists["lands"] == {"Lisbon": 1}


@pytest.mark.parametrize(("vote", "left"), [("Brill", 36), ("nobody", 40)])
def test_rivals_that_merge_pay_for_the_place_at_most_once(game, vote, left):
    table = game(LANDS + UN)
    table.play({"avon": "claim Lisbon", "brill": "claim Lisbon"})
    change(table, Merger(absorbed="avon", heir="brill"))
    table.play({"brill": f"vote for {vote} on Lisbon"})
    assert table["brill"].funds["gold"] == left


def test_a_vote_stays_with_its_motion_when_an_earlier_one_lapses(game):
    table = game(UN)
    change(table, Founding(name="Dale"))
    table.play({"avon": ["propose sanctions against Dale", "propose sanctions against Cray"]})
    vote = table.draft("brill", "vote yes on motion 2").orders
    change(table, Retirement(faction="dale"))
    by_computer(table, {"brill": vote})
    assert table["cray"].funds["gold"] == 10


def test_an_amendment_cannot_take_the_name_of_a_bloc_that_players_founded(league):
    with pytest.raises(Refused, match=r"blocs\.north"):
        amend(league(), 'blocs.north = { name = "Northern League" }')


def test_an_amendment_that_forbids_players_blocs_ends_them(league):
    table = league()
    table.play({"avon": "motion: onward"})
    assert "Blocs that end" in amend(table, 'blocs.league = { members = "founders", requires = false }')
    assert (members(table), table.state.motions) == ({}, [])


def test_an_amendment_keeps_blocs_and_says_which_motions_lapse(league):
    table = league(UN)
    table.play({"avon": ["propose sanctions against Cray", "motion in Northern League: onward"]})
    assert "United Nations motion 1" in amend(table, 'blocs.un = { name = "Concert" }')
    assert members(table) == {"Concert": ["avon", "brill", "cray"], "Northern League": ["avon", "brill"]}
    table.play()
    assert (len(table.events("motion-carried")), gold(table)) == (1, (19, 20, 20))


@pytest.mark.parametrize(
    ("rules", "place"),
    [
        ('blocs.un = { votes = "gold" }', "blocs.un.votes"),
        ('blocs.un = { members = ["Avon", "Bril"] }', "blocs.un.members"),
        ("blocs.gold = {}", "blocs.gold"),
        ("blocs.un.motions.aid = { add = { target.gold = 1 } }", "blocs.un.motions.aid"),
        ("treaties.aid = {}\nblocs.un.motions.aid = {}", "blocs.un.motions.aid"),
        (LANDS, "claims.claim.rivals"),
    ],
)
def test_faults_in_the_section_are_found(fault, rules, place):
    assert place in fault(rules)


@pytest.mark.parametrize(
    ("line", "choice", "number"),
    [
        ("vote yes on sanctions against Cray", YES, 1),
        ("vote against the sanctions on Avon", NO, 2),
        ("vote for the resolution", YES, 3),
        ("vote no for motion 2", NO, 2),
        ("vote to veto motion 2", NO, 2),
        ("vote abstain on the resolution", ABSTAIN, 3),
        ("vote yes on sanctions", None, None),
    ],
)
def test_a_motion_can_be_named_by_its_subject(game, line, choice, number):
    table = game(UN)
    table.play({"avon": "propose sanctions against Cray", "cray": ["propose sanctions against Avon", "motion: peace"]})
    if choice is None:
        assert table.refusal("brill", line)
        return
    [vote] = table.draft("brill", line).orders
    assert (vote.choice, vote.motion) == (choice, table.state.motions[number - 1].key)
