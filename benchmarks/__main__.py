"""Runs the benchmarks and prints a Markdown table."""

import asyncio
import os
import platform
from collections.abc import AsyncIterator, Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import psutil
import typer

from benchmarks import age, atlases, balance, commands, crowds, maps, places, pure, stalls, turns
from benchmarks.measuring import Result

Benchmark = Callable[[Path], AsyncIterator[Result]]


def main(
    names: Annotated[list[str] | None, typer.Argument(help="Which to run; by default, all.")] = None,
    games: Annotated[int, typer.Option(min=10, help="For `rush` and `memory`.")] = 1000,
    players: Annotated[int, typer.Option(min=1, max=10, help="In each game of `rush`. Each is sent a map.")] = 10,
    game: Annotated[list[str] | None, typer.Option(help="For `balance`; by default, all.")] = None,
    strategy: Annotated[list[str] | None, typer.Option(help="For `balance`: a script, `idle` or `computer`.")] = None,
    seeds: Annotated[int, typer.Option(min=1, help="How many games for each row of `balance`.")] = 12,
    first_seed: Annotated[int, typer.Option(help="For `balance`.")] = 0,
) -> None:
    """Exits with 1 if a goal is missed."""
    benchmarks: dict[str, Benchmark] = {
        "order": commands.order,
        "scaling": pure.scaling,
        "stalls": stalls.stalls,
        "pricing": pure.pricing,
        "start": pure.start,
        "turn": turns.turn,
        "age": age.age,
        "dice": pure.dice,
        "maps": maps.maps,
        "places": places.places,
        "atlases": atlases.atlases,
        "messages": commands.messages,
        "rush": partial(crowds.rush, games=games, players=players),
        "memory": partial(crowds.memory, games=games),
        "balance": partial(
            balance.balance, games=game or (), names=strategy or (), seeds=range(first_seed, first_seed + seeds)
        ),
    }
    if unknown := set(names or ()) - benchmarks.keys():
        raise typer.BadParameter(f"There is no benchmark {min(unknown)}. Choose from: {', '.join(benchmarks)}.")
    typer.echo(f"Python {platform.python_version()}, {os.cpu_count()} cores, load {psutil.getloadavg()[0]:.1f}\n")
    typer.echo("| Work | Measured | Goal | Met |\n|---|---|---|---|")
    met = [asyncio.run(_report(benchmarks[name])) for name in names or benchmarks]
    over_one, over_five, _ = psutil.getloadavg()
    typer.echo(f"\nLoad at the end, over 1 and 5 minutes: {over_one:.1f}, {over_five:.1f}")
    raise typer.Exit(0 if all(met) else 1)


async def _report(benchmark: Benchmark) -> bool:
    met = True
    with TemporaryDirectory() as folder:
        async for result in benchmark(Path(folder)):
            typer.echo(f"| {result.work} | {result.measured} | {result.goal} | {'yes' if result.met else '**no**'} |")
            met &= result.met
    return met


if __name__ == "__main__":
    typer.run(main)
