"""Builds, repairs and demolishes a game's channels and roles, one job a game at a time."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable, Iterator, Mapping, Sequence
from contextlib import asynccontextmanager, contextmanager, suppress
from dataclasses import dataclass, replace
from weakref import WeakValueDictionary

import discord
from sqlmodel import col, select

from bot.delivery.channels_and_roles import GameChannelsAndRoles
from bot.delivery.permissions import advice_on_permissions
from bot.delivery.refusals import FAILURES, Setback, cure, seconds_until_retry
from bot.delivery.survey import survey
from bot.games.campaign import Campaign
from bot.games.lifecycle import deletion, repair, troubles
from bot.games.running.finding import NoGame
from bot.games.running.service import Games
from bot.games.shared.layout import ServerLayout, is_unbuilt, layout_of
from bot.games.storage.stored_form import Unreadable
from bot.messages import Message
from bot.store.tables import DiscordPlace, Game
from bot.tasks import Lanes
from rules.core.errors import Refused
from rules.core.wording.pages import Page, Section

_log = logging.getLogger(__name__)
_UNAVAILABLE = "Discord cannot show me this server just now."
_WAIT_WORTH_TELLING_SECONDS = 600
_LIMITED = (
    "Discord is limiting how fast I may make or change roles and channels here, so a player may be without theirs for "
    "a while. I will finish by myself, and `/game repair` says how long the wait is."
)


@dataclass(frozen=True, slots=True)
class BuildResult:
    """What a game has in its server after a build."""

    places: Mapping[str, int]
    """The ids of those that exist."""
    trouble: str = ""
    """Why the work is unfinished, and the cure."""


class Builder:
    """Makes each game's channels and roles match its rows."""

    def __init__(self, client: discord.Client, games: Games, failed: Callable[[], None]) -> None:
        self._client = client
        self._games = games
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self.background = Lanes(self._build_unasked, at_once=2, failed=failed)
        """For the builds that no command is waiting for."""
        self._told: dict[int, str] = {}
        """By game: what its moderators were last asked to mend."""

    async def build(self, game_id: int) -> BuildResult:
        """Bring a game's channels and roles up to date, if they are stale."""
        async with self._build_lock(game_id):
            return await self._build(game_id)

    async def standing(self, game_id: int) -> BuildResult:
        """What exists already. It asks nothing of Discord."""
        return BuildResult(_discord_ids(await self._games.read(game_id, lambda campaign: campaign.rows.places())))

    async def resume(self, guild_id: int | None = None) -> None:
        """Start on the unfinished games of that server, or of all that this process looks after."""
        ours = self._games.shards.own_games if guild_id is None else Game.guild_id == guild_id
        stale = select(Game.id).where(ours, col(Game.layout_stale), col(Game.evicted_at).is_(None))
        for game_id in await self._games.database.values(stale):
            self.background.start(game_id)

    async def repair(self, game_id: int) -> Message:
        """Compare the server with the game's rows, correct those, and build what is missing. Returns the reply."""
        async with self._build_lock(game_id):
            game, layout, places = await self._games.read(game_id, _plans)
            users = await self._games.read(game_id, repair.known_users)
            guild = self._require_guild(game)
            with _explained(guild, "looking round the server", "/game repair"):
                findings = await survey(guild, layout, places, users)
            waiting = await self._games.change(game_id, repair.correct_rows, findings)
            trouble = (await self._build(game_id)).trouble
            message = await self._games.change(game_id, repair.finish, findings, waiting)
        if trouble:
            return Message(Page("The repair is not finished", trouble))
        if advice := advice_on_permissions(guild.me):
            page = replace(message.page, sections=[*message.page.sections, Section("Still to do", [advice])])
            return replace(message, page=page)
        return message

    async def demolish(self, game_id: int) -> Message:
        """Delete a game's channels and roles, and then its rows. Returns the reply."""
        async with self._build_lock(game_id):
            game, places = await self._games.read(game_id, lambda campaign: (campaign.game, campaign.rows.places()))
            guild = self._require_guild(game)
            in_server = GameChannelsAndRoles(guild, self._games.database, game_id, places)
            with _explained(guild, "deleting the channels and roles", "/game delete"):
                left_standing = await in_server.clear()
            self._told.pop(game_id, None)
            why = _report_setbacks(game_id, list(left_standing.values()))
            return await deletion.delete_rows(self._games, game, list(left_standing), why)

    def _guild(self, game: Game) -> discord.Guild | None:
        """The game's server, unless it is unavailable.

        It is then listed with none of its channels or roles, which would all be made again.
        """
        guild = self._client.get_guild(game.guild_id)
        return None if guild is None or guild.unavailable else guild

    def _require_guild(self, game: Game) -> discord.Guild:
        if (guild := self._guild(game)) is None:
            raise Refused(f"{_UNAVAILABLE} Try again in a few minutes.")
        return guild

    @asynccontextmanager
    async def _build_lock(self, game_id: int) -> AsyncIterator[None]:
        """Keep other tasks and processes from building for that game until the block ends."""
        lock = self._locks.setdefault(game_id, asyncio.Lock())
        peers = self._games.database.peers
        async with lock, peers.excluded(f"build {game_id}"):
            yield

    async def _build_unasked(self, game_id: int) -> None:
        # An unreadable game stays stale, and is built once a restart brings its rules back.
        with suppress(NoGame, Unreadable):
            await self.build(game_id)

    async def _build(self, game_id: int) -> BuildResult:
        game, layout, places = await self._games.read(game_id, _plans)
        if not game.layout_stale:
            return BuildResult(_discord_ids(places))
        if (guild := self._guild(game)) is None:
            return BuildResult(
                _discord_ids(places), f"{_UNAVAILABLE} I will see to its channels and roles when it is back."
            )
        setbacks = await GameChannelsAndRoles(guild, self._games.database, game_id, places).match(layout)
        await self._games.change(game_id, _record_build, layout, finished=not setbacks)
        if waits := [seconds_until_retry(one.error) for one in setbacks if one.cure is None]:
            self.background.start_after(game_id, min(waits))
        trouble = _report_setbacks(game_id, setbacks)
        if any(one.cure for one in setbacks):
            trouble += " Then a moderator can finish the work with `/game repair`."
            await self._tell_moderators(game_id, trouble)
        elif setbacks:
            trouble += " I will try again by myself."
            if min(waits) > _WAIT_WORTH_TELLING_SECONDS:
                await self._tell_moderators(game_id, _LIMITED)
        else:
            await self._tell_moderators(game_id, advice_on_permissions(guild.me))
        return BuildResult(_discord_ids(places), trouble)

    async def _tell_moderators(self, game_id: int, advice: str | None) -> None:
        """Have the moderators hear it, unless it is what they heard last."""
        if advice is None:
            self._told.pop(game_id, None)
        elif self._told.get(game_id) != advice:
            self._told[game_id] = advice
            await troubles.note_unbuilt(self._games, game_id, advice)


