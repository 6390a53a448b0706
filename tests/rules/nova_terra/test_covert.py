import re
from decimal import Decimal

import pytest

from rules.nova_terra.state import Relation


@pytest.mark.pins("covert-limits", "counter-espionage")
@pytest.mark.parametrize(("at_war", "most", "cost"), [(False, 3, "0.30"), (True, 5, "0.50")])
def test_covert_caps(table, at_war, most, cost):
    table.state.relate("avon", "cray", Relation(war=at_war))
    missions = ["spy on Brill"] * most
    assert table.cost("avon", *missions) == Decimal(cost)
    assert f"only {most} missions" in table.refusal("avon", *missions, "sabotage Brill North")
    assert table.cost("avon", *missions, "watch Brill") == Decimal(cost) + Decimal("0.1")


@pytest.mark.pins("economic-sabotage", "covert-limits")
@pytest.mark.parametrize(
    ("roll", "lost", "sponsor_hears", "target_hears"),
    [
        (50, 4, "$4 of damage", []),
        (51, 4, "$4 of damage", ["mission-noticed"]),
        (65, 4, "$4 of damage", ["mission-noticed"]),
        (66, 0, "failed", []),
        (80, 0, "failed", []),
        (81, 0, "$4 of damage", []),
        (90, 0, "$4 of damage", []),
        (91, 0, "failed", ["mission-exposed"]),
    ],
)
def test_mission_odds(table, roll, lost, sponsor_hears, target_hears):
    table.house_rule(sabotage_die=4)
    damage = {"sabotage damage/*": 4} if "damage" in sponsor_hears else {}
    record = table.play({"avon": "sabotage Brill North"}, dice={"sabotage/*": roll, **damage})
    assert table["brill"].output == 4000 - lost
    assert sponsor_hears in table.told("avon")
    heard = [
        event for event in record.events if event.audience.includes("brill") and event.section.startswith("Covert")
    ]
    assert [event.kind for event in heard] == target_hears
    assert all(("Avon" in event.text) == (roll > 90) for event in heard)
    assert not [event for event in record.events if event.rolls and event.audience.factions]
    assert table.view("avon").foreign["brill"].cities["brill-north"].output == 1000


@pytest.mark.pins("espionage")
def test_a_false_answer_reads_like_a_true_one(table):
    start = table.state
    reports = []
    for roll in (1, 85):
        table.state = start
        table.play({"avon": "spy on Brill about treasury"}, dice={"spy/*": roll})
        reports.append(table.told("avon"))
    true, false = (Decimal(re.search(r"has \$([\d.]+) in", report)[1]) for report in reports)
    assert true == 80
    assert 16 <= abs(false - true) <= 40
    assert len({re.sub(r"has \$[\d.]+ in", "", report) for report in reports}) == 1


@pytest.mark.pins("espionage")
def test_a_spy_learns_this_turns_covert_targets(table):
    table.play({"avon": "spy on Brill about covert operations", "brill": "spy on Cray"}, dice={"spy/*": 1})
    assert "Brill spent $0.10 on covert work this turn, with missions against Cray" in table.told("avon")


@pytest.mark.pins("espionage")
@pytest.mark.parametrize(("answers", "paid"), [({"investigate/*": "To Cray."}, Decimal("-0.1")), ({}, 0)])
def test_a_question_in_the_players_words_is_a_ruling(table, answers, paid):
    record = table.play({"avon": "spy on Brill: who do they owe?"}, dice={"investigate/*": 85}, answers=answers)
    assert "believable lie" in record.rulings[0].context
    assert table.booked("avon", "Covert") == paid
    assert ("To Cray." in table.told("avon")) == bool(answers)


@pytest.mark.pins("counter-espionage")
@pytest.mark.parametrize(("reveal", "heard"), [(60, "You uncovered Avon's"), (61, "turned up nothing")])
def test_a_watch_adds_twenty_and_may_reveal(table, reveal, heard):
    table.play({"avon": "spy on Brill", "brill": "watch Avon"}, dice={"spy/*": 46, "watch/*": reveal})
    assert "Your espionage in Brill failed" in table.told("avon")
    assert heard in table.told("brill")


@pytest.mark.pins("reports", "covert-limits")
def test_reports_publish_only_the_total_of_covert_spending(table):
    table.play({"avon": ["spy on Brill", "propaganda $2 for trade in Minor", "found city Hope"]})
    assert "Avon spent $10 on cities and $2.10 on covert operations." in table.told("cray")
    assert "Avon: an economy of $4,000 from 5 cities, taxed at 2%." in table.told("cray")
    assert "hope" in table.view("cray").foreign["avon"].cities
