"""Running the bot. Heavy imports wait until a command needs them, so that the others start quickly."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated

import typer

from bot.cli import playing
from bot.cli.common import stop_signal
from rules.core.errors import Refused

if TYPE_CHECKING:
    from bot.settings import Settings

_SECONDS_FOR_THREADS_TO_END = 3


def run(
    or_sandbox: Annotated[bool, typer.Option("--or-sandbox", help="Without a token, start the sandbox.")] = False,
) -> None:
    """Run the bot, with the token in DISCORD_TOKEN."""
    import asyncio

    from bot.settings import NO_TOKEN, Settings

    settings = Settings.read()
    if or_sandbox and not settings.token:
        typer.echo(f"{NO_TOKEN}, so this starts the sandbox instead.")
        playing.sandbox()
    else:
        settings.require_token()
        asyncio.run(_serve(settings))
        _leave_stuck_work()


def _leave_stuck_work() -> None:
    """Exit at once if a thread will not end. Python would wait for it, and a rule set's may be waiting for ever."""
    import logging
    import os

    from bot.work.threads import all_have_ended

    if not all_have_ended(_SECONDS_FOR_THREADS_TO_END):
        logging.getLogger(__name__).warning("A command would not stop, and is left unfinished.")
        os._exit(0)


async def _serve(settings: Settings) -> None:
    stop = stop_signal()
    from bot.serving import serve

    await serve(settings, stop)


def invite(
    application_id: Annotated[int | None, typer.Argument(help="By default, it is read from the token.")] = None,
) -> None:
    """Print the link that adds the bot to a server, with the least permissions that it needs."""
    from bot.delivery.permissions import invite_url
    from bot.settings import NO_TOKEN, Settings

    if not (application_id or Settings.read().token):
        raise Refused(f"{NO_TOKEN}: set it, or run `turnkeeper invite APPLICATION_ID`.")
    typer.echo(invite_url(application_id or Settings.read().application_id()))
