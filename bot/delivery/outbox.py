"""Delivers each channel's committed messages in order, once, through crashes and a bad network."""

import logging
from collections.abc import Callable, Iterable
from datetime import datetime, timedelta
from http import HTTPStatus

import aiohttp
import discord

from bot.delivery import cards, markers
from bot.delivery.pace import CallPacer
from bot.delivery.refusals import reason
from bot.delivery.stand_ins import UNREADABLE, is_refusal_of_content, stand_ins
from bot.delivery.wire import send_arguments
from bot.games.lifecycle import troubles
from bot.games.places import is_assembly
from bot.games.running.finding import NoGame
from bot.games.running.service import Games
from bot.games.shared.layout import may_admit_former_members
from bot.games.storage.stored_form import Unreadable
from bot.games.storage.stored_messages import read_message
from bot.logs import kind_of
from bot.render.parts import MessagePart
from bot.store.database import is_storage_failure
from bot.store.outgoing import Lane, NextMessage, OutgoingQueues
from bot.store.tables import Outgoing
from bot.tasks import Lanes

_log = logging.getLogger(__name__)
_CHANNELS_AT_ONCE = 32
_HISTORY_SEARCHED = 500
_FIRST_RETRY = timedelta(seconds=30)
# Also the wait after a 403 or 404: Discord bans a host that repeats those.
_LONGEST_RETRY = timedelta(minutes=30)
_FAILURES_UNTIL_STUCK = 4
_FAILURES_TO_EXPECT = (discord.DiscordException, aiohttp.ClientError, OSError)


class CannotLookBack(discord.DiscordException):
    """The bot cannot search a channel, since without Read Message History Discord shows it as empty."""


