"""Servers that are not set up as the bot would like."""

import pytest
from discord import Permissions

from bot.delivery.permissions import ESSENTIAL, NEEDED
from scripts.loopback.errors import Error, NotOffered
from scripts.loopback.payloads import BOT_ID
from scripts.loopback.people import text_of
from scripts.loopback.process import until
from tests.games.test_new_edo import hall
from tests.shown import assert_only_in

DESK = "moderators-desk"
ASKS_FOR_PERMISSIONS = "Give my role"


async def test_without_manage_channels_each_command_takes_effect_once_and_says_so(host):
    ana = await host.lobby()
    moderator = host.moderator
    ben = await host.seat("Ben", "Corvane")
    await moderator.slash(DESK, "game settings", review="never")
    await host.begin()
    await ana.slash("aurelia", "diplomacy conference", factions="Corvane")
    host.guild.let_bot(NEEDED & ~Permissions(manage_channels=True))
    left = await ben.press("Confirm", await ben.slash("conference-1", "diplomacy leave"))
    assert "Missing Permissions, code 50013" in left
    assert "Manage Channels" in left
    assert "code 50013" in host.bots[0].log
    refused = len(host.refusals(403))
    for _ in range(3):
        assert_only_in("Discord", left, not_in=await ana.slash("aurelia", "order add", text="free: think"))
    assert len(host.refusals(403)) == refused
    assert_only_in("Discord", left, not_in=await host.resolve())
    await until(lambda: "Aurelia · Turn 1," in ana.read("aurelia"))
    assert moderator.read(DESK).count("Manage Channels") == 1

    host.guild.let_bot(NEEDED)
    await until(lambda: "conference-1" not in host.names() or not ben.permissions("conference-1").view_channel)


async def test_a_role_above_the_bots_gets_its_cure_and_holds_up_no_other(host):
    await host.lobby()
    role_id = host.guild.role_named("Tides: Aurelia")
    teammate = host.person("Cy")
    host.guild.edit_role(role_id, position=9)
    seated = await host.moderator.slash(DESK, "game assign", player=teammate.id, faction="Aurelia")
    assert "Drag my role above @Tides: Aurelia" in seated
    assert (await host.seat("Ben", "Corvane")).permissions("corvane").view_channel
    host.guild.edit_role(host.guild.own_role_id, position=10)
    await host.moderator.slash(DESK, "game repair")
    assert teammate.permissions("aurelia").view_channel


async def test_a_server_that_requires_2fa_gets_its_cure(host):
    host.guild.requires_two_factor = True
    await host.start()
    created = await host.create()
    assert "code 60003" in created
    assert "must turn on 2FA" in created
    host.guild.requires_two_factor = False
    await host.moderator.slash("general", "game repair")
    await until(lambda: "Tides" in host.moderator.read("announcements"))


async def test_threads_obey_their_channel_with_the_old_invite_link_too(host):
    host.guild.let_bot(ESSENTIAL)
    ana = await host.lobby()
    with pytest.raises(NotOffered):
        ana.start_thread("announcements", "Gossip")
    thread = host.moderator.start_thread("announcements", "Notes")
    host.moderator.say(thread, "More to come.")
    with pytest.raises(NotOffered):
        ana.say(thread, "First!")
    assert "Tides" in await ana.slash(ana.start_thread("aurelia", "Plans"), "turn status")
    assert ASKS_FOR_PERMISSIONS not in host.moderator.read(DESK)
    host.guild.edit_role(host.guild.id, permissions="0")
    await host.moderator.slash(DESK, "game repair")
    await until(lambda: ASKS_FOR_PERMISSIONS in host.moderator.read(DESK))


async def test_channels_made_before_threads_were_closed_are_closed_at_the_next_start(host):
    ana = await host.lobby()
    host.bots[0].process.kill()
    await host.bots[0].exit_code()
    for channel in host.guild.channels.values():
        for overwrite in channel["permission_overwrites"]:
            overwrite |= {side: str(int(overwrite[side]) & ESSENTIAL.value) for side in ("allow", "deny")}
    assert ana.permissions("announcements").create_public_threads
    await host.start()
    await until(lambda: not ana.permissions("announcements").create_public_threads)


async def test_a_colony_with_no_radio_cannot_talk_in_a_thread(host):
    await host.start()
    await host.moderator.slash("general", "game create", ruleset="new-edo", name="Edo", factions=2, scenario=hall())
    ana = host.person("Ana")
    await ana.slash("general", "game join", faction="Brill")
    await host.moderator.slash(DESK, "game settings", review="never")
    await host.begin()
    thread = host.moderator.start_thread("talk", "Weather")
    ana.say(thread, "Fine here.")
    assert "Order noted" in await ana.slash("brill", "order add", text="shut Command Centre 1")
    await host.resolve()
    await until(lambda: not ana.permissions("talk").send_messages)
    assert ana.permissions("talk").view_channel
    assert not ana.permissions(thread).send_messages
    assert not ana.permissions("talk").create_private_threads