def _plans(campaign: Campaign) -> tuple[Game, ServerLayout, dict[str, DiscordPlace]]:
    """A game, what it should have, and what has been built."""
    return campaign.game, layout_of(campaign), campaign.rows.places()


def _record_build(campaign: Campaign, built: ServerLayout, *, finished: bool) -> None:
    """Note a build on the game, and have the messages that waited for its channels sent."""
    campaign.follow_up.places_to_deliver |= {channel.key for channel in built.channels}
    campaign.follow_up.was_built = True
    # It may have been asked for more meanwhile.
    if finished and campaign.game.layout_stale:
        campaign.game.layout_stale = layout_of(campaign) != built or is_unbuilt(campaign)


def _discord_ids(places: Mapping[str, DiscordPlace]) -> dict[str, int]:
    return {key: place.discord_id for key, place in places.items()}


def _report_setbacks(game_id: int, setbacks: Sequence[Setback]) -> str:
    """Log the setbacks, and put the first that has a cure into words, or else the first."""
    for setback in setbacks:
        _log.warning("Game %s: %s", game_id, setback)
    for setback in setbacks:
        if setback.cure:
            return f"{setback} {setback.cure}"
    return str(setbacks[0]) if setbacks else ""


@contextmanager
def _explained(guild: discord.Guild, doing: str, command: str) -> Iterator[None]:
    """Turn Discord's failure into a refusal, for a command that only does work in Discord and so is safe to repeat."""
    try:
        yield
    except FAILURES as error:
        setback = Setback(doing, error, cure(error, guild.me))
        _log.warning("Server %s: %s", guild.id, setback)
        advice = setback.cure or "Wait a little."
        raise Refused(f"{setback} {advice} Then run `{command}` again, and I will carry on from there.") from error
