"""Gives players their roles back when they return to a server that they had left.

Without the members intent Discord says nothing of comings and goings, so this looks when someone next does anything.
"""

from datetime import datetime

import discord
from sqlmodel import col, select

from bot.games import places
from bot.games.lifecycle import rebuilding
from bot.games.running.service import Games
from bot.store.tables import DiscordPlace, Game, Member, Phase

_MOST_REMEMBERED = 20_000


class ReturningMembers:
    def __init__(self, games: Games) -> None:
        self._games = games
        self._checked: set[tuple[int, int, datetime | None]] = set()

    async def check(self, person: discord.Member) -> None:
        """Give back any role that the person lacks. It reads the database only once after each time that they join."""
        stay = (person.guild.id, person.id, person.joined_at)
        if stay in self._checked or person.guild.unavailable:
            return
        if len(self._checked) >= _MOST_REMEMBERED:
            self._checked.clear()
        self._checked.add(stay)
        for role in await self._roles_due(person):
            if person.guild.get_role(role.discord_id) and not person.get_role(role.discord_id):
                await rebuilding.give_back_role(self._games, role.game_id, role.key, person.id)

    async def _roles_due(self, person: discord.Member) -> list[DiscordPlace]:
        members = (
            select(Member)
            .join(Game)
            .where(Member.user_id == person.id, Game.guild_id == person.guild.id, Game.phase != Phase.ENDED)
        )
        roles: list[DiscordPlace] = []
        for member in await self._games.database.values(members):
            keys = [places.role_of(member.faction)] if member.faction else []
            if member.moderator:
                keys.append(places.MODERATOR_ROLE)
            theirs = select(DiscordPlace).where(DiscordPlace.game_id == member.game_id, col(DiscordPlace.key).in_(keys))
            roles += await self._games.database.values(theirs)
        return roles
