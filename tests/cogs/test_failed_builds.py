"""A command that was committed gets its receipt, whatever Discord does to the building that follows."""

import discord

from bot.delivery.permissions import NEEDED
from bot.messages import Action
from tests.shown import actions, assert_only_in, success


async def test_one_newcomers_failed_role_spoils_nobody_elses_command(server):
    ana, _ = await server.play(factions=3)
    server.env.inject_error("PUT", "/guilds/*/members/*/roles/*", status=403, code=50013, times=2)
    newcomer = server.person("Newcomer")
    joined = await newcomer("game join")
    for _ in range(3):
        assert_only_in("code 50013", joined, not_in=await ana.order("tax 1.5%"))
    await server.wait(minutes=15)
    assert server.moderator.inbox.count("code 50013") == 1
    assert newcomer.home.name == "general"
    await server.wait(minutes=15)
    assert newcomer.home.name != "general"


async def test_a_permission_lost_in_mid_game_is_told_to_the_desk_and_turns_no_newcomer_away(server):
    await server.play(factions=3)
    backend = server.env.backend
    guild_id = server.offline.guild.id
    own = next(role for role in backend.get_guild(guild_id).roles.values() if role.managed)
    backend.edit_role(guild_id, own.id, {"permissions": (NEEDED & ~discord.Permissions(manage_roles=True)).value})
    await server.env.settle()
    newcomer = server.person("Newcomer")
    joined = await newcomer("game join")
    assert server.game.faction_of(newcomer) == "meridia"
    assert "Meridia" in success(joined)
    assert "commands work" in joined
    assert server.moderator.inbox.count("Manage Roles") == 1
    await newcomer.order("tax 1.5%")

    backend.edit_role(guild_id, own.id, {"permissions": NEEDED.value})
    await server.wait()
    assert newcomer.home.name == "meridia"
    assert Action.TAKE_ADVICE in actions(newcomer.home)
