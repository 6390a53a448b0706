"""Crashes, a bad network, a full disk and broken rules."""

import re
import sqlite3
from contextlib import closing, contextmanager
from dataclasses import replace
from itertools import count

import discord
import pytest
from sqlalchemy import event, text
from sqlalchemy.exc import IntegrityError
from sqlmodel import select, update

from bot.delivery import markers
from bot.delivery.stand_ins import stand_ins
from bot.games.lifecycle.stalled_messages import KEPT_FOR
from bot.render.parts import MessagePart
from bot.store.tables import DiscordPlace, Outgoing
from rules.core.wording.prose import is_blank
from rules.registry import RULE_SETS
from scripts.postgres import POSTGRES
from tests.shown import assert_only_in


def reports(player):
    return [int(number) for number in re.findall(r"^## \w+ · Turn (\d+)", player.inbox, re.MULTILINE)]


def sends_to(channel):
    return "POST", f"/channels/{channel.id}/messages"


def intercept(server, before=lambda route: None, after=lambda route: None):
    """Every request that the bot makes of Discord, but for replies to commands."""
    request = server.bot.http.request

    async def intercepted(route, **options):
        before(route)
        response = await request(route, **options)
        after(route)
        return response

    server.bot.http.request = intercepted


def fail_once(error, channel):
    errors = [error]

    def fail(route):
        if route.method == "POST" and route.channel_id == channel.id and errors:
            raise errors.pop()

    return fail


class Death:
    """From its nth commit or request on, nothing that the bot does has any effect."""

    def __init__(self, server, steps):
        self.steps_left = steps
        intercept(server, before=self.step)
        changing = server.bot.database.changing

        @contextmanager
        def doomed():
            with changing() as session:
                yield session
                session.flush()
                if session.is_locked:
                    self.step()

        server.bot.database.changing = doomed

    def step(self, *_):
        self.steps_left -= 1
        if self.steps_left < 0:
            raise ConnectionAbortedError


async def test_a_crash_at_any_step_loses_and_doubles_nothing(server, caplog):
    ann, ben = await server.play()
    await server.moderator("game settings", takeover=0, review="never")
    for turn in count(1):
        death = Death(server, steps=turn - 1)
        plan = f"plan {turn} of many"
        noted = "Order noted" in await ann("order add", text=f"free: {plan}")
        closed = "is resolving" in await server.resolve()
        await server.restart()
        if not closed:
            assert (plan in await ann("order list")) == noted
            await server.resolve()
        assert (plan in await ann("report", turn=turn)) == noted
        assert reports(ann) == reports(ben) == list(range(1, turn + 1))
        assert server.read("announcements").count(" is open") == turn + 1
        if death.steps_left >= 0:
            break
    assert turn > 10
    caplog.clear()


@pytest.mark.parametrize(
    ("status", "code", "minutes"),
    [
        pytest.param(429, 0, 1, id="slow down"),
        pytest.param(500, 0, 1, id="server error"),
        pytest.param(403, 50001, 30, id="access lost"),
    ],
)
async def test_a_stuck_channel_blocks_no_other_and_catches_up_in_order(server, status, code, minutes):
    ann, ben = await server.play()
    server.env.inject_error(*sends_to(ann.home), status=status, code=code)
    await server.resolve()
    await server.resolve()
    assert (reports(ann), reports(ben)) == ([], [1, 2])
    await server.wait(seconds=minutes * 60 - 45)
    assert reports(ann) == []
    await server.wait(seconds=45)
    assert reports(ann) == [1, 2]


async def test_a_long_rate_limit_is_waited_out(server):
    ann, _ = await server.play()
    intercept(server, before=fail_once(discord.RateLimited(3000), ann.home))
    await server.resolve()
    await server.wait(seconds=2999)
    assert reports(ann) == []
    await server.wait(seconds=1)
    assert reports(ann) == [1]


async def test_a_time_out_after_discord_took_the_message_does_not_double_it(server):
    ann, _ = await server.play()
    intercept(server, after=fail_once(TimeoutError(), ann.home))
    await server.resolve()
    await server.resolve()
    assert reports(ann) == [1]
    await server.wait(minutes=1)
    assert reports(ann) == [1, 2]


