"""Says why a call to Discord failed, in Discord's own words, and what will cure it."""

from dataclasses import dataclass
from enum import IntEnum
from http import HTTPStatus
from math import ceil

import aiohttp
import discord

from bot.delivery.permissions import lacking
from bot.logs import discords_words
from rules.core.wording.prose import count, listed

FAILURES = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, TimeoutError)
"""What a call to Discord can raise through no fault in the bot."""

_SECONDS_UNTIL_RETRY = 60
_MINUTES_TOLD_AS_HOURS = 120


class Code(IntEnum):
    UNKNOWN_MEMBER = 10007
    UNKNOWN_MESSAGE = 10008
    TOO_MANY_PINS = 30003
    TOO_MANY_ROLES = 30005
    TOO_MANY_CHANNELS = 30013
    TWO_FACTOR_REQUIRED = 60003


_CURES: dict[int, str] = {
    Code.TOO_MANY_PINS: "Unpin some of that channel's messages.",
    Code.TOO_MANY_ROLES: "The server has as many roles as Discord allows. Delete some.",
    Code.TOO_MANY_CHANNELS: "The server has as many channels as Discord allows. Delete some.",
    Code.TWO_FACTOR_REQUIRED: (
        "This server requires two-factor authentication (2FA) of its moderators, so the Discord account that owns "
        "the bot must turn on 2FA."
    ),
}


@dataclass(frozen=True, slots=True)
class Setback:
    """A step that Discord failed."""

    doing: str
    error: Exception
    cure: str | None
    """What someone must do, or None if trying again may be enough."""

    def __str__(self) -> str:
        return f"Discord stopped me while I was {self.doing} ({reason(self.error)})."


def reason(error: Exception) -> str:
    """Why a call failed, in words that fit between brackets."""
    if isinstance(error, discord.HTTPException):
        return f"{discords_words(error)}, code {error.code}" if error.code else f"HTTP {error.status}"
    if isinstance(error, discord.RateLimited):
        return f"it asked me to wait {_roughly(error.retry_after)}"
    return "it did not answer in time" if isinstance(error, TimeoutError) else "the connection failed"


def _roughly(seconds: float) -> str:
    """A wait in minutes or hours, rounded up."""
    minutes = ceil(seconds / 60)
    return count(minutes, "minute") if minutes < _MINUTES_TOLD_AS_HOURS else count(ceil(minutes / 60), "hour")


def cure(error: Exception, me: discord.Member, role: discord.Role | None = None) -> str | None:
    """What someone must do, or None if trying again may be enough. `role` is the one that the call was about."""
    if not isinstance(error, discord.HTTPException):
        return None
    if error.code in _CURES:
        return _CURES[error.code]
    if error.status == HTTPStatus.FORBIDDEN:
        if missing := lacking(me):
            return f"Give my role {listed(missing)}, under Server Settings → Roles."
        if role is not None:
            return f"Drag my role above @{role.name}, under Server Settings → Roles: I can manage only those below it."
        return "Check that the channel's own permissions, and its category's, do not shut me out."
    # Discord answers 400 for a new channel whose category is gone.
    if error.status in (HTTPStatus.NOT_FOUND, HTTPStatus.BAD_REQUEST):
        return "A channel or role may have been deleted."
    return None


def stops_similar_calls(error: Exception, me: discord.Member) -> bool:
    """Whether the same call would fail for any other channel, role or member too."""
    if not isinstance(error, discord.HTTPException) or error.code in _CURES:
        return True
    if error.status == HTTPStatus.FORBIDDEN:
        return bool(lacking(me))
    return error.status not in (HTTPStatus.NOT_FOUND, HTTPStatus.BAD_REQUEST)


def seconds_until_retry(error: Exception) -> float:
    return error.retry_after if isinstance(error, discord.RateLimited) else _SECONDS_UNTIL_RETRY
