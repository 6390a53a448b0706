"""Completes the reply to a committed command with links to its channels, or with why they are not ready."""

import asyncio
import logging
from dataclasses import replace

from bot.delivery.builder import Builder, BuildResult
from bot.games.running.service import Done
from bot.messages import Message
from bot.render.markup import Markup
from rules.core.wording.pages import Section

_log = logging.getLogger(__name__)
_SECONDS_TO_WAIT = 45
_NOT_READY = "The channels and roles are not ready yet. I will keep at them, and you need not repeat the command."
_MEANWHILE = "Until a channel is made its messages wait, and commands work wherever you can type them."
_UNDER_WAY: set[asyncio.Task[BuildResult]] = set()
"""asyncio itself keeps only weak references to tasks."""


async def receipt(builder: Builder, done: Done[Message]) -> Message:
    """Build what a command needs, and add the links or the trouble to its reply.

    It never raises: the command has taken effect, and whoever is told otherwise will repeat it.
    """
    message = done.value
    if not (done.needs_building or message.links):
        return message
    built = await _built(builder, done)
    sections = list(message.page.sections)
    if links := [f"<#{built.places[key]}>" for key in message.links if key in built.places]:
        sections.append(Section("", [Markup(" ".join(links))]))
    if built.trouble:
        lines = [built.trouble]
        if len(links) < len(message.links):
            lines.append(_MEANWHILE)
        sections.append(Section("Done, but the server is not in step yet", lines))
    return replace(message, page=replace(message.page, sections=sections))


async def _built(builder: Builder, done: Done[Message]) -> BuildResult:
    job = asyncio.create_task(builder.build(done.game_id) if done.needs_building else builder.standing(done.game_id))
    _UNDER_WAY.add(job)
    job.add_done_callback(_ended)
    # A slow build goes on after the reply.
    await asyncio.wait([job], timeout=_SECONDS_TO_WAIT)
    if job.done() and not job.cancelled() and not job.exception():
        return job.result()
    return BuildResult({}, _NOT_READY)


def _ended(job: asyncio.Task[BuildResult]) -> None:
    _UNDER_WAY.discard(job)
    if not job.cancelled() and (error := job.exception()):
        _log.error("A build failed, and will be tried again.", exc_info=error)
