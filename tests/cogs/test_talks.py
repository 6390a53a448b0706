"""`/diplomacy message` and `conference`."""

import re

import pytest

from bot import limits
from tests.shown import NewMessages, assert_only_seen_by, channel_names, menu_options, question, refusal, success


async def test_a_message_reaches_one_faction_as_plain_text(server):
    ana, ben, _ = await server.play(players=3)
    assert "Corvane" in success(await ana("diplomacy message", faction="corvane", text="# Truce? @everyone"))
    assert "Aurelia\n> # Truce?" in ben.inbox
    assert server.pinged(ben.home) == [ben.id]
    assert "Truce?" in ana.inbox
    assert_only_seen_by("Truce?", ana, ben)


@pytest.mark.parametrize(("faction", "cause"), [("Meridia", "computer"), ("Corvain", "Corvane")])
async def test_a_word_that_nobody_would_read_is_refused(server, faction, cause):
    ana, _ = await server.play(factions=3)
    assert cause in refusal(await ana("diplomacy message", faction=faction, text="Hello"))
    assert cause in refusal(await ana("diplomacy conference", factions=faction))


async def test_the_rules_can_deny_a_private_line(server):
    ana, ben = await server.play("new-edo")
    (rival,) = await ana.suggestions("diplomacy message", "faction")
    seen = ben.sees
    assert "private line" in refusal(await ana("diplomacy message", faction=rival, text="Hello"))
    assert "private line" in refusal(await ana("diplomacy conference", factions=rival))
    assert ben.sees == seen


async def test_a_conference_is_private_to_those_called(server):
    ana, ben, cy, dee = await server.play(players=4)
    assert await ana.suggestions("diplomacy conference", "factions", "Corvane, mer") == ["Corvane, Meridia"]
    await ana("diplomacy conference", factions="corvane and Meridia, Aurelia", subject="The straits")
    room = server.channel("conference-1")
    assert re.search("The straits\nAurelia.*Corvane and Meridia", server.read("conference-1"))
    assert [one.can_read(room) for one in (ana, ben, cy, dee, server.moderator)] == [True, True, True, False, True]
    await ben.actor.send(room, "We are listening.")
    assert room.mention in await cy("diplomacy conference", factions="Aurelia, Corvane")
    assert [name for name in channel_names(server) if name.startswith("conference")] == ["conference-1"]

    await server.moderator.confirmed("game replace", player="Player 2", newcomer=server.person("Eve"))
    assert not ben.can_read(room)


async def test_a_conference_closes_when_the_last_faction_leaves(server):
    ana, ben = await server.play()
    await ana("diplomacy conference", factions="Corvane")
    room = server.channel("conference-1")
    assert menu_options(await ana("diplomacy leave")) == ["Conference 1"]
    news = NewMessages(room)
    desk = NewMessages(server.moderator.home)
    await ana.press("Confirm", await ana("diplomacy leave", room))
    assert not ana.can_read(room)
    assert "Aurelia" in news

    asked = await ben("diplomacy leave", room)
    assert "deleted" in question(asked)
    await ben.press("Confirm", asked)
    assert not [name for name in server.offline.guild.channels if "conference" in name]
    assert len(desk) == 0


async def test_a_faction_can_keep_only_so_many_conferences_open(server, monkeypatch):
    monkeypatch.setattr(limits, "CONFERENCES_HOSTED", 1)
    ana, ben, _ = await server.play(players=3)
    await ana("diplomacy conference", factions="Corvane")
    assert "most" in refusal(await ana("diplomacy conference", factions="Meridia"))
    await ben("diplomacy conference", factions="Meridia")
    assert ben.can_read(server.channel("conference-2"))


async def test_a_faction_leaves_a_conference_without_typing_in_it(server):
    ana, ben, _ = await server.play(players=3)
    await ana("diplomacy conference", factions="Corvane, Meridia")
    room = server.channel("conference-1")
    await ana.press("Confirm", await ana.press("Leave", room))
    assert not ana.can_read(room)
    await ben.press("Confirm", await ben.choose("Conference 1", await ben("diplomacy leave")))
    assert not ben.can_read(room)
    assert "no conference" in refusal(await ben("diplomacy leave"))