async def test_a_strict_server_with_the_old_link_is_told_what_to_add_and_adding_it_is_enough(host):
    host.guild.edit_role(host.guild.id, permissions="0")
    host.guild.let_bot(ESSENTIAL)
    ana = await host.lobby()
    await until(lambda: "Use Application Commands" in host.moderator.read(DESK))
    assert "Use Application Commands" in await host.moderator.slash("general", "game repair")
    assert "Aurelia" in await ana.press("Status", "aurelia")
    with pytest.raises(NotOffered):
        await ana.slash("aurelia", "status")

    host.guild.let_bot(NEEDED)
    await until(lambda: ana.permissions("aurelia").use_application_commands)
    assert "Aurelia" in await ana.slash("aurelia", "status")
    assert host.refusals(403) == []


async def test_a_join_keeps_what_the_server_has_set_on_an_open_channel(host):
    await host.lobby()
    talk = host.guild.channels[host.guild.channel_named("talk")]
    heckler = host.person("Heckler")
    # The bot does not hold Add Reactions, so it could not have set this itself.
    denied = Permissions(send_messages=True, add_reactions=True)
    muted = {"id": heckler.id, "type": 1, "allow": "0", "deny": str(denied.value)}
    host.guild.edit_channel(talk["id"], name="tavern", permission_overwrites=[*talk["permission_overwrites"], muted])
    await host.seat("Ben", "Corvane")
    assert not heckler.permissions("tavern").send_messages
    assert host.guild.role_named("Tides: Corvane") in {one["id"] for one in talk["permission_overwrites"]}
    assert host.refusals(403) == []


async def test_no_hint_is_tried_where_the_bot_cannot_answer(host):
    ana = await host.lobby()
    silenced = {"id": BOT_ID, "type": 1, "allow": "0", "deny": str(Permissions(send_messages=True).value)}
    host.guild.edit_channel(host.guild.channel_named("general"), permission_overwrites=[silenced])
    for channel in ("general", "aurelia"):
        ana.say(channel, f"<@&{host.guild.own_role_id}> Hello?")
    await until(lambda: "my role" in ana.read("aurelia"))
    assert host.refusals(403) == []


async def test_permissions_that_come_with_another_role_are_put_to_use_too(host):
    host.guild.edit_role(host.guild.id, permissions="0")
    host.guild.let_bot(ESSENTIAL)
    ana = await host.lobby()
    host.guild.set_roles(BOT_ID, [host.guild.own_role_id, host.guild.add_role("Bots", NEEDED.value)["id"]])
    await until(lambda: ana.permissions("aurelia").use_application_commands)


@pytest.mark.parametrize("how", ["a message", "a command"])
async def test_a_player_who_left_the_server_gets_their_channel_back(host, how):
    ana = await host.lobby()
    ana.leave_server()
    ana.join_server()
    assert not ana.permissions("aurelia").view_channel
    if how == "a message":
        ana.say("general", "I am back.")
    else:
        await ana.slash("general", "turn status")
    await until(lambda: ana.permissions("aurelia").view_channel)


async def test_a_server_that_is_unavailable_at_the_start_is_waited_for(host):
    ana = await host.lobby()
    host.fail("POST /guilds/{guild}/roles", Error.SERVICE_UNAVAILABLE)
    ben = host.person("Ben")
    assert "try again by myself" in await ben.slash("general", "game join", faction="Corvane")
    host.fail("POST /channels/{channel}/messages", Error.SERVICE_UNAVAILABLE)
    await ana.slash("aurelia", "pm", message="Is anyone there?")
    await until(lambda: len(host.refusals(503)) == 2)

    host.guild.set_available(False)
    await host.restart(seconds_ahead=60)
    host.guild.set_available(True)
    await until(lambda: "corvane" in host.names() and ben.permissions("corvane").view_channel)
    await until(lambda: "Is anyone there?" in host.moderator.read(DESK))
    assert len(host.refusals(503)) == 2
    assert len(host.names()) == len(set(host.names()))


async def test_a_refused_pin_is_not_repeated_with_each_order_and_is_tried_after_a_restart(host):
    await host.start()
    await host.create()
    pin = "PUT /channels/{channel}/messages/pins/{message}"
    host.fail(pin, Error.MISSING_PERMISSIONS, times=99)
    ana = host.person("Ana")
    await ana.slash("general", "game join", faction="Aurelia")
    await host.begin()
    await ana.slash("aurelia", "order add", text="free: plan A")
    await until(lambda: "plan A" in ana.read("aurelia") and host.refusals(403))
    refused = len(host.refusals(403))
    for plan in ("plan B", "plan C"):
        await ana.slash("aurelia", "order add", text=f"free: {plan}")
        await until(lambda plan=plan: plan in ana.read("aurelia"))
    assert len(host.refusals(403)) <= refused + 1

    host.fail(pin, Error.MISSING_PERMISSIONS, times=0)
    await host.restart()
    await until(lambda: "plan C" in text_of(host.panel("aurelia")))
