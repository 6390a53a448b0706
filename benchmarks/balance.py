"""Holds each game to the goals of balance, in the computer's games and against scripted strategies."""

import pkgutil
from collections.abc import AsyncIterator, Iterator, Sequence
from importlib import import_module
from pathlib import Path
from statistics import mean

import typer

from benchmarks import strategies
from benchmarks.measuring import Result
from benchmarks.scripting import Suite, idle
from rules.core.balance.games import GameSummary, Script, new_game, play_game
from rules.core.balance.report import balance_report
from rules.core.model import FactionId

COMPUTER = "computer"
"""Among the names of strategies, it stands for the games that have no script."""
_COMPUTER_GAMES_A_SEED = 3
"""Among six equal seats, one wins over 40% of twelve games about one time in five, and of 36 hardly ever."""


async def balance(_: Path, games: Sequence[str], names: Sequence[str], seeds: range) -> AsyncIterator[Result]:
    """Play the games, and hold them to their goals.

    With no `games`, all that have strategies. With no `names`, every strategy and the game's own goals.
    """
    modules = {module.name.replace("_", "-"): module.name for module in pkgutil.iter_modules(strategies.__path__)}
    _require_known("game", games, list(modules))
    for game in games or modules:
        suite: Suite = import_module(f"{strategies.__name__}.{modules[game]}").SUITE
        for result in _results(suite, names, seeds):
            yield Result(f"{suite.rules.title}: {result.work}", result.measured, result.goal, result.met)


def _require_known(noun: str, names: Sequence[str], known: Sequence[str]) -> None:
    if unknown := set(names) - set(known):
        raise typer.BadParameter(f"There is no {noun} {min(unknown)}. Choose from: {', '.join(known)}.")


def _results(suite: Suite, names: Sequence[str], seeds: range) -> Iterator[Result]:
    scripts = {script.__name__: script for script in (idle, *suite.strategies)}
    _require_known("strategy", names, [COMPUTER, *scripts])
    computer_games: list[GameSummary] = []
    scripted_games: list[GameSummary] = []
    for name in names or [COMPUTER, *scripts]:
        if name == COMPUTER:
            more_seeds = range(seeds.start, seeds.start + _COMPUTER_GAMES_A_SEED * len(seeds))
            computer_games = [play_game(suite.rules, new_game(suite.rules, seed), seed) for seed in more_seeds]
            yield from _computer_results(suite, computer_games)
        else:
            played = [_play_script(suite, scripts[name], seed) for seed in seeds]
            scripted_games += [game for _, game in played]
            yield _script_result(scripts[name], played)
    if not names:
        yield from suite.own_goals(computer_games, scripted_games)


def _play_script(suite: Suite, script: Script, seed: int) -> tuple[FactionId, GameSummary]:
    state = new_game(suite.rules, seed)
    seat = state.seats[seed % len(state.seats)]
    return seat, play_game(suite.rules, state, seed, scripts={seat: script})


def _script_result(script: Script, played: Sequence[tuple[FactionId, GameSummary]]) -> Result:
    places = [game.places[seat] for seat, game in played]
    placing = f"mean place {mean(places):.1f} ({' '.join(map(str, places))})"
    if script is idle:
        low = sum(game.places[seat] > len(game.seats) / 2 for seat, game in played)
        return Result("an idle seat", f"bottom half in {low} of {len(played)}, {placing}", "always", low == len(played))
    wins = sum(game.share_of_win(seat) for seat, game in played)
    measured = f"wins {wins:.3g} of {len(played)}, {placing}"
    return Result(f"`{script.__name__}`", measured, "at most half", wins <= len(played) / 2)


def _computer_results(suite: Suite, games: Sequence[GameSummary]) -> Iterator[Result]:
    report = balance_report(suite.rules, games)
    wins = [seat.wins for seat in report.seats]
    best = max(wins) / report.games
    by_seat = " ".join(f"{one:.3g}" for one in wins)
    measured = f"{best:.0%} (wins by seat: {by_seat})"
    yield Result("the best seat's share of computer games", measured, "at most 40%", best <= 0.4)
    worst = report.worst_waste
    measured = f"{worst.share:.1%} (turns {worst.first_turn} to {worst.last_turn})"
    goal = f"under {suite.most_waste:.0%}"
    yield Result("income wasted in the worst ten turns", measured, goal, worst.share < suite.most_waste)
    given = report.mechanical_kinds_given
    measured = f"{given:.0%} (never: {', '.join(report.never_given) or 'none'})"
    yield Result("mechanical kinds of order that the computer gives", measured, "at least 80%", given >= 0.8)
    failing = report.orders_failing
    yield Result("the computer's orders that fail", f"{failing:.1%}", "under 3%", failing < 0.03)
