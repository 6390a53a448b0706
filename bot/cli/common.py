"""What several commands share."""

from __future__ import annotations

import signal
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from rules.core.errors import Refused

if TYPE_CHECKING:
    import asyncio

    from rich.progress import Progress

    from bot.games.record.archive_format import Archive
    from rules.core.contract.moderating import Amendment
    from rules.core.contract.ruleset import AnyRuleSet, AnyState

DEFAULT_GAME = "nova-terra"

RuleSetName = Annotated[str, typer.Argument(metavar="RULESET", help="A rule set's name, or a scenario or rule file.")]
Export = Annotated[list[Path], typer.Argument(help="The file, or each of its numbered pieces.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]
CatalogueSheet = Annotated[
    Path | None, typer.Option("--catalogue", metavar="SHEET", help="A catalogue of things to buy, for the game.")
]


def read_bytes(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise Refused(f"Cannot read {path}: {error.strerror}.") from None


def read_export(pieces: list[Path]) -> Archive:
    from bot.games.record.archive import read_archive
    from bot.games.record.archive_files import joined
    from bot.messages import File

    return read_archive(joined(File(path.name, read_bytes(path)) for path in pieces))


def choose_rules(typed: str) -> tuple[AnyRuleSet, str | None]:
    """The rule set, and the scenario's text if a file was named."""
    from bot.uploads import decode_text
    from rules.registry import find_rules, rules_of_scenario

    path = Path(typed)
    if not (path.suffix or path.is_file()):
        return find_rules(typed), None
    text = decode_text(read_bytes(path), path.name)
    return rules_of_scenario(text), text


def with_catalogue(rules: AnyRuleSet, state: AnyState, sheet: Path) -> tuple[AnyState, Amendment]:
    """The game as `/mod catalogue` would leave it, and what that would show."""
    from bot.statsheets.files import read_grids
    from rules.core.history.edits import apply_edits

    amendment = rules.require_catalogue().amend(state, read_grids(read_bytes(sheet), sheet.name))
    return apply_edits(rules, state, amendment.edits).state, amendment


def progress() -> Progress:
    """A progress bar, on standard error and only at a terminal, so that output can be piped."""
    from rich.console import Console
    from rich.progress import Progress

    console = Console(stderr=True)
    return Progress(console=console, transient=True, disable=not console.is_terminal)


def stop_signal() -> asyncio.Event:
    """An event that Ctrl-C or SIGTERM sets."""
    import asyncio

    stop = asyncio.Event()
    # Windows has no such handlers; there Ctrl-C cancels the main task instead.
    with suppress(NotImplementedError):
        for number in (signal.SIGINT, signal.SIGTERM):
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    return stop