@pytest.mark.parametrize("as_sent", [markers.hidden, str], ids=["hidden", "printed, as the first release did"])
async def test_a_message_is_found_again_by_its_marker_which_no_reader_sees(server, monkeypatch, as_sent):
    ann, _ = await server.play()
    footers = [message.embeds[0].footer.text for message in server.channel("announcements").history()]
    assert len(set(footers)) == len(footers) > 1
    assert all(map(is_blank, footers))

    intercept(server, after=fail_once(TimeoutError(), ann.home))
    with monkeypatch.context() as patched:
        patched.setattr(markers, "hidden", as_sent)
        await server.resolve()
    await server.wait(minutes=1)
    await server.resolve()
    assert reports(ann) == [1, 2]


async def test_a_message_whose_hidden_marker_is_refused_goes_whole_with_it_printed(server):
    ann, _ = await server.play()
    server.env.inject_error(*sends_to(ann.home), status=400, code=50035)
    await server.resolve()
    report = ann.home.history()[-1]
    assert reports(ann) == [1]
    assert [file.filename for file in report.attachments] == ["picture.png"]
    assert not is_blank(report.embeds[0].footer.text)


async def test_no_message_is_doubled_once_discord_is_seen_to_drop_hidden_markers(server):
    request = server.bot.http.request

    async def dropping_blank_footers(route, **options):
        for embed in (options.get("json") or {}).get("embeds") or ():
            if is_blank(embed.get("footer", {}).get("text", "")):
                embed.pop("footer", None)
        return await request(route, **options)

    server.bot.http.request = dropping_blank_footers
    ann, _ = await server.play("freeform")
    intercept(server, after=fail_once(TimeoutError(), ann.home))
    await server.resolve()
    await server.wait(minutes=1)
    await server.resolve()
    assert reports(ann) == [1, 2]


async def test_a_message_in_doubt_waits_while_the_bot_cannot_look_back(server, caplog):
    ann, _ = await server.play()
    intercept(server, after=fail_once(TimeoutError(), ann.home))
    await server.resolve()
    channel = server.bot.get_channel(ann.home.id)
    await channel.set_permissions(channel.guild.me, view_channel=True, send_messages=True, read_message_history=False)
    await server.wait(minutes=1)
    assert reports(ann) == [1]
    assert "CannotLookBack" in caplog.text


@pytest.mark.parametrize(
    ("refusals", "stand_in"),
    [(2, "Discord refused picture.png"), (4, "its words are attached")],
)
async def test_a_message_that_discord_will_not_take_gives_way(server, refusals, stand_in):
    """Each version is tried with its marker hidden, then printed."""
    ann, _ = await server.play()
    server.env.inject_error(*sends_to(ann.home), status=400, code=50035, times=refusals)
    await server.resolve()
    files = ann.home.history()[-1].attachments
    assert stand_in in ann.inbox
    assert "Aurelia · Turn 1" in (ann.inbox if refusals == 2 else (await files[0].read()).decode())
    await server.resolve()
    assert reports(ann)[-1] == 2


async def test_a_channel_that_refuses_everything_keeps_the_original(server):
    ann, _ = await server.play()
    server.env.inject_error(*sends_to(ann.home), status=400, times=6)
    await server.resolve()
    await server.wait(minutes=1)
    assert reports(ann) == [1]
    [stand_in] = stand_ins(MessagePart(text="The report"))
    assert_only_in("Discord refused", stand_in.text, not_in=ann.inbox)


async def test_a_damaged_message_holds_up_no_other(server, caplog):
    ann, _ = await server.play()
    server.env.inject_error(*sends_to(ann.home))
    await server.resolve()
    with server.bot.database.changing() as session:
        session.exec(update(Outgoing).values(part=b"rot"))
    await server.resolve()
    await server.wait(minutes=1)
    assert "damaged in storage" in ann.inbox
    assert reports(ann) == [2]
    assert "cannot be read" in caplog.text
    caplog.clear()


async def test_a_fault_of_our_own_in_delivery_reaches_the_desk(server, caplog):
    ann, _ = await server.play()
    faults = [TypeError() for _ in range(4)]

    def fail(route):
        if route.method == "POST" and route.channel_id == ann.home.id and faults:
            raise faults.pop()

    intercept(server, before=fail)
    await server.resolve()
    for _ in range(3):
        await server.wait(minutes=5)
    assert (reports(ann), "A delivery is stuck" in server.moderator.inbox) == ([], True)
    await server.wait(minutes=5)
    assert reports(ann) == [1]
    assert caplog.text.count("met a fault") == 4
    caplog.clear()


