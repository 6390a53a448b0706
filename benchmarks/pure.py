"""The rules alone, with no bot or database."""

import gc
import subprocess
import sys
from collections.abc import AsyncIterator
from functools import partial
from importlib import import_module
from pathlib import Path
from pkgutil import iter_modules
from time import perf_counter

import d20

from benchmarks import sheets
from benchmarks.measuring import GAMES, Result, cpu_ms
from bot.games.storage.positions import Position
from bot.messages import Message
from bot.render.parts import to_parts
from bot.render.reports import Results
from bot.work.inside_worker import OBJECTS_BETWEEN_COLLECTIONS
from bot.work.tuning import tune_interpreter
from rules.core.balance.simulation import computer_inputs, started
from rules.core.dice import Dice, Secrets
from rules.core.dice.notation import throw
from rules.core.history.resolve import resolve

_TURNS = 8
_ROLL = "4d6kh3+2"
_ROLLS = 2000


async def scaling(_: Path) -> AsyncIterator[Result]:
    """Ten small games beside one large one, so that each has 60 factions' work and none is met twice in a cache."""
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    for rules in GAMES:
        large = [Position(rules, started(rules, 60, 0))]
        small = [Position(rules, started(rules, 6, seed)) for seed in range(10)]
        timings = [[cpu_ms(partial(_play_turn, games)) for games in (large, small)] for _ in range(_TURNS)]
        many, few = (sum(times) / _TURNS for times in zip(*timings, strict=True))
        yield Result.ratio(f"{rules.title}: a turn with 60 factions, beside 6", many, few / 10, unit="ms", most=11)


def _play_turn(games: list[Position]) -> None:
    """Move each game on as the bot does: the computer's orders, the turn, and each faction's report and status."""
    for seed, before in enumerate(games):
        rules = before.rules
        inputs, secrets = computer_inputs(before.rules_sharing_views, before.state, seed)
        outcome = resolve(before.rules_sharing_views, before.state, inputs, Dice(secrets))
        games[seed] = Position(rules, outcome.state)
        results = Results(rules, outcome.state, outcome.record)
        to_parts(Message(results.gazette()))
        after = Position(rules, outcome.state)
        for faction in outcome.state.seats:
            view = after.view(faction)
            next(iter(rules.pages(view).values()))(rules.draft(view))
            to_parts(Message(results.report(faction)))


async def pricing(_: Path) -> AsyncIterator[Result]:
    for module in iter_modules(sheets.__path__):
        worst = import_module(f"{sheets.__name__}.{module.name}").worst
        # As in the bot, a collection does not walk the modules that are loaded.
        tune_interpreter()
        rounds = [[cpu_ms(partial(worst, count)) for count in (1000, 100)] for _ in range(5)]
        many, few = map(min, zip(*rounds, strict=True))
        yield Result.ratio(f"Pricing 1,000 orders beside 100: {module.name}", many, few, unit="ms", most=12)


async def start(_: Path) -> AsyncIterator[Result]:
    rounds = [
        (_python_ms(["-m", "bot", "--help"]), _python_ms(["-c", "import typer, rich.console"])) for _ in range(10)
    ]
    ours, theirs = map(min, zip(*rounds, strict=True))
    yield Result.ratio("`turnkeeper --help` beside importing Typer and Rich", ours, theirs, unit="ms", most=3)


def _python_ms(arguments: list[str]) -> float:
    began = perf_counter()
    subprocess.run([sys.executable, *arguments], check=True, capture_output=True)
    return (perf_counter() - began) * 1000


async def dice(_: Path) -> AsyncIterator[Result]:
    secret = Secrets.from_seed("dice").open

    def ours() -> list[str]:
        return [throw(_ROLL, secret, f"roll/{number}").working for number in range(_ROLLS)]

    def theirs() -> list[str]:
        return [str(d20.roll(_ROLL)) for _ in range(_ROLLS)]

    rounds = [(cpu_ms(ours), cpu_ms(theirs)) for _ in range(5)]
    best = [min(times) * 1000 / _ROLLS for times in zip(*rounds, strict=True)]
    yield Result.ratio(f"`{_ROLL}` with checkable dice, beside `d20`", best[0], best[1], unit="µs", most=1)
