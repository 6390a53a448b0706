"""Notices what needs attention in a server: an opened private channel, a deleted role, outdated permissions."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress

import discord
from sqlmodel import select

from bot.delivery.overwrites import is_deleted_role, is_outdated
from bot.games import places
from bot.games.lifecycle import rebuilding, troubles
from bot.games.running.finding import NoGame
from bot.games.running.service import Games
from bot.games.shared.layout import OUTDATED, members_of_assembly
from bot.games.storage.stored_form import Unreadable
from bot.store.tables import Conference, DiscordPlace, Game
from bot.tasks import Lanes


class ServerWatcher:
    def __init__(self, client: discord.Client, games: Games, failed: Callable[[], None]) -> None:
        self._client = client
        self._games = games
        self._lanes = Lanes(self.inspect, at_once=2, failed=failed)

    def look_at(self, guilds: Iterable[discord.Guild]) -> None:
        for guild in guilds:
            self._lanes.start(guild.id)

    async def role_deleted(self, role: discord.Role) -> None:
        for place in await self._games.database.values(select(DiscordPlace).where(DiscordPlace.discord_id == role.id)):
            await troubles.note_role_deleted(self._games, place.game_id, place.key)

    async def idle(self) -> None:
        await self._lanes.idle()

    async def close(self) -> None:
        await self._lanes.close()

    async def inspect(self, guild_id: int) -> None:
        """Look for a server's private channels that have been opened, and for permissions that are outdated.

        It works from rows as far as it can. Loading every game's state would make a large host slow to start.
        """
        database = self._games.database
        built = await database.values(select(DiscordPlace).join(Game).where(Game.guild_id == guild_id))
        conferences = await database.values(select(Conference).join(Game).where(Game.guild_id == guild_id))
        guests = {(one.game_id, places.conference(one.number)): one.factions for one in conferences}
        ids: defaultdict[int, dict[str, int]] = defaultdict(dict)
        for place in built:
            ids[place.game_id][place.key] = place.discord_id
        for place in built:
            factions = guests.get((place.game_id, place.key), places.assembly_members(place.key, place.shape))
            roles = places.roles_admitted(place.key, factions)
            channel = self._client.get_channel(place.discord_id)
            if roles is not None and isinstance(channel, discord.TextChannel):
                exposed = _lets_others_in(channel, roles, ids[place.game_id])
                if exposed and places.is_assembly(place.key):
                    # A new member is let in before the new shape is recorded.
                    with suppress(NoGame, Unreadable):
                        members = await self._games.read(place.game_id, members_of_assembly, place.key)
                        roles += map(places.role_of, members)
                    exposed = _lets_others_in(channel, roles, ids[place.game_id])
                if exposed != place.exposed:
                    await troubles.note_exposed(self._games, place.game_id, place.key, exposed=exposed)
        await self._renew_permissions(built)

    async def _renew_permissions(self, built: Iterable[DiscordPlace]) -> None:
        outdated: defaultdict[int, list[str]] = defaultdict(list)
        for place in built:
            channel = self._client.get_channel(place.discord_id)
            queued = not place.shape or place.shape.endswith(OUTDATED)
            if not queued and isinstance(channel, discord.abc.GuildChannel) and is_outdated(channel):
                outdated[place.game_id].append(place.key)
        for game_id, keys in outdated.items():
            await rebuilding.redo_permissions(self._games, game_id, keys)


def _lets_others_in(channel: discord.TextChannel, roles: Iterable[str], ids: Mapping[str, int]) -> bool:
    guild = channel.guild
    if channel.overwrites_for(guild.default_role).view_channel is not False:
        return True
    admitted = {guild.me.id, *(ids.get(role) for role in roles)}
    if guild.self_role:
        admitted.add(guild.self_role.id)
    return any(
        overwrite.view_channel and target.id not in admitted and not is_deleted_role(target)
        for target, overwrite in channel.overwrites.items()
    )
