"""The balance report counts what happened, in a game small enough to work out by hand."""

from dataclasses import replace

import pytest

from rules.core.api import BalanceMeasures, Currency, everyone, ranked
from rules.core.balance.games import new_game, play_game
from rules.core.balance.report import STOPPED, balance_report
from rules.core.balance.simulation import simulate, started
from rules.registry import RULE_SETS

COIN = Currency("coin", "{} coins")
STAR_POWERS = RULE_SETS["star-powers"]


def report_on(step, turns=20, **measures):
    """Star Powers' seats and orders, with one step in place of its rules and nobody giving an order."""
    rules = replace(
        STAR_POWERS,
        steps=[step],
        play=lambda draft, random: None,
        standings=lambda state: ranked({key: state.factions[key].balance(COIN) for key in state.seats}, str),
        balance=BalanceMeasures(money=COIN, **measures),
    )
    return balance_report(rules, [play_game(rules, new_game(rules, seed, seats=2), seed, turns) for seed in (0, 1)])


@pytest.mark.parametrize(
    ("late_payment", "overall", "worst"),
    [
        pytest.param((10, "Ships"), 0, 0, id="all is spent"),
        pytest.param((10, "Confiscated"), 0.5, 1, id="all is lost from turn 11"),
        pytest.param((4, "Ships"), 0.25, 0.5, id="a hoard counts beyond one turn's income"),
    ],
)
def test_waste(late_payment, overall, worst):
    def step(turn):
        for seat in turn.state.seats:
            turn.earn(seat, COIN, 10, "Tax")
            turn.pay(seat, COIN, *(late_payment if turn.number > 10 else (10, "Ships")))

    report = report_on(step, is_waste=lambda line: line.reason == "Confiscated")
    assert (report.waste.share, report.worst_waste.share) == (overall, worst)
    assert report.worst_waste.first_turn == (11 if worst else 1)


def test_a_reserve_that_the_rules_demand_is_no_hoard():
    def step(turn):
        for seat in turn.state.seats:
            turn.earn(seat, COIN, 10, "Tax")

    assert report_on(step, turns=10, reserve=lambda state, seat: 60).waste.share == 0.3


def test_wins_conflict_and_endings():
    def step(turn):
        second = turn.state.seats[1]
        turn.earn(second, COIN, 1, "Tax")
        turn.tell(everyone(), "sea-battle" if turn.number == 1 else "warning", "News", "News.")
        if turn.number == 4:
            turn.state.ending = f"{turn.state.name_of(second)} has 1,000 coins. Hurrah."

    report = report_on(step)
    assert [(seat.wins, seat.mean_place) for seat in report.seats] == [(0, 2), (2, 1)]
    assert (report.turns_with_conflict, report.games_with_conflict, report.mean_turns) == (0.25, 1, 4)
    assert report.endings == {"someone has N coins": 2}


def test_a_tie_divides_the_win_and_unused_kinds_are_listed():
    report = report_on(lambda turn: None, turns=2, not_mechanical=STAR_POWERS.balance.not_mechanical)
    assert ([seat.wins for seat in report.seats], report.endings) == ([1, 1], {STOPPED: 2})
    assert "research" in report.never_given
    assert {"message", "free", "accept", *(kind.kind for kind in STAR_POWERS.balance.not_mechanical)}.isdisjoint(
        report.never_given
    )


@pytest.mark.parametrize("rules", RULE_SETS.values(), ids=RULE_SETS)
def test_a_seed_plays_the_same_game_as_it_does_alone(rules):
    *_, last = simulate(rules, started(rules, 3, 5), 2, 5)
    assert play_game(rules, new_game(rules, 5, seats=3), 5, 2).state.digest() == last.outcome.state.digest()


def test_a_script_has_its_seat_from_set_up_on():
    state = new_game(STAR_POWERS, 0, seats=2)
    turns = []
    game = play_game(STAR_POWERS, state, 0, 2, dict.fromkeys(state.seats, lambda draft: turns.append(draft.view.turn)))
    assert (turns, game.orders) == ([0, 0, 1, 1, 2, 2], {})
