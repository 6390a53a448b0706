"""The log, which holds no token, secret or order text."""

import logging
import re
import sqlite3
import traceback
from collections.abc import Iterable, Iterator
from typing import Any

import discord

from bot.work.errors import WORKER_TRACEBACK

# A dice secret, or the token in an interaction's address.
_SECRET = re.compile(r"\b[0-9a-f]{64}\b|(?<=\d/)[\w-]{60,}")
# At DEBUG these print whole payloads and statements; at INFO, only routine.
_LIBRARY_LEVELS = {"discord": logging.INFO, "": logging.WARNING}


class RedactingFormatter(logging.Formatter):
    """A formatter that leaves out secrets and exceptions' messages."""

    def __init__(self, secrets: Iterable[str | None]) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._secrets = [secret for secret in secrets if secret]

    def format(self, record: logging.LogRecord) -> str:
        record = logging.makeLogRecord(vars(record) | {"exc_text": None})
        if record.name == "asyncio":
            # Its later lines show the failed task, with the exception's own words.
            record.msg = record.getMessage().partition("\n")[0]
            record.args = None
        text = super().format(record)
        for secret in self._secrets:
            text = text.replace(secret, "[hidden]")
        return _SECRET.sub("[hidden]", text)

    def formatException(self, ei: Any) -> str:  # noqa: N802
        return "".join(_traceback_lines(ei[1], set())).rstrip()


def _traceback_lines(error: BaseException, told: set[int]) -> Iterator[str]:
    """The traceback of an error and of those that led to it, without their messages."""
    told.add(id(error))
    earlier = error.__cause__
    if earlier is None and not error.__suppress_context__:
        earlier = error.__context__
    if earlier is not None and id(earlier) not in told:
        yield from _traceback_lines(earlier, told)
        yield "That led to this:\n"
    yield "Traceback (most recent call last):\n"
    yield from traceback.format_tb(error.__traceback__)
    yield from (note for note in getattr(error, "__notes__", ()) if note.startswith(WORKER_TRACEBACK))
    yield f"{kind_of(error)}\n"


def kind_of(error: BaseException) -> str:
    """What may be logged of an error. Its message is left out, since that may quote an order."""
    return f"{type(error).__module__}.{type(error).__qualname__}{_harmless_detail(error)}".removeprefix("builtins.")


def discords_words(error: discord.HTTPException) -> str:
    """Discord's reason for an error, without the later lines, which may quote what was sent."""
    # With no code, the text is a proxy's page.
    return error.text.partition("\n")[0][:200] if error.code else "no reason given"


def _harmless_detail(error: BaseException) -> str:
    if isinstance(error, discord.HTTPException):
        return f": HTTP {error.status}, code {error.code} ({discords_words(error)})"
    if isinstance(error, discord.RateLimited):
        return f": for {error.retry_after:.0f} seconds"
    if isinstance(error, OSError) and error.strerror:
        return f": {error.strerror}"
    if isinstance(error, sqlite3.Error) and (name := getattr(error, "sqlite_errorname", None)):
        return f": {name}"
    if state := getattr(error, "sqlstate", None):
        return f": SQLSTATE {state}"
    return ""


def start_logging(level: str, secrets: Iterable[str | None]) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(RedactingFormatter(secrets))
    handler.setLevel(level)
    logging.getLogger().addHandler(handler)
    for name, least in {**_LIBRARY_LEVELS, "bot": logging.DEBUG, "cogs": logging.DEBUG}.items():
        logging.getLogger(name).setLevel(least)
