import re

import discord
import pytest

from rules.registry import RULE_SETS
from tests.server import Person
from tests.shown import NewMessages, refusal, success


def manager(server, name="Owner"):
    role = server.offline.guild.create_role(name, permissions=discord.Permissions(manage_guild=True))
    return Person(server, server.offline.guild.add_member(server.env.create_user(name), roles=[role]))


@pytest.mark.parametrize("ruleset", RULE_SETS)
async def test_a_replacement_gets_the_seat_its_history_and_a_briefing(server, ruleset):
    _, ben = await server.play(ruleset)
    await server.moderator("game settings", early=False)
    await server.resolve()
    await ben("ready")
    assert server.game.ready == {server.game.faction_of(ben)}
    home = ben.home
    cy = server.person("Cy")
    briefing = NewMessages(home)
    await server.moderator.confirmed("game replace", player="player 2", newcomer=cy)

    assert not ben.can_read(home)
    assert "/game join" in refusal(await ben("status"))
    assert cy.home.id == home.id
    assert "/report" in briefing
    assert "Welcome to Tides" in briefing
    assert server.game.ready == set()
    assert re.search("Cy .*Player 2", server.read("talk"))


async def test_orders_pass_to_the_replacement_of_a_player_who_has_left_the_server(server):
    _, ben = await server.play()
    await ben.order("tax 2%")
    server.offline.guild.remove_member(ben.actor)
    cy = server.person("Cy")
    assert await server.moderator.suggestions("game replace", "player", "corv") == ["Player 2 ⟨Corvane⟩"]
    await server.moderator.confirmed("game replace", player=f"<@{ben.id}>", newcomer=cy)
    assert "1 order" in cy.inbox
    assert "tax 2%" in await cy("order list")


async def test_unseating_the_last_unready_player_lets_the_turn_resolve(server):
    ana, ben = await server.play()
    await ana("ready")
    await server.moderator.confirmed("game unseat", player="Player 2")
    assert not ben.can_read(server.channel("corvane"))
    assert server.game.turn == 2


async def test_a_player_cannot_hop_to_a_rivals_seat_without_a_moderator(server):
    _, ben = await server.play(factions=3)
    await ben.confirmed("game leave")
    assert "secrets of Corvane" in refusal(await ben("game join", faction="Meridia"))
    await ben("game join")
    assert server.game.faction_of(ben) == "corvane"

    await server.moderator("game assign", faction="Meridia", player=ben)
    assert not ben.can_read(server.channel("corvane"))
    await ben.confirmed("game leave")
    assert "secrets of Meridia" in refusal(await ben("game join", faction="Corvane"))


async def test_before_the_start_seats_can_be_changed_freely(server):
    await server.create(factions=3)
    ana = server.person("Ana")
    await ana("game join")
    await ana.confirmed("game leave")
    await ana("game join", faction="Meridia")
    assert server.game.faction_of(ana) == "meridia"


async def test_a_player_who_left_the_server_and_came_back_gets_their_channel_again(server):
    ana, _ = await server.play()
    server.offline.guild.remove_member(ana.actor)
    ana = Person(server, server.offline.guild.add_member(ana.actor.user))
    assert not ana.can_read(server.channel("aurelia"))
    assert "Aurelia" in success(await ana("game join"))
    assert ana.can_read(server.channel("aurelia"))


async def test_a_spectator_reads_the_public_channels_and_nothing_else(server):
    ana, _ = await server.play()
    await ana("diplomacy conference", factions="Corvane")
    await server.resolve()
    spectator = server.person("Sam")
    readable = [channel.name for channel in server.offline.text_channels() if spectator.can_read(channel)]
    assert readable == ["general", "announcements", "talk"]
    assert "Turn 2" in await spectator("turn status")
    assert "/game join" in refusal(await spectator("status"))


async def test_several_moderators_share_the_desk_and_one_must_remain(server):
    ana, _ = await server.play()
    mo = server.person("Mo")
    assert "only moderator" in refusal(await server.moderator("game demote", moderator="Moderator"))
    await server.moderator("game promote", person=mo)
    assert mo.home.name == "moderators-desk"
    assert mo.can_read(ana.home)
    assert "already" in refusal(await mo("game promote", person=mo))

    await mo.confirmed("game demote", moderator="Moderator")
    assert not server.moderator.can_read(mo.home)
    assert "moderator" in refusal(await server.resolve())
    assert server.game.moderators == {mo.id}
    assert "/game demote" in await mo("mod audit")


async def test_a_moderator_who_hands_over_cannot_then_help_themselves_to_a_seat(server):
    await server.play(factions=3)
    mo = server.person("Mo")
    announcements = NewMessages(server.channel("announcements"))
    await server.moderator.confirmed("game handover", person=mo)
    assert "Mo " in announcements
    assert server.game.moderators == {mo.id}
    await mo.insisting("turn resolve")
    assert server.game.turn == 2
    assert "secrets" in refusal(await server.moderator("game join"))


async def test_manage_server_rescues_a_game_whose_moderator_has_gone(server):
    await server.play()
    server.offline.guild.remove_member(server.moderator.actor)
    owner = manager(server)
    assert "moderator" in refusal(await owner("turn resolve"))
    await owner("game promote", person=owner)
    await owner.confirmed("game demote", moderator="Moderator")
    await owner.insisting("turn resolve")
    assert server.game.turn == 2
    assert "/game promote" in await owner("mod audit")


async def test_anyone_who_both_moderates_and_plays_is_announced(server):
    ana, _ = await server.play(factions=3)
    announcements = NewMessages(server.channel("announcements"))
    await server.moderator("game join")
    assert re.search("Moderator.*Meridia.*moderator", announcements.text)
    await server.moderator.confirmed("game promote", person=ana)
    assert re.search("Player 1.*moderator.*secret.*Aurelia", announcements.text)


async def test_nothing_public_names_a_hidden_faction(server):
    ana, ben = await server.play("star-powers", factions=3)
    state = await server.state()
    names = [state.name_of(faction) for faction in state.seats]
    assert names[1] in ben.inbox
    assert server.game.settings.takeover == 5
    await server.moderator("game settings", takeover=1)
    await server.moderator("turn schedule", when="every 20m")
    await ana("ready")
    await server.wait(minutes=20)
    await server.wait(minutes=2)
    await ben.press("I am back")
    await server.moderator.confirmed("game promote", person=ana)
    await server.moderator.confirmed("game replace", player="Player 2", newcomer=server.person("Cy"))
    await server.moderator.confirmed("game unseat", player="Cy")
    server.env.backend.delete_channel(server.channel("moderators-desk").id)
    await ana("pm", server.lobby, message="Hello")

    spectator = server.person("Sam")
    seen = [spectator.sees, (await spectator("turn status")).text, *await spectator.suggestions("game join", "faction")]
    seen += [*server.offline.guild.channels, *server.offline.guild.roles]
    assert re.search("computer.*Seat 2", seen[0])
    assert server.game.stuck_channels == ["desk"]
    assert "#moderators-desk" in seen[0]
    assert not [name for name in names if name.lower() in " ".join(seen).lower()]
