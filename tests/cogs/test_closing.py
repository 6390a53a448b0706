"""Closing a turn: by hand, by everyone being ready, and when the bot was cut off."""

from datetime import timedelta

import pytest
from sqlalchemy.exc import OperationalError

from bot.app import Turnkeeper
from bot.games.access import Caller, Person
from bot.games.cycle import downtime, resolution, timekeeping
from bot.games.playing import orders
from tests.cogs.test_time import march, turn_and_deadline, until
from tests.shown import question, time_tag


async def test_resolving_just_after_the_deadline_asks_and_later_does_not(server):
    await server.play("freeform")
    await server.moderator("game settings", grace="none")
    await until(server, march(3, 21))
    await server.wait(seconds=1)
    asked = await server.moderator("turn resolve")
    assert question(asked)
    assert server.game.turn == 2
    await server.wait(hours=6)
    await server.moderator("turn resolve")
    assert server.game.turn == 3


async def test_resolving_a_held_turn_asks_and_names_the_defaults(server):
    ann, _ = await server.play("freeform")
    await ann.order("free: hold a regatta")
    await server.resolve()
    asked = await server.moderator("turn resolve")
    [case] = server.game.rulings.values()
    assert "hold a regatta" in question(asked)
    assert case.ruling.options[case.ruling.default] in asked
    assert server.game.is_held
    await server.moderator.press("Confirm", asked)
    assert server.game.turn == 2


async def test_the_last_to_be_ready_sees_the_warnings_first(server):
    ann, ben = await server.play()
    for _ in range(2):
        await server.resolve()
    await ann("diplomacy propose", faction="Corvane", treaty="embassy")
    await ann("ready")
    asked = await ben("ready")
    assert "losing it all" in question(asked)
    assert "Aurelia embassy" in asked
    assert server.game.turn == 3
    await ben.press("Confirm", asked)
    assert server.game.turn == 4


async def test_ready_says_when_the_turn_is_held_and_until_when(server):
    (ann,) = await server.play("freeform", players=1)
    await ann.order("free: hold a regatta")
    reply = await ann.insisting("ready")
    assert server.game.is_held
    assert "moderator" in reply
    assert time_tag(server.game.hold_ends) in reply
    assert time_tag(server.game.hold_ends) in ann.inbox


async def test_resuming_while_a_paused_turn_resolves_leaves_a_deadline(server, monkeypatch):
    ann, _ = await server.play("freeform")
    await server.moderator("game pause")
    games = server.bot.games
    in_thread = resolution.in_thread

    async def resume_meanwhile(work, *args):
        if server.game.is_paused:
            await games.run(
                Caller(Person(server.moderator.id, "Mo"), server.offline.guild.id, None), timekeeping.resume()
            )
        return await in_thread(work, *args)

    monkeypatch.setattr(resolution, "in_thread", resume_meanwhile)
    await server.resolve()
    assert await turn_and_deadline(ann) == (2, march(3, 21))


async def test_an_extended_hold_stands_through_a_pause(server):
    ann, _ = await server.play("freeform")
    await ann.order("free: hold a regatta")
    await server.resolve()
    await server.moderator("turn extend", by="3 days")
    await server.moderator("game pause")
    await server.moderator("game resume")
    assert server.game.alarm == march(5, 18)


async def test_a_new_schedule_gives_the_usual_notice(server):
    ann, _ = await server.play("freeform")
    await until(server, march(2, 20, 58))
    await server.moderator("turn schedule", when="daily 21:00")
    assert await turn_and_deadline(ann) == (1, march(3, 21))


async def test_switching_early_on_resolves_a_table_that_is_ready(server):
    players = await server.play("freeform")
    await server.moderator("game settings", early=False)
    for player in players:
        await player("ready")
    assert server.game.turn == 1
    await server.moderator("game settings", early=True)
    assert server.game.turn == 2


@pytest.mark.parametrize("what", ["shard", "guild"])
async def test_a_deadline_that_passes_while_discord_is_unreachable_gets_a_window(server, what):
    ann, _ = await server.play("freeform")
    await server.moderator("game settings", takeover=1)
    guild = server.bot.get_guild(server.offline.guild.id)
    lost, back, subject = {
        "shard": ("shard_disconnect", "shard_resumed", 0),
        "guild": ("guild_unavailable", "guild_available", guild),
    }[what]
    await until(server, march(3, 20, 30))
    await server.hear(lost, subject)
    await until(server, march(4, 3))
    await server.hear(back, subject)
    assert await turn_and_deadline(ann) == (1, march(4, 3) + timedelta(hours=6))
    assert "offline" in ann.inbox


@pytest.mark.parametrize("how", ["reconnected", "restarted"])
async def test_a_window_is_still_owed_if_the_database_comes_back_after_discord(server, monkeypatch, caplog, how):
    ann, _ = await server.play("freeform")

    def unreachable(*_):
        raise OperationalError("SELECT", None, ConnectionRefusedError())

    await server.hear("shard_disconnect", 0)
    await until(server, march(4, 3))
    with monkeypatch.context() as patch:
        patch.setattr(downtime, "open_window", unreachable)
        await (server.hear("shard_resumed", 0) if how == "reconnected" else server.restart())
    assert "OperationalError" in caplog.text
    caplog.clear()
    await server.wait(minutes=1)
    assert await turn_and_deadline(ann) == (1, march(4, 9, 1))


async def test_a_command_in_the_first_moments_after_downtime_does_not_close_the_turn(server, monkeypatch):
    ann, _ = await server.play("freeform")
    caller = Caller(Person(ann.id, "Ann"), server.offline.guild.id, None)
    on_ready = Turnkeeper.on_ready

    async def after_an_order(bot):
        await bot.games.run(caller, orders.give("attempt: dig a canal"))
        await bot.scheduler.idle()
        await on_ready(bot)

    monkeypatch.setattr(Turnkeeper, "on_ready", after_an_order)
    server.clock.now = march(4, 3)
    await server.restart()
    assert await turn_and_deadline(ann) == (1, march(4, 9))
    assert "dig a canal" in await ann("order list")
