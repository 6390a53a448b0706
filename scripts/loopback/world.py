"""A database of running games, one to a server: the first is set up through the real commands, and then copied."""

import sqlite3
from collections import defaultdict
from collections.abc import Mapping
from contextlib import closing
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any

import discord
from simcord import MemberActor
from sqlalchemy import BigInteger, Integer, Table

from bot.games import places
from bot.sandbox.offline import OfflineServer, offline_bot, offline_server
from bot.store.tables import TableRow
from rules.core.contract.ruleset import AnyRuleSet
from scripts.loopback import payloads
from scripts.loopback.guild import Guild
from scripts.loopback.payloads import Typist

# Each copy's ids are this much higher. A step in a server's id moves it to the next shard.
_ROW_STEP = 1000
_SNOWFLAKE_STEP = 2**22 * 1_000_001
_ROLE_OVERWRITE = 0
_MEMBER_OVERWRITE = 1


@dataclass(frozen=True, slots=True)
class SeatedGame:
    """A game's moderator and players, each in their own channel."""

    game_id: int
    moderator: Typist
    players: list[Typist]


@dataclass(frozen=True, slots=True)
class RunningGames:
    """A SQLite file of running games, and their servers."""

    file: Path
    games: list[SeatedGame]
    guilds: list[Guild]

    def rows(self, statement: str, *values: object) -> list[Any]:
        with closing(sqlite3.connect(self.file, timeout=60)) as connection, connection:
            return connection.execute(statement, values).fetchall()

    def fall_due(self, moment: datetime) -> None:
        """Set every game's deadline, with no grace for silent players. Do this before the bot starts."""
        self.rows("UPDATE game SET deadline = ?1, wake_at = ?1", f"{moment:%Y-%m-%d %H:%M:%S.%f}")
        self.rows("UPDATE turn SET graced = 1")


async def start_game(server: OfflineServer, rules: AnyRuleSet, factions: int, players: int) -> list[MemberActor]:
    """Start a game and return its players. Turns never wait for a moderator, and silent players keep their seats."""
    moderator = server.moderator
    await server.create_game(rules, "Trial", factions=factions)
    people = [server.person(f"Player {number}") for number in range(1, players + 1)]
    for person in people:
        await person.slash(server.lobby, "game join")
    await moderator.slash(server.lobby, "game settings", takeover=0, review="never")
    await moderator.slash(server.lobby, "turn schedule", when="every 7d")
    if rules.id == "nova-terra":
        # Its starter ends after ten years, and these games are played for hundreds of turns.
        await moderator.slash(server.lobby, "mod edit", path="house.final_year", value="0", reason="No end")
    await moderator.slash(server.lobby, "game start")
    return people


async def make_world(folder: Path, rules: AnyRuleSet, *, games: int, factions: int, players: int) -> RunningGames:
    async with offline_server(offline_bot(folder)) as server:
        await start_game(server, rules, factions, players)
        guild = server.bot.get_guild(server.guild.id)
        assert guild is not None
    file = folder / "turnkeeper.db"
    with closing(sqlite3.connect(file)) as connection:
        with connection:
            for table in TableRow.metadata.sorted_tables:
                _copy_table(connection, table, games)
        seated = _seated(connection)
        guilds = [_copy_guild(guild, copy * _SNOWFLAKE_STEP) for copy in range(games)]
        guilds_by_id = {one.id: one for one in guilds}
        _add_members(connection, guilds_by_id)
        _add_panels(connection, guilds_by_id)
    return RunningGames(file, seated, guilds)


def _copy_table(connection: sqlite3.Connection, table: Table, games: int) -> None:
    columns = []
    for column in table.columns:
        is_id = isinstance(column.type, Integer) and (column.name == "id" or column.name.endswith("_id"))
        step = _SNOWFLAKE_STEP if isinstance(column.type, BigInteger) else _ROW_STEP
        columns.append(f'"{column.name}" + n * {step}' if is_id else f'"{column.name}"')
    names = ", ".join(f'"{column.name}"' for column in table.columns)
    connection.execute(
        f"WITH RECURSIVE copies(n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM copies WHERE n + 1 < {games}) "
        f'INSERT INTO "{table.name}" ({names}) SELECT {", ".join(columns)} FROM copies, "{table.name}" WHERE n > 0'
    )


def _channels(connection: sqlite3.Connection) -> dict[tuple[int, str], int]:
    """Discord's id for each place, by its game and its key."""
    places_built = connection.execute("SELECT game_id, key, discord_id FROM place")
    return {(game_id, key): discord_id for game_id, key, discord_id in places_built}


def _seated(connection: sqlite3.Connection) -> list[SeatedGame]:
    channels = _channels(connection)
    moderators = {}
    players = defaultdict(list)
    for game_id, guild_id, user_id, faction in connection.execute(
        "SELECT game.id, guild_id, user_id, faction FROM member JOIN game ON game.id = game_id ORDER BY 1, 3"
    ):
        if faction is None:
            moderators[game_id] = Typist(guild_id, channels[game_id, places.DESK], user_id)
        else:
            players[game_id].append(Typist(guild_id, channels[game_id, places.channel_of(faction)], user_id))
    return [SeatedGame(game_id, moderator, players[game_id]) for game_id, moderator in moderators.items()]


def _copy_guild(original: discord.Guild, step: int) -> Guild:
    """A loopback copy of a server, with every id that much higher."""
    guild = Guild(original.id + step)
    guild.roles[guild.own_role_id]["position"] = 2
    for role in original.roles:
        if not (role.is_default() or role.managed):
            guild.roles[role.id + step] = payloads.role(role.id + step, role.name, position=1)
    for channel in original.channels:
        overwrites = []
        for target, overwrite in channel.overwrites.items():
            allow, deny = overwrite.pair()
            if target == original.me:
                holder = {"id": payloads.BOT_ID, "type": _MEMBER_OVERWRITE}
            else:
                holder = {"id": target.id + step, "type": _ROLE_OVERWRITE}
            overwrites.append({**holder, "allow": str(allow.value), "deny": str(deny.value)})
        parent_id = channel.category_id + step if channel.category_id else None
        guild.add_channel(payloads.channel(channel.id + step, channel.name, channel.type.value, overwrites, parent_id))
    return guild


def _add_members(connection: sqlite3.Connection, guilds: Mapping[int, Guild]) -> None:
    for guild_id, user_id, role_id in connection.execute(
        "SELECT guild_id, user_id, discord_id FROM role_grant JOIN game ON game.id = role_grant.game_id "
        "JOIN place ON place.game_id = game.id AND key = role"
    ):
        guilds[guild_id].members.setdefault(user_id, payloads.member(user_id))["roles"].append(role_id)


def _add_panels(connection: sqlite3.Connection, guilds: Mapping[int, Guild]) -> None:
    """Pin each seat's panel in its channel. Otherwise the bot would find them all deleted, and post them again."""
    channels = _channels(connection)
    for guild_id, game_id, faction, panel_id in connection.execute(
        "SELECT guild_id, game_id, faction, panel_id FROM seat JOIN game ON game.id = game_id WHERE panel_id"
    ):
        message = payloads.message(channels[game_id, places.channel_of(faction)], payloads.user(payloads.BOT_ID))
        guilds[guild_id].earlier_messages.append(message | {"id": panel_id, "pinned": True})
