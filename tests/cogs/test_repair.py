"""A server's accidents: what the desk is told, what waits, and what `/game repair` puts right."""

import re

import discord
import pytest
from simcord.backend.models import Overwrite
from sqlalchemy import event

from bot.delivery.permissions import NEEDED
from bot.store.tables import DiscordPlace
from tests.shown import NewMessages, assert_only_in

VIEW = discord.Permissions(view_channel=True).value
SEND = discord.Permissions(send_messages=True).value
ROLE = 0
MEMBER = 1
NOTHING_TO_REPAIR = "as it should be"


async def delete_channel(server, name):
    server.env.backend.delete_channel(server.offline.guild.channels[name].id)
    await server.env.settle()


async def delete_role(server, name):
    server.env.backend.delete_role(server.offline.guild.id, server.offline.guild.roles[name].id)
    await server.env.settle()


async def overwrite(server, channel, target, kind, allow=0, deny=0):
    server.env.backend.set_overwrite(channel.id, Overwrite(target_id=target, type=kind, allow=allow, deny=deny))
    await server.env.settle()


def names(server):
    backend = server.env.backend
    guild = backend.get_guild(server.offline.guild.id)
    things = [*map(backend.get_channel, guild.channel_ids), *guild.roles.values()]
    return sorted(thing.name for thing in things)


async def test_a_sound_game_needs_no_repair(server):
    ana, _ = await server.play()
    await ana("diplomacy conference", factions="Corvane")
    assert NOTHING_TO_REPAIR in await server.moderator("game repair")


async def test_reports_wait_for_a_deleted_channel_and_the_desk_is_told_once(server):
    ana, ben = await server.play()
    await ana.order("tax 1.5%")
    await delete_channel(server, "aurelia")
    await server.resolve()
    await server.wait(hours=1)
    await server.restart()
    await server.resolve()
    assert len(re.findall("#aurelia.*deleted", server.moderator.inbox)) == 1
    assert server.game.stuck_channels == ["channel:aurelia"]
    seen_by_ben = ben.sees

    assert "**Rebuilt:** #aurelia" in await server.moderator("game repair")
    assert ana.home.name == "aurelia"
    assert not ben.can_read(ana.home)
    assert ana.inbox.index("Aurelia · Turn 1") < ana.inbox.index("Aurelia · Turn 2")
    assert_only_in("Aurelia · Turn", ana.inbox, not_in=seen_by_ben)
    assert ana.inbox.count("Tax at 1.5% raised") == 2
    assert ana.home.pinned_messages()


async def test_everything_can_be_deleted_and_rebuilt(server):
    ana, ben = await server.play()
    await ana("diplomacy conference", factions="Corvane")
    before = names(server)
    for name in [name for name in server.offline.guild.channels if name != "general"]:
        await delete_channel(server, name)
    for name in [name for name in server.offline.guild.roles if name.startswith("Tides")]:
        await delete_role(server, name)

    await server.moderator("game repair")
    assert names(server) == before
    assert [one.home.name for one in (server.moderator, ana, ben)] == ["moderators-desk", "aurelia", "corvane"]
    assert not ben.can_read(ana.home)
    assert NOTHING_TO_REPAIR in await server.moderator("game repair")


async def test_a_deleted_role_is_reported_and_given_back(server):
    ana, _ = await server.play()
    home = ana.home
    desk = NewMessages(server.moderator.home)
    await delete_role(server, "Tides: Aurelia")
    assert "Tides: Aurelia" in desk
    assert not ana.can_read(home)
    await server.moderator("game repair")
    assert ana.can_read(home)
    assert server.game.exposed_channels == []
    assert len(desk) == 1


async def test_a_role_given_to_a_rival_by_hand_is_taken_back(server):
    ana, ben = await server.play()
    server.env.backend.add_member_role(server.offline.guild.id, ben.id, server.offline.guild.roles["Tides: Aurelia"].id)
    assert ben.can_read(ana.home)
    assert "**Roles corrected:** Player 2" in await server.moderator("game repair")
    assert not ben.can_read(ana.home)


