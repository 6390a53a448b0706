"""`turnkeeper run` as real processes, against a Discord on loopback."""

import asyncio
import socket
from contextlib import AsyncExitStack, closing

import asyncpg
import psutil
import pytest

from bot.shards import Shards
from bot.store import backups
from bot.store.database import Database
from cogs.screens import SECONDS_FOR_A_PEER
from rules.registry import find_rules
from scripts.kill import kill_repeatedly
from scripts.loopback import audit
from scripts.loopback.fake_discord import fake_discord
from scripts.loopback.payloads import TOKEN
from scripts.loopback.process import bot_process, until
from scripts.loopback.world import RunningGames, make_world
from tests.postgres import needs_postgres


@pytest.fixture
async def world(tmp_path):
    return await make_world(tmp_path, find_rules("nova-terra"), games=2, factions=2, players=2)


@pytest.fixture
async def discord(world):
    async with fake_discord(world.guilds) as fake:
        yield fake


@pytest.fixture
async def start(world, discord, database_url, tmp_path):
    """Starts a bot on the world, which is first moved to PostgreSQL if the tests run on that."""
    with closing(Database(database_url)) as database:
        if database.file is None:
            backups.move(world.file, database)
    async with AsyncExitStack() as running:

        async def started(**settings):
            bot = await running.enter_async_context(bot_process(discord.port, tmp_path, database_url, **settings))
            await bot.online()
            return bot

        yield started


async def reply(discord, typist, command, **values):
    return await asyncio.wait_for((await discord.slash(typist, command, **values)).reply, 60)


async def resolve(discord, game):
    return await asyncio.wait_for(discord.insist(game.moderator, "turn resolve", "is resolving"), 60)


async def reported(discord, game, turn):
    await until(lambda: all(f"· Turn {turn}," in "".join(discord.titles(one.channel_id)) for one in game.players))


async def problems(world, discord, database_url, orders):
    with closing(Database(database_url)) as database:
        copy = world.file.with_name("audited.db")
        backups.back_up(database, copy)
    return list(audit.problems(RunningGames(copy, world.games, world.guilds), discord, orders))


async def test_a_rejected_token_gets_one_line(tmp_path):
    async with fake_discord() as discord, bot_process(discord.port, tmp_path, "new.db", DISCORD_TOKEN="stale") as bot:
        assert await bot.exit_code() == 1
    assert bot.log.splitlines()[-1].startswith("Discord rejected DISCORD_TOKEN")
    assert "Traceback" not in bot.log


async def test_no_network_gets_one_line(tmp_path):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        async with bot_process(deaf.getsockname()[1], tmp_path, "new.db") as bot:
            assert await bot.exit_code() == 1
    assert bot.log.splitlines()[-1].startswith("Discord cannot be reached")
    assert "Traceback" not in bot.log


async def test_sigterm_in_mid_turn_stops_cleanly_and_the_log_tells_no_secret(world, discord, database_url, start):
    bot = await start(TURNKEEPER_LOG_LEVEL="debug")
    game = world.games[0]
    order = audit.unique_order(1)
    assert "Order noted" in await reply(discord, game.players[0], "order add", text=order)
    await resolve(discord, game)
    for player in game.players * 5:
        await discord.slash(player, "status")
    bot.process.terminate()
    assert await bot.exit_code() == 0
    assert "INFO" in bot.log
    unwanted = (TOKEN, order.removeprefix("free: "), "WARNING", "ERROR", "voice")
    assert not [word for word in unwanted if word in bot.log], bot.log
    second = await start()
    await reported(discord, game, 1)
    second.process.terminate()
    await second.exit_code()
    assert await problems(world, discord, database_url, [order]) == []


async def test_sigterm_is_obeyed_while_a_turn_hangs_and_no_worker_outlives_the_bot(world, discord, start):
    bot = await start(TURNKEEPER_WORKERS="1")
    game = world.games[0]
    await reply(discord, game.players[0], "map")
    [worker] = bot.workers
    worker.suspend()
    await resolve(discord, game)
    bot.process.terminate()
    assert await bot.exit_code() == 0
    await until(lambda: not worker.is_running() or worker.status() == psutil.STATUS_ZOMBIE)
    second = await start()
    await reported(discord, game, 1)
    orphans = second.workers
    second.process.kill()
    await until(lambda: all(not one.is_running() or one.status() == psutil.STATUS_ZOMBIE for one in orphans))


async def test_a_few_real_kills(tmp_path):
    found, seen = await kill_repeatedly(tmp_path, kills=3, seed=0)
    assert found == []
    assert seen["orders acknowledged"]


async def test_the_audit_notices_what_is_lost_or_doubled(world, discord):
    player = world.games[0].players[0]
    order = audit.unique_order(1)
    discord.channels[player.channel_id] += [{"embeds": [{"title": "Aurelia · Turn 1", "footer": {"text": "abc"}}]}] * 2
    world.rows("DELETE FROM snapshot WHERE id = 1")
    assert list(audit.problems(world, discord, [order])) == [
        f"“{order}” was acknowledged and lost.",
        "Game 1 resolved turns [] into 1 snapshots.",
        f"Channel {player.channel_id} has a message twice.",
        "Game 1 resolved []; a player's reports are [1, 1].",
    ]


@needs_postgres
async def test_each_shard_serves_its_own_games_and_a_dm_crosses_over(world, discord, start):
    near, far = sorted(world.games, key=lambda game: not Shards(2, (0,)).own(game.moderator.guild_id))
    await start(TURNKEEPER_SHARD_COUNT="2", TURNKEEPER_SHARD_IDS="0")
    await discord.direct_message(far.players[0].user_id, "Is anyone there?")
    await until(lambda: discord.channels[far.players[0].user_id])
    await resolve(discord, near)
    await reported(discord, near, 1)
    assert discord.titles(far.moderator.channel_id) == []

    await start(TURNKEEPER_SHARD_COUNT="2", TURNKEEPER_SHARD_IDS="1")
    await discord.direct_message(far.players[0].user_id, "Hello again")
    await until(lambda: len(discord.titles(far.moderator.channel_id)) >= 2)
    assert discord.titles(far.moderator.channel_id) == ["Ticket 1 · Aurelia", "Ticket 2 · Aurelia"]


@needs_postgres
async def test_two_processes_that_overlap_take_each_order_and_resolve_each_turn_once(
    world, discord, database_url, start
):
    bots = [await start(), await start()]
    orders = []
    for turn in range(1, 5):
        typed = [(player, audit.unique_order(len(orders) + n)) for n, player in enumerate(world.games[0].players * 4)]
        orders += [order for _, order in typed]
        await asyncio.gather(*(reply(discord, player, "order add", text=order) for player, order in typed))
        for game in world.games:
            await resolve(discord, game)
        for game in world.games:
            await reported(discord, game, turn)
    # The process that did not send a screen answers its tap late, and a stop would cut that call off.
    await asyncio.sleep(SECONDS_FOR_A_PEER + 1)
    for bot in bots:
        bot.process.terminate()
        assert await bot.exit_code() == 0
        assert "ERROR" not in bot.log, bot.log
    assert await problems(world, discord, database_url, orders) == []


@needs_postgres
async def test_the_bot_outlives_its_database_connections(world, discord, database_url, start):
    await start()
    admin = await asyncpg.connect(database_url)
    game = world.games[0]
    await admin.execute(
        "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity "
        "WHERE datname = current_database() AND pid <> pg_backend_pid()"
    )
    await admin.close()
    assert "is resolving" in await resolve(discord, game)
    await reported(discord, game, 1)
