"""The bot: wires the store, the games, delivery and the scheduler to Discord."""

import asyncio
import logging

import discord
from discord import app_commands
from discord.ext import commands
from sqlmodel import select

from bot.clock import Clock, wall_clock
from bot.delivery.builder import Builder
from bot.delivery.live_screens import LiveScreens
from bot.delivery.outbox import Outbox
from bot.delivery.pace import CallPacer
from bot.delivery.panels import Panels
from bot.delivery.registration import Registration
from bot.delivery.returning_members import ReturningMembers
from bot.delivery.server_watcher import ServerWatcher
from bot.delivery.waits import bound_waits
from bot.games.campaign import Campaign
from bot.games.lifecycle import eviction
from bot.games.lifecycle.stalled_messages import drop_stalled
from bot.games.running.service import Games
from bot.schedule.scheduler import Scheduler
from bot.settings import Settings
from bot.shards import Shards
from bot.store import backups
from bot.store.database import Database
from bot.store.tables import Game
from bot.tasks import Lanes
from bot.work.workers import Workers

_log = logging.getLogger(__name__)

EXTENSIONS = (
    "cogs.errors",
    "cogs.options",
    "cogs.game",
    "cogs.turn",
    "cogs.orders",
    "cogs.panel",
    "cogs.covert",
    "cogs.diplomacy",
    "cogs.dice",
    "cogs.messages",
    "cogs.moderation",
    "cogs.nations",
    "cogs.judging",
    "cogs.information",
    "cogs.privacy",
    "cogs.screens",
    "cogs.servers",
    "cogs.connection",
)


class Turnkeeper(commands.AutoShardedBot):
    def __init__(self, settings: Settings, clock: Clock) -> None:
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            intents=discord.Intents(guilds=True, guild_messages=True, dm_messages=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_installs=app_commands.AppInstallationType(guild=True, user=False),
            max_messages=None,
            shard_count=settings.shard_count,
            shard_ids=list(settings.shard_ids),
        )
        bound_waits(self.http)
        self._registration = Registration(self.tree)
        self.database = Database(settings.database_url)
        shards = Shards(settings.shard_count, settings.shard_ids)
        self.games = Games(self.database, Workers.of(settings), clock, shards, self._after_commit)
        pace = CallPacer(settings.messages_a_second * self.games.shards.share)
        self.outbox = Outbox(self, self.games, pace, lambda moment: self.scheduler.wake_by(moment))
        self.scheduler = Scheduler(self.games, self.outbox)
        self.screens = LiveScreens(clock)
        self._backups = settings.backups_of(self.database.file)
        failed = self.scheduler.try_again_soon
        self.builder = Builder(self, self.games, failed)
        self.returning_members = ReturningMembers(self.games)
        self.server_watcher = ServerWatcher(self, self.games, failed)
        self.panels = Panels(self, self.games, pace, failed)
        self._telling = Lanes[tuple[int, int]](lambda ids: self.database.peers.tell(*ids), at_once=1, failed=failed)
        self._following = Lanes(self._follow_peer, at_once=2, failed=failed)
        self.database.peers.on_change = self._peer_changed
        self.database.peers.on_loss = failed

    async def setup_hook(self) -> None:
        with self.database.explained():
            # Not `in_thread`, whose limit of time a large database could pass.
            await asyncio.to_thread(backups.migrate, self.database, self._backups)
        for extension in EXTENSIONS:
            await self.load_extension(extension)
        for command in self.tree.get_commands():
            command.allowed_contexts = app_commands.AppCommandContext(guild=True, dm_channel=not command.guild_only)
        # One request a start. Discord counts only new commands against its daily limit.
        if 0 in self.games.shards.ids:
            await self._registration.start()

    async def on_ready(self) -> None:
        try:
            # All this comes before anything that waited is resolved or delivered.
            self.server_watcher.look_at(self.guilds)
            await self.server_watcher.idle()
            await self._sweep()
            await self.panels.resume()
        finally:
            # Even if the database is away just now: the scheduler keeps trying, and nothing else would start it.
            await self.scheduler.start(self._sweep)
        _log.info("Online in %s servers, with %s.", len(self.guilds), self.database)

    async def note_servers(self) -> None:
        if self.is_ready():
            await eviction.note_servers(self.games, {guild.id for guild in self.guilds})

    async def _sweep(self) -> None:
        """Do the chores that have no deadline of their own."""
        await self.note_servers()
        await eviction.purge(self.games)
        await drop_stalled(self.games)
        await self.builder.resume()
        self.panels.retry()

    async def resume_in(self, guild: discord.Guild) -> None:
        """Do what waited for a server to come back, or to give the bot a permission."""
        if self.is_ready():
            await self.server_watcher.inspect(guild.id)
            await self.builder.resume(guild.id)
            for game_id in await self.database.values(select(Game.id).where(Game.guild_id == guild.id)):
                await self.outbox.send_waiting(game_id)
                self.panels.retry(game_id)

    async def on_message(self, message: discord.Message, /) -> None:
        """There are no prefix commands. Cogs listen for the messages that they want."""

    def _after_commit(self, campaign: Campaign) -> None:
        """Start what follows from a change to a game: messages, panels, its alarm and word to other processes."""
        game = campaign.game
        # A peer that heard of a failed build would try it too, and tell this one in turn.
        if self.database.file is None and not campaign.follow_up.was_built:
            self._telling.start((game.guild_id, game.id))
        # Direct messages all reach shard 0, whichever process looks after the game.
        if not self.games.shards.own(game.guild_id):
            return
        self.outbox.send(game.id, campaign.follow_up.places_to_deliver)
        self.panels.note(campaign)
        self.scheduler.expect(game)
        if campaign.follow_up.build_in_background:
            self.builder.background.start(game.id)

    def _peer_changed(self, guild_id: int, game_id: int) -> None:
        if self.is_ready() and self.games.shards.own(guild_id):
            self._following.start(game_id)

    async def _follow_peer(self, game_id: int) -> None:
        """Catch up with a game of this process's that another process has changed."""
        game = await self.database.read(lambda session: session.get(Game, game_id))
        if game is not None:
            await self.outbox.send_waiting(game_id)
            self.scheduler.expect(game)
            if game.layout_stale:
                self.builder.background.start(game_id)

    async def catch_up(self) -> None:
        """Do all that is due, and wait for it."""
        await self._sweep()
        await self.scheduler.wake()
        for work in (self.scheduler, self.builder.background, self.server_watcher, self.outbox, self.panels):
            await work.idle()

    async def stop_work(self) -> None:
        """Finish or drop the work in hand. What is dropped is still in the database for the next start."""
        self._registration.close()
        workers = (
            self.scheduler,
            self._following,
            self.builder.background,
            self.server_watcher,
            self.outbox,
            self.panels,
        )
        await asyncio.gather(*(work.close() for work in workers))
        await self._telling.idle()
        await self.database.peers.close()
        self.database.close()

    async def close(self) -> None:
        await self.stop_work()
        await super().close()


def create_bot(settings: Settings | None = None, clock: Clock = wall_clock) -> Turnkeeper:
    """Make the bot, ready for `start()` or `simcord.run()`. By default, the environment configures it."""
    return Turnkeeper(settings or Settings.read(), clock)