class Outbox:
    """Sends the messages that wait in the database, each channel's in order."""

    def __init__(
        self, client: discord.Client, games: Games, pace: CallPacer, wake_by: Callable[[datetime], None]
    ) -> None:
        self._client = client
        self._database = games.database
        self._clock = games.clock
        self._wake_by = wake_by
        self._games = games
        self._queues = OutgoingQueues(games.database, games.clock, games.shards)
        self._pace = pace
        self._hides_markers = True
        self._lanes = Lanes(
            self._drain, at_once=_CHANNELS_AT_ONCE, failed=lambda: wake_by(self._clock() + _FIRST_RETRY)
        )

    def send(self, game_id: int, places: Iterable[str]) -> None:
        """Start delivering what waits for those places of a game."""
        for place in places:
            self._lanes.start((game_id, place))

    async def send_waiting(self, game_id: int | None = None) -> None:
        """Start delivering all that can be tried now: of that game, or of all that this process looks after."""
        for lane in await self._queues.waiting(game_id):
            self._lanes.start(lane)

    async def idle(self) -> None:
        await self._lanes.idle()

    async def close(self) -> None:
        await self._lanes.close()

    async def _drain(self, lane: Lane) -> None:
        delivered = None
        async with self._database.peers.excluded(f"deliver {lane}"):
            while queued := await self._queues.advance(lane, delivered):
                guild = self._client.get_guild(queued.guild_id)
                if guild and guild.unavailable:
                    # Nobody can tell whether its channels are still private. Its return starts delivery again.
                    return
                if await self._waits_for_builder(*lane):
                    return
                try:
                    await self._deliver(queued)
                except Exception as error:
                    if is_storage_failure(error):
                        raise
                    if not isinstance(error, _FAILURES_TO_EXPECT):
                        _log.exception("A message for %s of game %s met a fault.", queued.row.place, queued.row.game_id)
                    await self._postpone(queued.row, error)
                    return
                delivered = queued.row.id
                if queued.is_stuck:
                    await troubles.note_stuck(self._games, *lane, cause=None)

    async def _waits_for_builder(self, game_id: int, place: str) -> bool:
        """Whether a bloc's channel may still admit a former member. Every build starts delivery again."""
        try:
            return is_assembly(place) and await self._games.read(game_id, may_admit_former_members, place)
        except (NoGame, Unreadable):
            return True

    async def _deliver(self, queued: NextMessage) -> None:
        channel = self._client.get_partial_messageable(queued.channel_id)
        row = queued.row
        part = _read(row)
        if part.revises_card:
            await self._revise(channel, row, part)
            return
        message = await self._arrived(channel, row) if queued.maybe_sent else None
        message = message or await self._send_somehow(channel, row, part)
        if part.card:
            await cards.remember(self._database, row.game_id, part.card, message)

    async def _revise(self, channel: discord.PartialMessageable, row: Outgoing, part: MessagePart) -> None:
        try:
            await cards.revise(self._database, self._pace, row.game_id, channel, part)
        except discord.HTTPException as error:
            if not is_refusal_of_content(error):
                raise
            _log.warning(
                "Discord refused to change a card in %s of game %s: %s", row.place, row.game_id, kind_of(error)
            )

    async def _send_somehow(
        self, channel: discord.PartialMessageable, row: Outgoing, part: MessagePart
    ) -> discord.Message:
        """Send the part, or a stand-in: one that can never be sent must not hold up those behind it for ever."""
        if message := await self._send_unless_refused(channel, row, part):
            return message
        *others, last_resort = stand_ins(part)
        for stand_in in others:
            if message := await self._send_unless_refused(channel, row, stand_in):
                return message
        return await self._send(channel, row, last_resort)

    async def _send_unless_refused(
        self, channel: discord.PartialMessageable, row: Outgoing, part: MessagePart
    ) -> discord.Message | None:
        try:
            return await self._send(channel, row, part)
        except discord.HTTPException as error:
            if not is_refusal_of_content(error):
                raise
            _log.warning("Discord refused a message for %s of game %s: %s", row.place, row.game_id, kind_of(error))
            return None

    async def _send(self, channel: discord.PartialMessageable, row: Outgoing, part: MessagePart) -> discord.Message:
        """Post the part with its marker hidden, or printed once Discord has failed to take or keep a hidden one."""
        if not self._hides_markers:
            return await self._post(channel, row, part, row.marker)
        try:
            message = await self._post(channel, row, part, markers.hidden(row.marker))
            is_kept = markers.bears(message, row.marker)
        except discord.HTTPException as error:
            if error.status != HTTPStatus.BAD_REQUEST:
                raise
            message = await self._post(channel, row, part, row.marker)
            is_kept = False
        if not is_kept and self._hides_markers:
            self._hides_markers = False
            _log.warning("Discord did not keep a hidden marker, so markers are printed until the bot restarts.")
        return message

    async def _post(
        self, channel: discord.PartialMessageable, row: Outgoing, part: MessagePart, footer: str
    ) -> discord.Message:
        await self._pace.wait()
        return await channel.send(nonce=row.marker, **send_arguments(part, footer))

    async def _arrived(self, channel: discord.PartialMessageable, row: Outgoing) -> discord.Message | None:
        """The message, if it is in the channel already. A nonce guards against repeats for only a few minutes."""
        known = self._client.get_channel(channel.id)
        if isinstance(known, discord.TextChannel) and not known.permissions_for(known.guild.me).read_message_history:
            raise CannotLookBack
        await self._pace.wait()
        async for message in channel.history(limit=_HISTORY_SEARCHED):
            if message.author == self._client.user and markers.bears(message, row.marker):
                return message
        return None

    async def _postpone(self, row: Outgoing, error: Exception) -> None:
        lasting = isinstance(error, discord.Forbidden | discord.NotFound | CannotLookBack)
        wait = _LONGEST_RETRY if lasting else min(_FIRST_RETRY * 2 ** min(row.failures, 10), _LONGEST_RETRY)
        if isinstance(error, discord.RateLimited):
            wait = max(wait, timedelta(seconds=error.retry_after))
        retry_at = self._clock() + wait
        _log.warning("A message for %s of game %s waits until %s: %s", row.place, row.game_id, retry_at, kind_of(error))
        await self._queues.postpone(row, retry_at)
        self._wake_by(retry_at)
        if lasting or row.failures + 1 >= _FAILURES_UNTIL_STUCK:
            await troubles.note_stuck(self._games, row.game_id, row.place, _in_words(error))


def _read(row: Outgoing) -> MessagePart:
    try:
        return read_message(row.part)
    except Exception:
        _log.exception("A stored message for %s of game %s cannot be read.", row.place, row.game_id)
        return UNREADABLE


def _in_words(error: Exception) -> str:
    if isinstance(error, CannotLookBack):
        return "I lack a permission there (Read Message History)"
    if isinstance(error, discord.Forbidden):
        return f"I lack a permission there ({reason(error)})"
    if not isinstance(error, _FAILURES_TO_EXPECT):
        return "something keeps going wrong on my side, and the host's log has the details"
    cause = "it has been deleted" if isinstance(error, discord.NotFound) else "Discord keeps failing"
    return f"{cause} ({reason(error)})"
