import re

import discord
import pytest

from bot.delivery.permissions import NEEDED
from tests.shown import channel_names, question, refusal, success


async def test_a_faction_channel_is_read_by_its_players_and_the_moderators_alone(server):
    aurelia, corvane = await server.play(factions=3)
    people = {"aurelia": aurelia, "corvane": corvane, "moderator": server.moderator, "guest": server.person("Guest")}
    readers = {
        name: {who for who, person in people.items() if person.can_read(server.channel(name))}
        for name in channel_names(server)[1:]
    }
    assert readers == {
        "announcements": set(people),
        "talk": set(people),
        "moderators-desk": {"moderator"},
        "aurelia": {"aurelia", "moderator"},
        "corvane": {"corvane", "moderator"},
    }
    with pytest.raises(Exception, match=r"(?i)permission|cannot"):
        await aurelia.actor.send(server.channel("announcements"), "I win")


async def test_creating_takes_manage_server(server):
    reply = await server.person("Guest")("game create", ruleset="nova-terra", name="Mine")
    assert "Manage Server" in refusal(reply)
    assert channel_names(server) == ["general"]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"ruleset": "nova-tera"}, "Nova Terra"),
        ({"name": "???"}, "letter"),
        ({"scenario": ("s.toml", b"version = ")}, "TOML"),
        ({"scenario": ("s.toml", b'version = 2\nruleset = "nova-terra"')}, "newer"),
        (
            {"scenario": ("s.toml", b'version = 1\nruleset = "nova-terra"\ntitle = "T"\nhouse.trade_rat = 3')},
            "trade_rat",
        ),
    ],
)
async def test_a_game_that_cannot_be_made_says_why_and_makes_nothing(server, options, cause):
    assert cause in refusal(await server.create(**options))
    assert channel_names(server) == ["general"]
    assert server.game.all_names == []
    assert "/game create" in refusal(await server.moderator("turn status"))


async def test_a_scenario_saved_on_windows_sets_the_house_rules(server):
    scenario = 'version = 1\r\nruleset = "nova-terra"\r\ntitle = "Étale"\r\n[house]\r\ntrade_rate = 3.5\r\n'
    await server.create("Nova Terra", scenario=("s.toml", scenario.encode("cp1252")))
    assert "Étale" in server.read("announcements")
    assert "3.5%" in await server.moderator("rules", topic="trade-agreement")


async def test_missing_permissions_are_named_before_anything_is_made(server):
    backend = server.env.backend
    guild = server.offline.guild
    role = next(role for role in backend.get_guild(guild.id).roles.values() if role.managed)
    lacking = discord.Permissions(manage_roles=True, pin_messages=True)
    backend.edit_role(guild.id, role.id, {"permissions": NEEDED.value & ~lacking.value})
    assert "Manage Roles and Pin Messages" in refusal(await server.create())
    assert channel_names(server) == ["general"]


async def test_a_full_server_is_told_what_it_lacks(server):
    for number in range(497):
        server.offline.guild.create_text_channel(f"filler-{number}")
    assert re.findall(r"\d+", refusal(await server.create())) == ["4", "2"]


async def test_a_half_finished_set_up_is_finished_by_running_it_again(server):
    server.env.inject_error("PUT", "/guilds/*/members/*/roles/*", status=403, code=50013)
    assert "code 50013" in await server.create()
    assert "Tides" in success(await server.create())
    assert channel_names(server) == ["general", "announcements", "talk", "moderators-desk"]
    assert server.moderator.home.name == "moderators-desk"
    assert server.read("announcements").count("/game join") == 1
    assert "Tides" in refusal(await server.create())


async def test_the_last_of_sixty_seats_goes_in_a_second_category(server):
    await server.create(factions=60)
    last = server.person("Last")
    free = (await server.moderator("turn status")).text
    await last("game join", faction=free.rpartition(" and ")[2])
    backend = server.env.backend
    assert backend.get_channel(backend.get_channel(last.home.id).parent_id).name == "Tides (2)"


async def test_a_taken_seat_cannot_be_walked_into(server):
    await server.play(factions=3)
    stranger = server.person("Stranger")
    assert "Aurelia" in refusal(await stranger("game join", faction="Aurelia"))
    assert not stranger.can_read(server.channel("aurelia"))
    await stranger("game join")
    assert server.game.faction_of(stranger) == "meridia"
    assert "taken" in refusal(await server.person("Late")("game join"))


async def test_leaving_asks_once_and_hands_the_seat_to_the_computer(server):
    aurelia, corvane = await server.play()
    channel = aurelia.home
    await aurelia.press("Cancel", await aurelia("game leave"))
    assert aurelia.can_read(channel)
    await corvane("ready")
    await aurelia.confirmed("game leave")
    assert not aurelia.can_read(channel)
    assert "Played by the computer:** Aurelia" in await corvane("turn status")
    assert server.game.turn == 2


async def test_a_command_finds_its_game_from_the_channel_or_asks(server):
    player, _ = await server.play()
    first = player.home
    await server.create(name="Reefs", factions=2)
    await player("game join", server.channel("talk"))
    assert "Tides · Turn 1" in await player("turn status", first)
    assert "Reefs" in await player("turn status", server.channel("talk"))
    asked = await player("turn status", server.lobby)
    assert question(asked)
    assert "Tides · Turn 1" in await player.press("Tides", asked)


async def test_an_ended_game_takes_no_orders_and_never_resolves(server):
    aurelia, _ = await server.play()
    await server.moderator.confirmed("game end")
    await server.wait(days=3)
    assert server.game.has_ended
    assert re.search("Tides.*over", server.read("announcements"))
    assert server.game.turn == 1
    assert "ended" in refusal(await aurelia("order add", text="tax 1%"))


async def test_an_invitation_is_taken_up_with_its_button(server):
    await server.create(factions=2)
    ann = server.person("Ann")
    ben = server.person("Ben")
    await server.restart()
    await ann.press("Join", server.channel("announcements"))
    assert server.game.faction_of(ann) == "aurelia"
    assert "Aurelia" in await ann.press("Join", server.channel("announcements"))
    assert server.game.faction_of(ann) == "aurelia"
    await ann.confirmed("game leave")
    await ben.press("Join", server.channel("talk"))
    assert server.game.faction_of(ben) == "aurelia"


async def test_the_first_messages_say_outside_their_embeds_why_they_may_look_empty(server):
    ann, _ = await server.play()
    for messages in (server.channel("announcements").history(), ann.home.history(), (await ann("help")).messages):
        assert sum("link previews" in message.content for message in messages) == 1
