"""Gives and takes one game's roles, and records who holds them."""

from contextlib import suppress

import discord
from sqlmodel import col, delete, insert, select

from bot.delivery.refusals import Code
from bot.store.database import Database
from bot.store.tables import Grant


class Grants:
    """Who holds each of one game's roles."""

    def __init__(self, guild: discord.Guild, database: Database, game_id: int) -> None:
        self._guild = guild
        self._database = database
        self._game_id = game_id

    async def held(self) -> set[tuple[str, int]]:
        """The roles that have been given, as pairs of a role's key and a user."""
        rows = await self._database.values(select(Grant).where(Grant.game_id == self._game_id))
        return {(grant.role, grant.user_id) for grant in rows}

    async def give(self, key: str, role_id: int, user_id: int) -> None:
        """Give someone a role and record it. Someone who has left the server is passed over."""
        try:
            member = await self._guild.fetch_member(user_id)
            await member.add_roles(discord.Object(role_id))
        except discord.NotFound as error:
            if error.code != Code.UNKNOWN_MEMBER:
                raise
        else:
            await self._database.execute(insert(Grant).values(game_id=self._game_id, role=key, user_id=user_id))

    async def take(self, key: str, role_id: int | None, user_id: int) -> None:
        if role_id is not None:
            with suppress(discord.NotFound):
                member = await self._guild.fetch_member(user_id)
                await member.remove_roles(discord.Object(role_id))
        held = (col(Grant.game_id) == self._game_id, col(Grant.role) == key, col(Grant.user_id) == user_id)
        await self._database.execute(delete(Grant).where(*held))
