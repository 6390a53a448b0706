"""Deleting a game, erasing a user, and what happens when the bot is removed from a server."""

import re
import zlib
from contextlib import suppress

from sqlmodel import select

from bot.store.tables import TableRow
from bot.text import ERASED_ID
from tests.exports import assert_verifies
from tests.shown import assert_only_in, question, refusal, success


async def stored(server):
    """Join every value in every table, so that a column added later is searched too."""
    values = []
    with server.bot.database.engine.connect() as connection:
        for table in TableRow.metadata.sorted_tables:
            for row in connection.execute(select(*table.columns)):
                values += map(unpacked, row)
    return " ".join(map(str, values))


def unpacked(value):
    with suppress(TypeError, zlib.error):
        return zlib.decompress(value).decode()
    return value


async def test_deleting_a_game_leaves_no_trace_and_spares_its_neighbour(server):
    guild = server.offline.guild
    before = set(guild.channels), set(guild.roles)
    ana, _ = await server.play()
    await ana("diplomacy conference", factions="Corvane")
    await ana("pm", message="Hello")
    await server.resolve()
    await server.moderator.press("Cancel", await server.moderator("game delete"))
    assert server.game.all_names == ["Tides"]

    await server.moderator.confirmed("game delete")
    assert (set(guild.channels), set(guild.roles)) == before
    assert await stored(server) == ""

    await server.create(name="Kept")
    await server.create(name="Doomed")
    asked = await server.moderator("game delete", server.channel("talk"))
    assert "Doomed" in question(asked)
    await server.moderator.press("Confirm", asked)
    assert server.game.all_names == ["Kept"]
    assert "as it should be" in await server.moderator("game repair")


async def test_a_deletion_that_discord_interrupts_can_be_run_again(server):
    await server.play()
    server.env.inject_error("DELETE", "/guilds/*/roles/*", status=409)
    assert "`/game delete`" in await server.moderator.press(
        "Confirm", await server.moderator("game delete", server.lobby)
    )
    server.env.inject_error("DELETE", f"/channels/{server.channel('talk').id}", status=403)
    reply = await server.moderator.press("Confirm", await server.moderator("game delete", server.lobby))
    assert "#talk" in reply
    assert await stored(server) == ""


async def test_erasing_a_user_leaves_their_name_id_and_words_nowhere(server):
    await server.play(factions=3)
    zed = server.person("Zed_Vrabec")
    await server.moderator("game assign", faction="Meridia", player=zed)
    await server.moderator.confirmed("game promote", person=zed)
    home = server.channel("meridia")
    await zed("order add", home, text="tax 2%")
    await zed.insisting("turn resolve")
    await zed("game settings", reminders=False)
    await zed("order add", home, text="tax 1%")
    # From here on, messages wait in the outbox.
    server.env.inject_error("POST", "/channels/*/messages", status=409, times=None)
    await zed("pm", home, message="my private affairs " * 300, file=("affairs.txt", b"text"))
    await zed("roll", home, dice="1d6", reason="my private affairs", secret=True)
    await zed("diplomacy message", home, faction="Aurelia", text="my private affairs")
    await server.moderator("mod reply", ticket="1", message="Noted")
    traces = (str(zed.id), "Vrabec", "affairs")
    before = await stored(server)
    assert [trace for trace in traces if trace in before] == list(traces)

    assert "1 game" in success(await zed.press("Confirm", await zed("forget", server.lobby)))
    after = await stored(server)
    assert re.findall(f".{{0,60}}(?:{'|'.join(traces)})", after) == []
    assert not zed.can_read(home)
    assert "any of your data" in await zed("forget")
    assert "a former player" in await server.moderator("mod audit")
    await assert_verifies(server)


async def test_an_erased_players_orders_stand_and_their_team_plays_on(server):
    ana, _ = await server.play()
    cy = server.person("Cy")
    await server.moderator("game assign", faction="Aurelia", player=cy)
    await ana.order("tax 2%")
    await ana.confirmed("forget")
    assert "former player" in await cy("order list")
    replaced = await cy.order("tax 1%")
    assert "tax 2%" in replaced
    assert f"<@{ERASED_ID}>" not in cy.sees


async def test_only_manage_server_erases_someone_else(server):
    ana, ben = await server.play()
    assert "Manage Server" in refusal(await ana("forget", user=ben))
    before = await stored(server)
    await server.moderator.confirmed("forget", user=ben)
    after = await stored(server)
    assert_only_in(str(ben.id), before, not_in=after)
    assert str(ana.id) in after


async def test_a_servers_games_are_deleted_thirty_days_after_the_bot_is_removed(server):
    await server.play()
    server.env.backend.remove_guild(server.offline.guild.id)
    await server.env.settle()
    await server.wait(days=29)
    await server.restart()
    assert "Tides" in await stored(server)
    await server.wait(days=2)
    assert await stored(server) == ""


async def test_a_game_stands_still_until_the_bot_is_invited_back(server):
    ana, _ = await server.play()
    guild = server.bot.get_guild(server.offline.guild.id)
    server.env.backend.emit("GUILD_DELETE", {"id": str(guild.id)})
    await server.env.settle()
    await server.wait(days=20)

    await server.restart()
    assert "offline" in ana.inbox
    assert server.game.turn == 1
    await server.wait(days=20)
    assert server.game.turn == 2


async def test_a_deletion_that_discord_forbids_names_everything_that_is_left(server):
    await server.play(players=4)
    for path in ("/channels/*", "/guilds/*/roles/*"):
        server.env.inject_error("DELETE", path, status=403, code=60003, times=99)
    reply = await server.moderator.press("Confirm", await server.moderator("game delete", server.lobby))
    guild = server.bot.get_guild(server.offline.guild.id)
    left = [f"@\u200b{role.name}" for role in guild.roles if role.name.startswith("Tides")]
    left += [f"#{channel.name}" for channel in guild.text_channels if channel.category]
    assert len(left) == 12
    assert [name for name in (*left, "the category Tides", "code 60003") if name not in reply] == []
