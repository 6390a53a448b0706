import pytest

from rules.core.turns.rulings import Answer


@pytest.mark.parametrize(
    ("die", "outcome", "renown"),
    [(1, "Disaster", -2), (2, "Failure", 0), (5, "Failure", 0), (11, "Success", 1), (20, "Wonder", 4)],
)
def test_a_roll_falls_in_its_band(example, die, outcome, renown):
    table = example("roll-to-rule")
    table.play({"aurelia": "action: dig a well"}, dice={"do-action/*": die, "chance/*": 10_000})
    [event] = table.events("action")
    assert event.text.startswith(f"Action: {outcome}.")
    assert ([roll.total for roll in event.rolls], table["aurelia"].numbers["renown"]) == ([die], renown)
    assert "well" in table.told("aurelia")
    assert "well" not in table.told("corvane")
    assert "doom" not in table.told("aurelia").lower()
    assert any("Doom" in event.text for event in table.events("hidden-change")) == (outcome in ("Disaster", "Failure"))


def test_the_moderator_overrules_a_roll_and_narrates(example):
    table = example("roll-to-rule")
    answer = Answer(value="great success", story="Sweet water springs up.")
    record = table.play({"aurelia": "action: dig a well"}, dice={"do-action/*": 3}, answers={"judge/*": answer})
    assert (record.rulings[0].default, record.rulings[0].routine) == ("failure", False)
    assert table["aurelia"].numbers["renown"] == 2
    assert "Sweet water" in table.told("aurelia")


def test_actions_share_their_group_s_limit(example):
    lines = ["action: a", "action: b", "plot Corvane: c", "action: d"]
    assert "limit for the actions group is 3" in example("roll-to-rule").refusal("aurelia", *lines)


def test_contests_are_decided_before_any_takes_effect(game):
    table = game("""
stats.army = { start = 5, min = 0 }
[actions.storm]
target = true
roll = "army"
against = "target.army - 1"
outcomes = [{ up_to = 0, name = "Held" }, { name = "Fell", add = { target.army = "-2 * result" } }]""")
    table.play({"avon": "storm Brill", "brill": "storm Avon"})
    assert [table[faction].numbers["army"] for faction in ("avon", "brill", "cray")] == [3, 3, 5]
    assert "Brill's Storm was aimed at you. The outcome for Brill: Fell. Army 5 → 3." in table.told("avon")
    assert not table.told("cray")


def test_an_outcome_may_refund_the_price(game):
    table = game('actions.dig = { price = 3, outcomes = [{ name = "Rock", refund = true }] }')
    table.play({"avon": "dig"})
    assert [line.amount for line in table.record.ledger] == [-3, 3]


def test_a_false_report_reads_like_a_true_one(example):
    reports = []
    for die in (2, 6):
        table = example("starter")
        table["corvane"].lists["army"] = {"Pikemen": 2 if die == 2 else 4}
        dice = {"do-spy/*#2": 2, "do-spy/*": die} if die == 2 else {"do-spy/*": die}
        table.play({"aurelia": "spy on Corvane"}, dice=dice)
        reports.append([event for event in table.record.events if event.audience.includes("aurelia")])
        assert "spy" in table.told("aurelia").lower()
        assert "spy" not in table.told("corvane").lower()
    assert reports[0] == reports[1]
    assert reports[0][0].text == "Spy (Corvane). Your spy puts their strength at 4."


def test_a_covert_loss_names_no_culprit(game):
    table = game('actions.rob = { target = true, covert = true, outcomes = [{ name = "A", add.target.gold = -5 }] }')
    table.play({"avon": "rob Brill"})
    assert table.told("brill") == "Something is amiss. −5 Gold."
    assert [line.reason for line in table.record.ledger] == ["Unexplained"]


def test_rivals_roll_for_a_place_again_on_a_tie_and_the_loser_is_refunded(example):
    table = example("territory")
    dice = {"claim/oxmouth/aurelia#2": 2, "claim/oxmouth/corvane#2": 5, "claim/oxmouth/*": 4}
    table.play({"aurelia": ["claim Oxmouth", "claim Yarrow"], "corvane": "claim oxmouth"}, dice=dice)
    assert [table[one].lists["provinces"] for one in ("aurelia", "corvane")] == [{"Yarrow": 1}, {"Oxmouth": 1}]
    assert (table.booked("aurelia", "Claims"), table.booked("corvane", "Claims")) == (-2, -2)
    assert table.booked("aurelia", "Income") == 2 * 4
    assert "did not understand “Oxmouth”" in table.refusal("dunmark", "claim Oxmouth")


def test_five_claims_a_turn(example):
    table = example("territory")
    table["aurelia"].funds["points"] += 10
    places = table.state.house.stats["provinces"].items[:6]
    assert "limit for Claim is 5" in table.refusal("aurelia", *(f"claim {place}" for place in places))


def test_without_a_list_of_places_players_name_their_own(game):
    table = game('stats.land = { type = "list", visible = "public" }\nclaims.settle = { stat = "land" }')
    table.play({"avon": "settle New Hope"})
    assert table["avon"].lists["land"] == {"New Hope": 1}
    assert table.refusal("brill", "settle new hope") == "new hope is already taken."


def test_a_treaty_needs_consent_charges_both_sides_and_pays_each_turn(example):
    table = example("starter")
    table["corvane"].numbers["farms"] *= 2
    table.play({"aurelia": ["trade with Corvane", "trade with Dunmark"], "corvane": "accept Aurelia trade"})
    assert [table.booked(one, "Diplomacy") for one in ("aurelia", "corvane", "dunmark")] == [-2 + 2, -2 + 1, 0]
    assert "Dunmark did not answer" in table.told("aurelia")
    table.play({"corvane": "end trade with Aurelia"})
    assert table.booked("aurelia", "Diplomacy") == 0


def test_a_truce_bars_raids_until_it_has_run_its_term(example):
    table = example("starter")
    table.play({"aurelia": "propose truce to Corvane", "corvane": "propose truce to Aurelia"})
    assert len(table.events("treaty-signed")) == 1
    table.wait(3)
    assert "no truce" in table.refusal("corvane", "end truce with Aurelia", "raid Aurelia")
    table.play()
    assert table.events("treaty-lapsed")
    assert table.cost("corvane", "raid Aurelia") == 1


def test_each_embargo_takes_one_percent_from_its_victim_alone(example):
    table = example("territory")
    table.play({"aurelia": "embargo Dunmark", "corvane": "embargo Dunmark"})
    assert [str(table.booked(one, "Income")) for one in ("aurelia", "dunmark")] == ["6", "5.88"]
    assert "no faction to name" in table.refusal("dunmark", "end embargo with Aurelia")


def test_a_secret_treaty_is_known_to_its_sides_alone(game):
    table = game("treaties.plot = { secret = true }")
    table.play({"avon": "propose plot to Brill", "brill": "accept the plot with Avon"})
    assert table.view("brill").own.has("plot", "avon")
    assert (table.told("cray"), table.view("cray").foreign["avon"].ties) == ("", ())


def test_a_refund_over_a_money_s_max_does_not_spoil_the_game(game):
    table = game("""
stats.mana = { type = "money", start = 5, max = 5 }
actions.bless = { target = true, price.mana = 2, outcomes = [{ name = "A", refund = true, add.target.mana = 9 }] }""")
    table.play({"avon": "bless Brill", "brill": "bless Avon"})
    table.play()
    assert sorted(table[one].funds["mana"] for one in ("avon", "brill")) == [5, 7]
