import re

import pytest
from discord import app_commands

from bot.games.playing.maps import map_names
from rules.core.wording.words import slug
from tests.shown import assert_only_in, buttons, menu_options, refusal


async def test_looking_things_up(server):
    aurelia, _ = await server.play()
    assert "resolved" in refusal(await aurelia("report"))
    await aurelia.order("tax 1%", "found city Hope")
    assert "$40" in await aurelia("status")
    await server.resolve()
    await server.resolve()
    assert "Hope" in server.game.news("city-founded", (await aurelia("report", turn=1)).text)
    assert "Hope" not in await aurelia("report")
    assert re.search("latest.* 2", refusal(await aurelia("report", turn=7)))
    assert re.search(r"−\$10.*Hope", (await aurelia("ledger", turn=1)).text)
    assert "Hope" in server.game.news("city-founded", (await server.person("Guest")("news", turn=1)).text)
    assert "Ironmouth" in await aurelia("status", page="corv")
    assert (await aurelia("chart", figure="treasury")).messages[0].attachments[0].description


async def test_rules_state_todays_figures_and_mark_our_defaults(server):
    aurelia, _ = await server.play()
    assert "The Rock Doctor" in await aurelia("rules")
    topic = await aurelia("rules", topic="taxation")
    assert "2% a turn" in topic
    assert "Turnkeeper's default" in topic
    assert "Surplus" in refusal(await aurelia("rules", topic="surplas"))
    assert "Espionage" in await aurelia("rules", topic="spying")
    assert "dragons" in refusal(await aurelia("rules", topic="dragons"))


async def test_help_works_with_and_without_a_game(server):
    assert "/game create" in await server.moderator("help")
    aurelia, _ = await server.play()
    overview = await aurelia("help")
    assert "tax · transfer" in overview
    assert len(overview.text) < 2000
    assert_only_in("/mod ", await server.moderator("help"), not_in=overview)
    assert "`tax 2%`" in await aurelia.press("Orders", overview)
    assert "`watch Corvane` Counter-espionage" in await aurelia.press("Covert operations", overview)
    for typed in ("tax", "Taxes"):
        assert "`tax <rate>`" in await aurelia("help", order=typed)
    assert "Order: propose embassy" in await aurelia("help", order="formal relations")


async def test_a_moderators_help_names_every_command(server):
    await server.play()
    named = {"help"}
    group = ""
    for words in re.findall(r"`([^`]+)`", (await server.moderator("help")).text):
        if words.startswith("/"):
            group = words[1:].rpartition(" ")[0]
            named.add(words[1:])
        else:
            named.add(f"{group} {words}")
    commands = [one.qualified_name for one in server.bot.tree.walk_commands() if isinstance(one, app_commands.Command)]
    assert commands
    assert [name for name in commands if not named & {name, name.split()[0], f"{name} 2d6+3"}] == []


async def test_a_moderator_without_a_seat_is_shown_the_way_to_a_factions_pages(server):
    await server.play()
    assert "`/mod view`" in refusal(await server.moderator("status"))
    assert "`/mod view`" not in await server.person("Guest")("status")


async def test_help_explains_every_command_with_or_without_a_game(server):
    guest = server.person("Guest")
    assert "4d6kh3" in await guest("help", order="roll")
    aurelia, _ = await server.play()
    for command in server.bot.tree.walk_commands():
        reply = await aurelia("help", order=f"/{command.qualified_name}")
        assert command.description in reply
        assert all(one.description in reply for one in getattr(command, "parameters", ())), reply
    assert "/ready" in await aurelia("help", order="Ready")
    assert "/turn extend" in await aurelia("help", order="extend")
    assert "Order: tax" in await aurelia("help", order="tax")
    assert any(label.startswith("/ready") for label in await aurelia.suggestions("help", "order", "read"))


@pytest.mark.parametrize(("button", "option"), [("Status", "page"), ("Map", "name")])
async def test_every_status_page_and_map_can_be_reached_by_taps(server, button, option):
    ann, _ = await server.play("shiva")
    first, *others = await ann.suggestions(button.lower(), option)
    shown = await ann.press(button)
    assert sorted(menu_options(shown)) == sorted(others)

    tapped = await ann.choose(others[-1], shown)
    typed = await ann(button.lower(), **{option: others[-1]})
    assert tapped.messages[-1].embeds[0].title == typed.messages[-1].embeds[0].title
    assert first in menu_options(tapped)


async def test_the_maps_of_a_large_world_are_listed_a_screen_at_a_time(server):
    ann, _ = await server.play("realms-earth")
    names = (await server.bot.games.read(1, maps_of_the_first_seat))[1:]
    shown = await ann.press("Map")
    offered = menu_options(shown)
    while "More maps" in buttons(shown):
        shown = await ann.press("More maps", shown)
        offered += menu_options(shown)
    assert len(names) > 100
    assert offered == names
    assert names[-100:] == sorted(names[-100:], key=slug)


def maps_of_the_first_seat(campaign):
    return map_names(campaign.rules, campaign.position.view(next(iter(campaign.seating.teams()))))


async def test_what_the_gazette_folds_away_is_a_tap_away(server):
    ann, _ = await server.play(factions=6)
    await server.resolve()
    whole = await ann.press("Read it all", server.channel("announcements"))
    assert "The nations" in server.read("announcements")
    assert_only_in("Aurelia: an economy of", whole, not_in=server.read("announcements"))
