"""`turnkeeper simulate`: one computer game, or a balance report on many. Heavy imports wait until it runs."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from time import perf_counter
from typing import TYPE_CHECKING, Annotated

import typer

from bot.cli.common import AsJson, CatalogueSheet, RuleSetName, choose_rules, progress, with_catalogue
from rules.core.seats import FEWEST_SEATS, MOST_SEATS

if TYPE_CHECKING:
    from rules.core.balance.report import BalanceReport
    from rules.core.contract.ruleset import AnyRuleSet, AnyState

_TURNS_OF_ONE_GAME = 20


def simulate(
    ruleset: RuleSetName,
    factions: Annotated[int | None, typer.Option(min=FEWEST_SEATS, max=MOST_SEATS, help="How many seats.")] = None,
    turns: Annotated[
        int | None,
        typer.Option(min=1, help="How many turns, unless the game ends sooner: 20, or with --seeds a whole game."),
    ] = None,
    seed: Annotated[int, typer.Option(help="The same seed plays the same game.")] = 0,
    seeds: Annotated[
        int | None, typer.Option(min=1, help="Play this many games, from --seed up, and report on their balance.")
    ] = None,
    as_json: AsJson = False,
    catalogue: CatalogueSheet = None,
) -> None:
    """Have the computer play every seat, to balance rules."""
    from rules.core.balance.games import new_game
    from rules.core.balance.simulation import started

    rules, text = choose_rules(ruleset)
    scenario = rules.read_scenario(text)
    seats = factions or scenario.seats

    def stocked(state: AnyState) -> AnyState:
        return with_catalogue(rules, state, catalogue)[0] if catalogue else state

    if seeds is None:
        first = stocked(started(rules, seats, seed, scenario))
        _show_one_game(rules, first, turns or _TURNS_OF_ONE_GAME, seed, as_json=as_json)
    else:
        games = range(seed, seed + seeds)
        _show_balance(rules, lambda one: stocked(new_game(rules, one, scenario, seats)), turns, games, as_json=as_json)


def _show_one_game(rules: AnyRuleSet, state: AnyState, turns: int, seed: int, *, as_json: bool) -> None:
    from rules.core.balance.simulation import computer_inputs
    from rules.core.dice import Dice
    from rules.core.history.resolve import resolve
    from rules.core.wording.prose import count

    orders = Counter[str]()
    refused = Counter[str]()
    timings = list[float]()
    with progress() as bar:
        for _ in bar.track(range(turns), description=f"Simulating {rules.title}"):
            if state.ending:
                break
            inputs, secrets = computer_inputs(rules, state, seed)
            began = perf_counter()
            outcome = resolve(rules, state, inputs, Dice(secrets))
            timings.append(round((perf_counter() - began) * 1000, 3))
            orders.update(order.kind for given in inputs.orders.values() for order in given)
            refused.update(outcome.record.refused)
            state = outcome.state
    if as_json:
        summary = {"turns_played": len(timings), "ended": bool(state.ending), "digest": state.digest()}
        typer.echo(json.dumps({**summary, "resolve_ms": timings, "orders": orders, "refused": refused}))
        return
    typer.echo(f"{rules.title}: {count(len(timings), 'turn')} played. {state.ending}\n")
    for standing in rules.standings(state):
        typer.echo(f"{standing.place:>3}. {state.name_of(standing.faction)}: {standing.score}")
    typer.echo("\n".join(_order_table(dict(orders.most_common()), refused)))


def _show_balance(
    rules: AnyRuleSet, first_state: Callable[[int], AnyState], turns: int | None, seeds: range, *, as_json: bool
) -> None:
    from rules.core.balance.games import play_game
    from rules.core.balance.report import balance_report
    from rules.core.wording.prose import count

    with progress() as bar:
        games = [
            play_game(rules, first_state(seed), seed, turns)
            for seed in bar.track(seeds, description=f"Simulating {rules.title}")
        ]
    report = balance_report(rules, games)
    if as_json:
        typer.echo(report.model_dump_json())
        return
    typer.echo(f"{rules.title}: {count(report.games, 'game')} of {report.mean_turns:.1f} turns on average.")
    typer.echo("\n".join(_balance_lines(report)))


def _balance_lines(report: BalanceReport) -> Iterator[str]:
    yield f"\n{'Seat':<32}{'wins':>6}{'share':>7}{'mean place':>12}"
    for seat in report.seats:
        yield f"{seat.seat:>2} {seat.name:<29}{seat.wins:>6.1f}{seat.wins / report.games:>7.0%}{seat.mean_place:>12.1f}"
    worst = report.worst_waste
    yield ""
    yield (
        f"Income wasted: {report.waste.share:.0%}; "
        f"at worst {worst.share:.0%}, in turns {worst.first_turn} to {worst.last_turn}"
    )
    yield f"Conflict: in {report.turns_with_conflict:.0%} of turns and {report.games_with_conflict:.0%} of games"
    yield f"Public news: in {report.turns_with_public_news:.0%} of turns"
    yield f"Orders failing: {report.orders_failing:.1%}"
    yield f"Mechanical kinds of order given: {report.mechanical_kinds_given:.0%}"
    yield f"Never given: {', '.join(report.never_given) or 'none'}"
    yield "\nHow games ended"
    for ending, games in report.endings.items():
        yield f"{games:>4} {ending}"
    yield from _order_table(report.orders, report.failed)


def _order_table(orders: Mapping[str, int], refused: Mapping[str, int]) -> Iterator[str]:
    yield f"\n{'Order':<24}{'given':>8}{'refused':>9}"
    for kind, given in orders.items():
        yield f"{kind:<24}{given:>8}{refused.get(kind, 0):>9}"
