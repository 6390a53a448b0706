"""Keeps each faction's pinned panel current. A panel holds nothing of its own, so a lost edit loses nothing."""

import asyncio
import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import discord
from sqlmodel import col, select, update

from bot.delivery.pace import CallPacer
from bot.delivery.refusals import FAILURES, Code, seconds_until_retry
from bot.delivery.wire import send_arguments
from bot.games import places
from bot.games.campaign import Campaign
from bot.games.playing.panel import panel
from bot.games.running.finding import NoGame
from bot.games.running.service import Games
from bot.logs import kind_of
from bot.render.parts import MessagePart, to_parts
from bot.store.tables import DiscordPlace, Game, OrderSheetRow, Phase, Proposed, Seat
from bot.tasks import Lanes
from rules.core.model import FactionId

_log = logging.getLogger(__name__)
_Panel = tuple[int, FactionId]
"""A game and one of its factions."""


class Panels:
    """Redraws the panels that commits have put out of date."""

    def __init__(self, client: discord.Client, games: Games, pace: CallPacer, failed: Callable[[], None]) -> None:
        self._client = client
        self._games = games
        self._pace = pace
        self._lanes = Lanes(self._redraw_game, at_once=4, failed=failed)
        self._stale: dict[int, set[FactionId] | None] = {}
        """By game: the factions whose panels are out of date, or None for all."""
        self._refused_edits: set[_Panel] = set()
        self._refused_pins: set[_Panel] = set()
        """Both wait for `retry`, so that a refusal is not repeated with every order."""
        self._being_deleted: set[int] = set()
        self._awaiting_replies: dict[asyncio.Task[Any] | None, set[int]] = {}

    def note(self, campaign: Campaign) -> None:
        """Mark the panels that a commit has outdated. A locked turn is about to change again, so its panels wait."""
        game_id = campaign.game.id
        moved = campaign.follow_up.all_panels_are_stale or campaign.follow_up.was_built
        if campaign.follow_up.is_being_deleted:
            self._being_deleted.add(game_id)
        if (
            campaign.game.phase is Phase.LOCKED
            or not (moved or campaign.follow_up.stale_panels)
            or not campaign.position.readable
        ):
            return
        if moved:
            self._stale[game_id] = None
        else:
            self._mark(game_id, campaign.follow_up.stale_panels)
        if (task := asyncio.current_task()) in self._awaiting_replies:
            self._awaiting_replies[task].add(game_id)
        else:
            self._lanes.start(game_id)

    @contextmanager
    def after_the_reply(self) -> Iterator[None]:
        """Put off redrawing what this task's command changes, since its player is waiting for the reply."""
        task = asyncio.current_task()
        self._awaiting_replies[task] = set()
        try:
            yield
        finally:
            for game_id in self._awaiting_replies.pop(task):
                self._lanes.start(game_id)

    def retry(self, only: int | None = None) -> None:
        """Try again each panel that could not be drawn or pinned: in that game, or in all."""
        for refused in (self._refused_edits, self._refused_pins):
            for game_id, faction in [one for one in refused if only in (None, one[0])]:
                refused.remove((game_id, faction))
                self._mark(game_id, {faction})
        for game_id in self._stale:
            if only in (None, game_id):
                self._lanes.start(game_id)

    async def resume(self) -> None:
        """Redraw the games in which a panel had failed when the bot last stopped."""
        ours = (self._games.shards.own_games, col(Game.evicted_at).is_(None))
        failed = select(DiscordPlace.game_id).join(Game).where(*ours, col(DiscordPlace.panel_failed))
        for game_id in await self._games.database.values(failed):
            self._stale[game_id] = None
            self._lanes.start(game_id)

    async def idle(self) -> None:
        await self._lanes.idle()

    async def close(self) -> None:
        await self._lanes.close()

    def _mark(self, game_id: int, factions: set[FactionId]) -> None:
        if (stale := self._stale.setdefault(game_id, set())) is not None:
            stale |= factions

    async def _redraw_game(self, game_id: int) -> None:
        stale = self._stale.pop(game_id, set())
        if stale is None:
            # Something has happened to the whole game, such as a repair.
            self._refused_edits -= {one for one in self._refused_edits if one[0] == game_id}
            self._refused_pins -= {one for one in self._refused_pins if one[0] == game_id}
        refused = {faction for game, faction in self._refused_edits if game == game_id}
        try:
            guild_id, work = await self._games.read(game_id, _panels_of, stale, refused)
        except NoGame:
            return
        for seat, place, part in work:
            guild = self._client.get_guild(guild_id)
            if guild and guild.unavailable:
                self._mark(game_id, {seat.faction})
                await self._record(place, failed=True)
            elif game_id not in self._being_deleted:
                done = await self._redraw(seat, self._client.get_partial_messageable(place.discord_id), part)
                await self._record(place, failed=not done)

    async def _record(self, place: DiscordPlace, *, failed: bool) -> None:
        if place.panel_failed != failed:
            stored = update(DiscordPlace).where(
                col(DiscordPlace.game_id) == place.game_id, col(DiscordPlace.key) == place.key
            )
            await self._games.database.execute(stored.values(panel_failed=failed))

    async def _redraw(self, seat: Seat, channel: discord.PartialMessageable, part: MessagePart) -> bool:
        """Edit or post a panel, and pin it. Returns whether it is now current and pinned."""
        with self._tried_again(seat, "redrawn", self._refused_edits):
            await self._pace.wait()
            message = await self._edit(seat, channel, part) or await self._post(seat, channel, part)
            if message.pinned:
                return True
            if (seat.game_id, seat.faction) not in self._refused_pins:
                with self._tried_again(seat, "pinned", self._refused_pins):
                    await self._pace.wait()
                    await message.pin()
                    return True
        return False

    @contextmanager
    def _tried_again(self, seat: Seat, step: str, refused: set[_Panel]) -> Iterator[None]:
        """Catch Discord's failure of a step. A refusal then waits for `retry`, and anything else for a timer."""
        try:
            yield
        except (*FAILURES, OSError) as error:
            _log.warning(
                "The panel of seat %s in game %s was not %s: %s", seat.number, seat.game_id, step, kind_of(error)
            )
            if isinstance(error, discord.HTTPException) and not isinstance(error, discord.DiscordServerError):
                refused.add((seat.game_id, seat.faction))
            else:
                self._mark(seat.game_id, {seat.faction})
                self._lanes.start_after(seat.game_id, seconds_until_retry(error))

    async def _edit(self, seat: Seat, channel: discord.PartialMessageable, part: MessagePart) -> discord.Message | None:
        """Edit the seat's panel. Returns None if there is none to edit."""
        if seat.panel_id is None:
            return None
        arguments = send_arguments(part)
        try:
            return await channel.get_partial_message(seat.panel_id).edit(
                embed=arguments["embed"], view=arguments.get("view")
            )
        except discord.NotFound as error:
            if error.code != Code.UNKNOWN_MESSAGE:
                raise
            return None

    async def _post(self, seat: Seat, channel: discord.PartialMessageable, part: MessagePart) -> discord.Message:
        message = await channel.send(**send_arguments(part))
        stored = update(Seat).where(col(Seat.game_id) == seat.game_id, col(Seat.faction) == seat.faction)
        await self._games.database.execute(stored.values(panel_id=message.id))
        return message


def _panels_of(
    campaign: Campaign, stale: set[FactionId] | None, refused: set[FactionId]
) -> tuple[int, list[tuple[Seat, DiscordPlace, MessagePart]]]:
    """The game's server, and those panels as they should now be."""
    built = campaign.rows.places()
    work = []
    if stale is None:
        # Two queries for all the panels, where each would make its own.
        for table in (OrderSheetRow, Proposed):
            campaign.session.rows(table, turn_id=campaign.game.turn_id)
    for faction, seat in campaign.rows.seats().items():
        place = built.get(places.channel_of(faction))
        is_wanted = seat.has_channel and (stale is None or faction in stale) and faction not in refused
        if is_wanted and place and not (place.exposed or place.stuck):
            work.append((seat, place, to_parts(panel(campaign, faction))[0]))
    return campaign.game.guild_id, work
