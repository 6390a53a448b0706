"""Looking after the database. Heavy imports wait until a command needs them."""

from __future__ import annotations

import re
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TypeVar

import typer

from bot.clock import wall_clock

if TYPE_CHECKING:
    from bot.settings import Settings
    from bot.store.database import Database

T = TypeVar("T")


def _server_id(typed: str) -> int:
    """Read a server's id, or take it from a link to one of its channels."""
    found = re.fullmatch(r"(?:https://[\w.]+/channels/)?(\d{1,19})(?:/\d*)*", typed.strip())
    if found is None:
        raise typer.BadParameter(
            "That is not a server's id. In Discord, turn on Developer Mode and right-click the server; "
            "or give a link to one of its channels."
        )
    return int(found[1])


def doctor(
    thorough: Annotated[bool, typer.Option("--thorough", help="Also read every page of a SQLite file.")] = False,
    server: Annotated[
        int | None,
        typer.Option(
            metavar="ID",
            parser=_server_id,
            help="Also log in, and try in that server all that a game needs. It cleans up.",
        ),
    ] = None,
) -> None:
    """Check the settings, the database, its migrations and the backlog. Exits with 1 if a check fails."""
    import asyncio

    from bot.settings import Settings

    if not asyncio.run(_print_findings(Settings.read(), server, thorough=thorough)):
        raise typer.Exit(1)


async def _print_findings(settings: Settings, server: int | None, *, thorough: bool) -> bool:
    """Run the checks and print each finding. Returns whether all is well."""
    from bot.health import Finding, Severity, examine

    severities = set()

    def show(finding: Finding) -> None:
        severities.add(finding.severity)
        typer.echo(f"{finding.severity:<8} {finding.subject:<11} {finding.text}")

    for finding in examine(settings, wall_clock(), thorough=thorough):
        show(finding)
    if server is not None:
        from bot.server_check import check_server

        await check_server(settings, server, show)
    return Severity.FAILED not in severities


def backup(
    to: Annotated[Path | None, typer.Argument(help="A new file, or a folder. By default, the backup folder.")] = None,
) -> None:
    """Copy every game into one file. The bot may be running."""
    from bot.store import backups

    def work(database: Database, folder: Path) -> Path:
        file = to if to and not to.is_dir() else backups.new_name(to or folder)
        backups.back_up(database, file)
        return file

    typer.echo(f"Backed up to {_with_database(work)}")


def restore(file: Annotated[Path, typer.Argument(help="A file that `turnkeeper backup` wrote.")]) -> None:
    """Replace the database with a backup, keeping a copy of what it held. Stop the bot first."""
    from bot.store import backups

    kept = _with_database(lambda database, folder: backups.restore(file, database, folder))
    if kept:
        typer.echo(f"Restored {file}. What the database held before is in {kept}")
    else:
        typer.echo(f"Restored {file}.")


def move(file: Annotated[Path, typer.Argument(help="The SQLite database.")] = Path("turnkeeper.db")) -> None:
    """Move every game from SQLite to the new PostgreSQL database in TURNKEEPER_DATABASE_URL. Stop the bot first."""
    from bot.store import backups

    rows = _with_database(lambda database, _: backups.move(file, database))
    typer.echo(f"Moved {rows:,} rows. {file} is unchanged: keep it until the bot has run on PostgreSQL.")


def _with_database(work: Callable[[Database, Path], T]) -> T:
    """Call `work` with the configured database and its backup folder."""
    from bot.settings import Settings
    from bot.store.database import Database

    settings = Settings.read()
    with closing(Database(settings.database_url)) as database, database.explained():
        return work(database, settings.backups_of(database.file))
