"""Trying games without Discord. Heavy imports wait until a command needs them."""

from __future__ import annotations

import sys
import webbrowser
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bot.cli.common import DEFAULT_GAME, RuleSetName, choose_rules, progress, stop_signal
from rules.core.errors import Refused
from rules.core.seats import FEWEST_SEATS

if TYPE_CHECKING:
    from rules.core.contract.ruleset import AnyRuleSet

Turns = Annotated[int, typer.Option(min=1, help="How many turns, unless the game ends sooner.")]


def sandbox(
    ruleset: RuleSetName = DEFAULT_GAME, port: Annotated[int, typer.Option(help="By default, any free one.")] = 0
) -> None:
    """Play against the computer in a browser, on an offline Discord."""
    import asyncio

    if not all(map(find_spec, ("linkify_it", "regex"))):
        raise Refused("The sandbox needs Turnkeeper's `sandbox` extra: install it again as `turnkeeper[sandbox]`.")
    rules, scenario = choose_rules(ruleset)
    _check_scenario(rules, scenario)
    typer.echo(f"Setting up {rules.title}…")
    asyncio.run(_sandbox(rules, scenario, port))


def _check_scenario(rules: AnyRuleSet, text: str | None) -> None:
    """Refuse a bad scenario here, where the cause can be printed, and not in a channel that nobody sees."""
    from rules.core.balance.simulation import started

    scenario = rules.read_scenario(text)
    started(rules, scenario.seats, 0, scenario)


async def _sandbox(rules: AnyRuleSet, scenario: str | None, port: int) -> None:
    import asyncio

    from bot.sandbox.browser import open_sandbox

    stop = stop_signal()
    async with open_sandbox(rules, scenario, port) as addresses:
        typer.echo(f"Your game: {addresses.game}")
        typer.echo(f"Other channels, and the moderator's seat: {addresses.seats}")
        typer.echo(f"Your atlas, up to date each time that you load it: {addresses.atlas}")
        typer.echo("Type / in the message box to see the commands. Ctrl-C ends the sandbox and forgets the game.")
        if sys.stdout.isatty():
            await asyncio.to_thread(webbrowser.open, addresses.game)
        await stop.wait()


def demo(
    ruleset: RuleSetName = DEFAULT_GAME,
    turns: Turns = 4,
    out: Annotated[Path, typer.Option(file_okay=False, help="The folder to write to.")] = Path("demo"),
) -> None:
    """Play through the real commands, and write a transcript of each channel and game.json."""
    import asyncio

    from bot.sandbox.demo import play_demo

    rules, scenario = choose_rules(ruleset)
    _check_scenario(rules, scenario)
    out.mkdir(parents=True, exist_ok=True)
    with progress() as bar:
        task = bar.add_task(f"Playing {rules.title}", total=turns)
        asyncio.run(play_demo(rules, scenario, turns, out, lambda: bar.advance(task)))
    typer.echo(f"The transcripts are in {out}. Check the game with: turnkeeper verify {out / 'game.json'}")


def rules(ruleset: RuleSetName, topic: Annotated[str | None, typer.Argument()] = None) -> None:
    """List a game's topics, or explain one."""
    from bot.render.manual import rules_page
    from bot.render.parts import plain_text
    from rules.core.balance.simulation import started

    game, text = choose_rules(ruleset)
    house = started(game, FEWEST_SEATS, 0, game.read_scenario(text)).house
    if topic:
        typer.echo(plain_text(rules_page(game, house, topic, moderator=True)))
        return
    typer.echo(f"{game.title}. {game.summary} {game.credit}\n")
    for one in game.topics(house):
        typer.echo(f"{one.id:<28}{one.title}")
