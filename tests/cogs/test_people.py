import discord
import pytest

from rules.registry import RULE_SETS
from tests.server import Person


def manager(server, name="Owner"):
    role = server.offline.guild.create_role(name, permissions=discord.Permissions(manage_guild=True))
    return Person(server, server.offline.guild.add_member(server.env.create_user(name), roles=[role]))


@pytest.mark.parametrize("ruleset", RULE_SETS)
async def test_a_replacement_gets_the_seat_its_history_and_a_briefing(server, ruleset):
    ana, ben = await server.play(ruleset)
    await server.moderator("game settings", early=False)
    await server.resolve()
    await ben("ready")
    home = ben.home
    cy = server.person("Cy")
    history = ben.inbox
    await server.moderator.confirmed("game replace", player="player 2", newcomer=cy)

    assert not ben.can_read(home)
    assert "You have no seat" in await ben("status")
    assert cy.home.id == home.id
    assert "You join in Turn" in cy.inbox.removeprefix(history)
    assert cy.inbox.count("Welcome to Tides") == 2
    assert "Ready:" not in await ana("turn status")
    assert "in place of Player 2" in server.read("talk")


async def test_orders_pass_to_the_replacement_of_a_player_who_has_left_the_server(server):
    _, ben = await server.play()
    await ben.order("tax 2%")
    server.offline.guild.remove_member(ben.actor)
    cy = server.person("Cy")
    assert await server.moderator.suggestions("game replace", "player", "corv") == ["Player 2 ⟨Corvane⟩"]
    await server.moderator.confirmed("game replace", player=f"<@{ben.id}>", newcomer=cy)
    assert "1 order already given" in cy.inbox
    assert "tax 2%" in await cy("order list")


async def test_unseating_the_last_unready_player_lets_the_turn_resolve(server):
    ana, ben = await server.play()
    await ana("ready")
    await server.moderator.confirmed("game unseat", player="Player 2")
    assert not ben.can_read(server.channel("corvane"))
    assert "Turn 2" in await ana("turn status")


async def test_a_player_cannot_hop_to_a_rivals_seat_without_a_moderator(server):
    _, ben = await server.play(factions=3)
    await ben.confirmed("game leave")
    assert "You have seen the secrets of Corvane" in await ben("game join", faction="Meridia")
    assert "You now play Corvane" in await ben("game join")

    await server.moderator("game assign", faction="Meridia", player=ben)
    assert not ben.can_read(server.channel("corvane"))
    await ben.confirmed("game leave")
    assert "You have seen the secrets of Meridia" in await ben("game join", faction="Corvane")


async def test_before_the_start_seats_can_be_changed_freely(server):
    await server.create(factions=3)
    ana = server.person("Ana")
    await ana("game join")
    await ana.confirmed("game leave")
    assert "You now play Meridia" in await ana("game join", faction="Meridia")


async def test_a_player_who_left_the_server_and_came_back_gets_their_channel_again(server):
    ana, _ = await server.play()
    server.offline.guild.remove_member(ana.actor)
    ana = Person(server, server.offline.guild.add_member(ana.actor.user))
    assert not ana.can_read(server.channel("aurelia"))
    assert "You already play Aurelia" in await ana("game join")
    assert ana.can_read(server.channel("aurelia"))


async def test_a_spectator_reads_the_public_channels_and_nothing_else(server):
    ana, _ = await server.play()
    await ana("diplomacy conference", factions="Corvane")
    await server.resolve()
    spectator = server.person("Sam")
    readable = [channel.name for channel in server.offline.text_channels() if spectator.can_read(channel)]
    assert readable == ["general", "announcements", "talk"]
    assert "Turn 2" in await spectator("turn status")
    assert "You have no seat" in await spectator("status")


async def test_several_moderators_share_the_desk_and_one_must_remain(server):
    ana, _ = await server.play()
    mo = server.person("Mo")
    assert "is the only moderator" in await server.moderator("game demote", moderator="Moderator")
    await server.moderator("game promote", person=mo)
    assert mo.home.name == "moderators-desk"
    assert mo.can_read(ana.home)
    assert "already a moderator" in await mo("game promote", person=mo)

    await mo.confirmed("game demote", moderator="Moderator")
    assert not server.moderator.can_read(mo.home)
    assert "Only a moderator" in await server.resolve()
    assert "/game demote" in await mo("mod audit")


async def test_a_moderator_who_hands_over_cannot_then_help_themselves_to_a_seat(server):
    await server.play(factions=3)
    mo = server.person("Mo")
    await server.moderator.confirmed("game handover", person=mo)
    assert "Mo is now a moderator" in server.read("announcements")
    assert "is resolving" in await mo.insisting("turn resolve")
    assert "You have seen the secrets of" in await server.moderator("game join")


async def test_manage_server_rescues_a_game_whose_moderator_has_gone(server):
    await server.play()
    server.offline.guild.remove_member(server.moderator.actor)
    owner = manager(server)
    assert "Only a moderator" in await owner("turn resolve")
    await owner("game promote", person=owner)
    await owner.confirmed("game demote", moderator="Moderator")
    assert "is resolving" in await owner.insisting("turn resolve")
    assert "/game promote" in await owner("mod audit")


async def test_anyone_who_both_moderates_and_plays_is_announced(server):
    ana, _ = await server.play(factions=3)
    await server.moderator("game join")
    assert "now plays Meridia. They are also a moderator" in server.read("announcements")
    await server.moderator.confirmed("game promote", person=ana)
    assert "who can see every secret, and also plays Aurelia" in server.read("announcements")


async def test_nothing_public_names_a_hidden_faction(server):
    ana, ben = await server.play("star-powers", factions=3)
    state = await server.state()
    names = [state.name_of(faction) for faction in state.seats]
    assert names[1] in ben.inbox
    assert "**takeover:** 5" in await ana("game settings")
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
    assert "The computer now plays Seat 2" in seen[0]
    assert "A delivery is stuck" in seen[0]
    assert not [name for name in names if name.lower() in " ".join(seen).lower()]
