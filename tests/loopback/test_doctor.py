"""`turnkeeper doctor --server`."""

import pytest
from discord import Permissions

from bot.delivery.permissions import ESSENTIAL, NEEDED
from scripts.loopback.buckets import CREATE_ROLE
from scripts.loopback.errors import Error
from scripts.loopback.payloads import BOT_ID

TRIED = ("commands", "roles", "role order", "channels", "picture", "pin", "edit", "history", "clean-up")


async def test_it_passes_beside_a_running_game_and_leaves_nothing_behind(host):
    host.guild.edit_role(host.guild.id, permissions="0")
    await host.lobby()
    before = host.names()
    code, lines = await host.doctor()
    assert code == 0, lines
    assert all(lines[subject].startswith("ok") for subject in TRIED), lines
    assert host.names() == before


async def test_plain_doctor_calls_nobody(host):
    asked = []
    host.discord.on_request = asked.append
    assert (await host.doctor("--thorough"))[0] == 0
    assert asked == []


@pytest.mark.parametrize(
    ("permission", "subject", "named"),
    [
        ("manage_roles", "roles", "Manage Roles"),
        ("manage_channels", "channels", "Manage Channels"),
        ("pin_messages", "channels", "Pin Messages"),
    ],
)
async def test_it_names_a_missing_permission(host, permission, subject, named):
    host.guild.let_bot(NEEDED & ~Permissions(**{permission: True}))
    before = host.names()
    code, lines = await host.doctor()
    assert code == 1
    assert "Missing Permissions, code 50013" in lines[subject]
    assert named in lines[subject]
    assert host.names() == before


async def test_it_warns_of_the_old_link_in_a_strict_server(host):
    host.guild.edit_role(host.guild.id, permissions="0")
    host.guild.let_bot(ESSENTIAL)
    code, lines = await host.doctor()
    assert code == 0
    assert "Use Application Commands" in lines["permissions"]


async def test_it_names_a_games_role_that_is_above_the_bots(host):
    await host.lobby()
    host.guild.edit_role(host.guild.role_named("Tides: Aurelia"), position=9)
    code, lines = await host.doctor()
    assert code == 1
    assert "code 50013). Drag my role above @Tides: Aurelia" in lines["role order"]


async def test_a_bot_below_even_new_roles_says_so_and_names_what_it_left(host):
    host.guild.edit_role(host.guild.id, permissions=str(NEEDED.value))
    host.guild.set_roles(BOT_ID, [])
    code, lines = await host.doctor()
    assert code == 1
    assert "Drag my role above" in lines["roles"]
    assert "remove @turnkeeper-check" in lines["clean-up"]


async def test_it_names_2fa(host):
    host.guild.requires_two_factor = True
    code, lines = await host.doctor()
    assert code == 1
    assert all("code 60003" in lines[subject] and "turn on 2FA" in lines[subject] for subject in ("roles", "channels"))


async def test_one_failure_does_not_stop_the_other_checks(host):
    host.fail("PUT /channels/{channel}/messages/pins/{message}", Error.MISSING_PERMISSIONS)
    code, lines = await host.doctor()
    assert (code, lines["pin"].split()[0], lines["history"].split()[0]) == (1, "FAILED", "ok")


async def test_a_server_that_it_is_not_in_gets_the_invite_link(host):
    code, lines = await host.doctor("--server 5")
    assert code == 1
    assert "oauth2/authorize" in lines["server"]


async def test_a_rejected_token_is_named(host):
    code, lines = await host.doctor(DISCORD_TOKEN="MTIzNDU2Nzg5MA.stale.token")
    assert code == 1
    assert "rejected DISCORD_TOKEN" in lines["server"]


async def test_it_explains_the_limit_on_new_roles_in_a_server_given_by_a_link(host):
    host.discord.buckets.leave(0, CREATE_ROLE, host.guild.id, seconds=25 * 3600)
    code, lines = await host.doctor(f"--server https://discord.com/channels/{host.guild.id}/5")
    assert code == 1
    assert "25 hours" in lines["roles"]
    assert "limits how many roles" in lines["roles"]


async def test_a_servers_name_is_answered_with_where_to_find_its_id(host):
    code, lines = await host.doctor("--server Tavern")
    assert code == 2
    assert "Developer" in " ".join(lines.values())
