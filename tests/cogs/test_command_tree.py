"""The tree fits Discord's limits, and keeps moderators' powers from players."""

import re

import discord
from discord import app_commands

from bot.games.playing.controls import panel_buttons
from bot.messages import Action, Press
from tests.shown import refusal

MODERATORS_GROUPS = {"game", "turn", "mod"}
# These top-level commands and groups are wholly for players. A new one must be put here or above.
PLAYERS_COMMANDS = {
    "catalogue",
    "chart",
    "covert",
    "diplomacy",
    "forget",
    "help",
    "ledger",
    "map",
    "news",
    "order",
    "pm",
    "ready",
    "report",
    "roll",
    "rules",
    "status",
}
# Everything else in MODERATORS_GROUPS must refuse a player.
FOR_PLAYERS = {
    "game apply",
    "game atlas",
    "game export",
    "game join",
    "game leave",
    "game settings",
    "turn rolls",
    "turn status",
}
PLAYERS_BUTTONS = {
    *(button.press.action for button in panel_buttons(1)),
    Action.ACCEPT_OFFER,
    Action.APPLY,
    Action.CHECK_DICE,
    Action.COUNTER_OFFER,
    Action.DECLINE_OFFER,
    Action.JOIN_GAME,
    Action.LEAVE_CONFERENCE,
    Action.NOT_READY,
    Action.PASTE_ORDERS,
    Action.PUT_DEAL,
    Action.READ_CHRONICLE,
    Action.READ_GAZETTE,
    Action.READ_REASON,
    Action.READ_REPORT,
    Action.RETURN_TO_SEAT,
    Action.TAKE_ADVICE,
    Action.VOTE,
}
ATTACHMENT = discord.AppCommandOptionType.attachment
REFUSAL = "Only a moderator|Manage Server"


def size(node):
    """Count a command's characters as Discord does."""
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
    """Give a value that Discord would let through for that option."""
    if parameter.choices:
        return parameter.choices[0].value
    return {
        discord.AppCommandOptionType.string: "1",
        discord.AppCommandOptionType.integer: parameter.min_value or 1,
        discord.AppCommandOptionType.boolean: True,
        discord.AppCommandOptionType.user: player,
        ATTACHMENT: ("file.txt", b"text"),
    }[parameter.type]


def everything_posted(server):
    return [server.read(channel.name) for channel in server.offline.text_channels()]


def moderators_commands(server):
    """Every command in the bot's tree that is not listed here as a player's."""
    tree = server.bot.tree
    top_level = {command.name for command in tree.get_commands(type=discord.AppCommandType.chat_input)}
    assert top_level == MODERATORS_GROUPS | PLAYERS_COMMANDS
    commands = {one.qualified_name: one for one in tree.walk_commands() if isinstance(one, app_commands.Command)}
    assert commands.keys() > FOR_PLAYERS
    return [
        command
        for name, command in commands.items()
        if name.split()[0] in MODERATORS_GROUPS and name not in FOR_PLAYERS
    ]


async def test_a_player_is_refused_every_moderator_command(server):
    player, _ = await server.play()
    await player("pm", message="Hello")
    before = everything_posted(server), await server.state(), server.game.audit
    commands = moderators_commands(server)
    assert {command.root_parent.name for command in commands} == MODERATORS_GROUPS
    for command in commands:
        name = command.qualified_name
        required = {one.display_name: plausible(one, player) for one in command.parameters if one.required}
        assert re.search(REFUSAL, refusal(await player(name, **required))), name
        # A file often selects another use case, with a check of its own.
        files = {one.display_name: plausible(one, player) for one in command.parameters if one.type is ATTACHMENT}
        if files.keys() - required.keys():
            assert re.search(REFUSAL, refusal(await player(name, **required | files))), name
        for option in command.parameters:
            if option.autocomplete and name.startswith("mod"):
                assert await player.suggestions(name, option.display_name) == [], name
    assert (everything_posted(server), await server.state(), server.game.audit) == before
    assert await server.moderator.suggestions("mod reply", "ticket")


async def test_a_player_is_refused_every_moderator_button(server):
    player, _ = await server.play()
    await player("pm", message="Hello")
    # A screen's taps lead to use cases, which check their callers as these do.
    for action in set(Action) - PLAYERS_BUTTONS - {Action.SCREEN}:
        pressed = await player.press_gone(Press(action, 1, "1").custom_id)
        assert re.search(REFUSAL, refusal(pressed)), action
    assert server.game.open_tickets == [1]