@pytest.mark.parametrize("opened_to", ["everyone", "a rival's role", "one member"])
async def test_private_posts_wait_while_a_channel_is_readable_to_others(server, opened_to):
    ana, ben = await server.play()
    home = ana.home
    guild = server.offline.guild
    target = {
        "everyone": (guild.id, ROLE),
        "a rival's role": (guild.roles["Tides: Corvane"].id, ROLE),
        "one member": (ben.id, MEMBER),
    }[opened_to]
    await overwrite(server, home, *target, allow=VIEW)
    assert ben.can_read(home)
    before = server.read("aurelia")
    await ana("order add", home, text="tax 1.5%")
    await server.resolve()
    await server.restart()
    assert server.read("aurelia") == before
    assert server.moderator.inbox.count("#aurelia") == 1
    assert server.game.exposed_channels == ["channel:aurelia"]

    assert "**Permissions restored:** #aurelia" in await server.moderator("game repair")
    assert not ben.can_read(home)
    assert ana.inbox.count("Tax at 1.5% raised") == 1


async def test_closing_the_channel_by_hand_releases_its_posts(server):
    ana, ben = await server.play()
    await overwrite(server, ana.home, ben.id, MEMBER, allow=VIEW)
    await server.resolve()
    server.env.backend.delete_overwrite(ana.home.id, ben.id)
    await server.env.settle()
    assert "Aurelia · Turn 1" in ana.inbox
    assert "#aurelia is private" in server.moderator.inbox
    assert server.game.exposed_channels == []


async def test_trouble_at_the_desk_itself_is_announced_and_keeps_its_secrets(server):
    ana, ben = await server.play()
    await overwrite(server, server.moderator.home, server.offline.guild.id, ROLE, allow=VIEW)
    await ana("pm", message="I mean to betray Corvane")
    assert "#moderators-desk" in server.read("announcements")
    assert server.game.exposed_channels == ["desk"]
    assert "betray" not in ben.sees
    await server.moderator("game repair")
    assert "betray" in server.moderator.inbox


@pytest.mark.parametrize(("denied", "remedy"), [(SEND, "Permissions restored"), (VIEW, "I was shut out")])
async def test_a_channel_that_refuses_the_bot_is_mended_or_replaced(server, denied, remedy):
    ana, _ = await server.play()
    await overwrite(server, ana.home, server.bot.user.id, MEMBER, allow=VIEW & ~denied, deny=denied)
    await server.resolve()
    assert re.search("#aurelia.*permission", server.moderator.inbox)
    assert remedy in await server.moderator("game repair")
    assert "Aurelia · Turn 1" in server.read("aurelia")


async def test_a_passing_failure_is_not_reported_but_a_lasting_one_is(server):
    ana, _ = await server.play()
    server.env.inject_error("POST", f"/channels/{ana.home.id}/messages", status=409, times=4)
    await server.resolve()
    at_first = server.moderator.inbox
    assert server.game.stuck_channels == []
    for _ in range(4):
        await server.wait(minutes=30)
    assert_only_in("#aurelia", server.moderator.inbox, not_in=at_first)
    assert server.moderator.inbox.count("keeps failing") == 1
    assert "Aurelia · Turn 1" in ana.inbox


async def test_repair_names_a_permission_that_the_bot_lacks(server):
    await server.play()
    backend = server.env.backend
    guild_id = server.offline.guild.id
    own = next(role for role in backend.get_guild(guild_id).roles.values() if role.managed)
    backend.edit_role(guild_id, own.id, {"permissions": NEEDED.value & ~discord.Permissions(manage_roles=True).value})
    await server.env.settle()
    assert "Manage Roles" in await server.moderator("game repair")


async def test_the_sweep_finishes_what_discord_interrupted(server):
    ana, _ = await server.play()
    home = ana.home
    server.env.inject_error("DELETE", "/guilds/*/members/*/roles/*", status=409)
    assert "Discord" in await ana.confirmed("game leave")
    assert ana.can_read(home)
    await server.wait(minutes=15)
    assert not ana.can_read(home)


@pytest.mark.parametrize("key", ["moderators", "category:1", "desk"])
async def test_a_place_that_was_made_but_not_recorded_is_adopted(server, caplog, key):
    server.offline.guild.create_role("Tides: moderator")
    strangers = names(server)

    def crash(mapper, connection, place):
        if place.key == key:
            raise OSError("crash")

    event.listen(DiscordPlace, "before_insert", crash)
    try:
        await server.create()
    finally:
        event.remove(DiscordPlace, "before_insert", crash)
    assert "crash" in caplog.text
    caplog.clear()

    await server.restart()
    assert names(server) == sorted(
        [*strangers, "Tides", "Tides: moderator", "announcements", "talk", "moderators-desk"]
    )
    assert server.moderator.home.name == "moderators-desk"
    assert server.moderator.home.history()
