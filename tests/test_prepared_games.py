"""Most tests start from a copy of a prepared game, which must be the game that the commands make."""

from contextlib import asynccontextmanager
from datetime import timedelta

import pytest

from bot.sandbox.offline import offline_bot, offline_server
from tests import prepared_games, shortcuts
from tests.databases import all_rows, new_database
from tests.prepared_games import ServerWithPreparedGames, prepared
from tests.server import MovableClock, Server


@pytest.fixture
def new_server(tmp_path_factory, migrated_database, seeded_secrets, monkeypatch):
    @asynccontextmanager
    async def opened():
        seeded_secrets.sources.clear()
        folder = tmp_path_factory.mktemp("server")
        clock = MovableClock()
        with new_database(folder, migrated_database) as url, shortcuts.with_known_commands():
            async with offline_server(offline_bot(folder, clock, database_url=url)) as offline:
                yield ServerWithPreparedGames(offline, clock, folder, url, seeded_secrets, monkeypatch)

    return opened


def games_created(server):
    """How many times its bot was given `/game create`."""
    commands = [data["data"] for _, event, data in server.env.backend.transcript if event == "INTERACTION_CREATE"]
    return sum(one["name"] == "game" and one["options"][0]["name"] == "create" for one in commands)


def rows_of(server):
    """Without the two columns that depend on whether a panel or a report went out first."""
    rows = [row for rows in all_rows(server.bot.database).values() for row in rows]
    return [row | {"changes": None, "panel_id": None} for row in rows]


async def after_a_turn(server, players):
    """The state, and the paragraphs that each person can read."""
    await players[0].order("tax 2%")
    await server.resolve()
    return await server.state(), [sorted(person.sees.split("\n\n")) for person in (*players, server.moderator)]


async def test_a_copy_has_the_rows_of_the_game_itself_and_plays_on_alike(new_server):
    async with new_server() as server:
        await server.play()
    async with new_server() as server:
        players = await server.play()
        assert games_created(server) == 0
        copy = rows_of(server), await after_a_turn(server, players)
    async with new_server() as server:
        players = await Server.play(server)
        assert games_created(server) == 1
        assert (rows_of(server), await after_a_turn(server, players)) == copy


async def test_a_timer_that_runs_out_on_a_busy_machine_changes_no_id(new_server):
    ids = []
    for seconds in (0, 0.1):
        async with new_server() as server:
            await server.env.advance_time(seconds)
            ids.append(server.person("Stranger").id)
    assert ids[0] == ids[1]


@prepared
async def after_taxing(server, order):
    players = await server.play()
    await players[0].order(order)
    await server.resolve()
    return players


async def test_a_named_set_up_is_copied_for_the_same_arguments_alone(new_server):
    games = []
    for order in ("tax 1%", "tax 1%", "tax 2%"):
        async with new_server() as server:
            players = await after_taxing(server, order)
            was_copied = not any(event == "INTERACTION_CREATE" for _, event, _ in server.env.backend.transcript)
            games.append((was_copied, rows_of(server), await after_a_turn(server, players)))
    assert [was_copied for was_copied, _, _ in games] == [False, True, False]
    original, copy, other = (game[1:] for game in games)
    assert copy == original
    assert other != original


@pytest.mark.parametrize("first", ["adds a member", "moves the clock", "reaches the bot", "patches something"])
async def test_a_test_that_has_begun_gives_the_commands_itself(new_server, monkeypatch, first):
    async with new_server() as server:
        await server.play()
    async with new_server() as server:
        if first == "adds a member":
            server.person("Stranger")
        elif first == "moves the clock":
            server.clock.now += timedelta(hours=1)
        elif first == "reaches the bot":
            server.bot.http.user_agent = "Another"
        else:
            monkeypatch.setattr(prepared_games, "__doc__", "")
        await server.play()
        assert games_created(server) == 1
