"""The tree fits Discord's limits, and keeps moderators' powers from players."""

import re

import discord
from discord import app_commands

from bot.games.playing.controls import panel_buttons
from bot.messages import Action, Press

# Everything else under /game, /turn and /mod must refuse a player.
FOR_PLAYERS = {"game apply", "game export", "game join", "game leave", "game settings", "turn status", "turn rolls"}
FOR_PLAYERS |= {"game atlas"}
PLAYERS_BUTTONS = {Action.ACCEPT_OFFER, Action.DECLINE_OFFER, Action.RETURN_TO_SEAT, Action.TAKE_ADVICE}
PLAYERS_BUTTONS |= {Action.CHECK_DICE, Action.READ_CHRONICLE, Action.JOIN_GAME, Action.LEAVE_CONFERENCE}
PLAYERS_BUTTONS |= {button.press.action for button in panel_buttons(1)} | {Action.NOT_READY, Action.PASTE_ORDERS}
PLAYERS_BUTTONS |= {Action.APPLY, Action.READ_REASON}
PLAYERS_BUTTONS |= {Action.READ_GAZETTE, Action.READ_REPORT}
PLAYERS_BUTTONS |= {Action.COUNTER_OFFER, Action.PUT_DEAL, Action.VOTE}
REFUSAL = "Only a moderator|Manage Server"


def size(node):
    children = [*node.get("options", ()), *node.get("choices", ())]
    return sum(len(str(node.get(key, ""))) for key in ("name", "description", "value")) + sum(map(size, children))


def assert_fits(node):
    assert re.fullmatch(r"[a-z0-9_-]{1,32}", node["name"])
    assert 3 < len(node["description"]) <= 100, node["name"]
    assert not node["description"].endswith("…"), node["name"]
    assert len(node.get("options", ())) <= 25
    assert len(node.get("choices", ())) <= 25
    for option in node.get("options", ()):
        assert_fits(option)


async def test_the_tree_fits_discords_limits(server):
    tree = server.bot.tree
    commands = [command.to_dict(tree) for command in tree.get_commands(type=discord.AppCommandType.chat_input)]
    assert 0 < len(commands) <= 100
    for command in commands:
        assert size(command) <= 8000, command["name"]
        assert_fits(command)


async def test_every_command_declares_where_it_is_installed_and_used(server):
    tree = server.bot.tree
    declared = {command.name: command.to_dict(tree) for command in tree.get_commands()}
    in_server = 0
    in_dm = 1
    for name, command in declared.items():
        assert command["integration_types"] == [in_server], name
        server_only = name in ("game", "turn", "mod", "Send to the moderators", "Post as my orders")
        assert command["contexts"] == ([in_server] if server_only else [in_server, in_dm]), name


def plausible(parameter, player):
    if parameter.choices:
        return parameter.choices[0].value
    return {
        discord.AppCommandOptionType.string: "1",
        discord.AppCommandOptionType.integer: parameter.min_value or 1,
        discord.AppCommandOptionType.boolean: True,
        discord.AppCommandOptionType.user: player,
        discord.AppCommandOptionType.attachment: ("file.txt", b"text"),
    }[parameter.type]


def everything_posted(server):
    return [server.read(channel.name) for channel in server.offline.text_channels()]


async def test_a_player_is_refused_every_moderator_command(server):
    player, _ = await server.play()
    await player("pm", message="Hello")
    before = everything_posted(server)
    tried = 0
    for command in server.bot.tree.walk_commands():
        name = command.qualified_name
        if isinstance(command, app_commands.Command) and name.split()[0] in ("game", "turn", "mod"):
            if name in FOR_PLAYERS:
                continue
            options = {one.display_name: plausible(one, player) for one in command.parameters if one.required}
            assert re.search(REFUSAL, (await player(name, **options)).text), name
            for option in (one for one in command.parameters if one.autocomplete and name.startswith("mod")):
                assert await player.suggestions(name, option.display_name) == [], name
            tried += 1
    assert tried >= 9
    assert everything_posted(server) == before


async def test_a_player_is_refused_every_moderator_button(server):
    player, _ = await server.play()
    await player("pm", message="Hello")
    # A screen's taps lead to use cases, which check their callers as these do.
    for action in set(Action) - PLAYERS_BUTTONS - {Action.SCREEN}:
        pressed = await player.press_gone(Press(action, 1, "1").custom_id)
        assert re.search(REFUSAL, pressed.text), action
    assert "Hello" in await server.moderator("mod queue")