@pytest.mark.parametrize(("has_ended", "days"), [(False, 30), (True, 7)])
async def test_messages_for_a_dead_channel_are_dropped_in_the_end(server, has_ended, days):
    ann, _ = await server.play("freeform")
    server.env.inject_error(*sends_to(ann.home), status=403, code=50001, times=100)
    await server.resolve()
    await server.moderator.insisting("game end" if has_ended else "game pause")
    await server.wait()
    await server.wait(days=days, minutes=-1)
    assert await server.bot.database.values(select(Outgoing.place))
    await server.wait(minutes=2)
    assert await server.bot.database.values(select(Outgoing.place)) == []
    assert ("I dropped 1 message" in server.moderator.inbox) != has_ended


async def test_a_channel_whose_messages_were_dropped_is_no_longer_stuck_once_another_arrives(server):
    ann, _ = await server.play("freeform")
    stuck = select(DiscordPlace.discord_id).where(DiscordPlace.stuck)
    server.env.inject_error(*sends_to(ann.home), status=403, code=50001, times=1)
    await server.resolve()
    await server.moderator.insisting("game pause")
    await server.bot.database.execute(update(Outgoing).values(stalled_at=server.clock() - KEPT_FOR))
    await server.wait(minutes=1)
    assert await server.bot.database.values(select(Outgoing.place)) == []
    assert await server.bot.database.values(stuck) == [ann.home.id]
    await server.resolve()
    assert reports(ann) == [2]
    assert await server.bot.database.values(stuck) == []


@pytest.mark.parametrize("fault", [ZeroDivisionError, FileNotFoundError])
async def test_broken_rules_tell_the_desk_once_and_delay_no_other_game(
    server, without_workers, monkeypatch, caplog, fault
):
    def fail(turn):
        raise fault

    ann, _ = await server.play()
    desk = server.moderator.home
    await ann.order("tax 2%")
    await server.create("star-powers", "Stars", factions=2)
    other_desk = server.channel("moderators-desk")
    await server.moderator("game start", other_desk)
    rules = RULE_SETS["nova-terra"]
    monkeypatch.setitem(RULE_SETS, rules.id, replace(rules, steps=[fail]))
    await server.restart()

    await server.moderator.insisting("turn resolve", desk)
    await server.moderator.insisting("turn resolve", other_desk)
    assert "Turn 2" in await server.moderator("turn status", other_desk)
    await server.wait(hours=1)
    await server.wait(hours=1)
    assert caplog.text.count("The rules of game 1 failed") == 3
    assert (reports(ann), server.moderator.inbox.count("could not be resolved")) == ([], 1)
    await server.moderator.insisting("turn resolve", desk)
    assert server.moderator.inbox.count("could not be resolved") == 2

    monkeypatch.undo()
    await server.restart()
    await server.wait(hours=1)
    assert reports(ann) == [1]
    assert "Tax at 2%" in ann.inbox
    caplog.clear()


@pytest.mark.skipif(bool(POSTGRES), reason="It fills a SQLite file")
async def test_a_full_disk_acknowledges_nothing_that_it_did_not_store(server, caplog):
    ann, _ = await server.play()
    await server.moderator("game settings", review="never")
    engine = server.bot.database.engine
    with closing(sqlite3.connect(server.bot.database.file)) as connection:
        connection.execute("VACUUM")

    def no_more_pages(connection):
        connection.exec_driver_sql("PRAGMA max_page_count = 1")

    event.listen(engine, "begin", no_more_pages)
    noted = [n for n in range(12) if "Order noted" in await ann("order add", text=f"free: plan {n} {'x' * 1500}")]
    assert len(noted) < 12
    assert "database or disk is full" in caplog.text
    assert set(map(int, re.findall(r"plan (\d+)", (await ann("order list")).text))) == set(noted)
    await server.resolve()
    assert reports(ann) == []

    event.remove(engine, "begin", no_more_pages)
    server.bot.database.engine.dispose()
    await server.wait(minutes=1)
    assert reports(ann) == [1]
    caplog.clear()


@pytest.mark.skipif(bool(POSTGRES), reason="Only SQLite keeps a transaction open after a failed commit")
async def test_a_commit_that_fails_keeps_no_other_writer_out(server):
    ann, _ = await server.play()
    with pytest.raises(IntegrityError), server.bot.database.changing() as session:  # noqa: PT012
        session.exec(text("PRAGMA defer_foreign_keys = ON"))
        session.add(Outgoing(game_id=99, place="desk", marker="", part=b""))
    await ann.order("tax 2%")
