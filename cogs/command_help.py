"""`/help` for a command, drawn from what the command declares."""

from typing import Any

from discord import app_commands

from bot.render.suggestions import with_remark
from bot.text import code
from rules.core.dice.typed_rolls import MOST_REPEATS
from rules.core.wording.pages import Line, Page, Section

Tree = app_commands.CommandTree[Any]
Command = app_commands.Command[Any, ..., Any] | app_commands.Group

# For the commands whose descriptions leave too much unsaid.
_DETAILS = {
    "ready": (
        Line("A turn resolves at its deadline, or once all are ready unless the moderators turn that off."),
        Line("Use it again to take it back. Changing an order takes it back too."),
        Line("With nothing to order, use it anyway, so that the turn does not count as missed."),
    ),
    "roll": (
        Line("`2d6+3`, `d100`, `(2d6+1)*3`", "A sum"),
        Line("`1d20+5 >= 15`, `(2d6) >= 7`", "A total against a target"),
        Line("`5d10>=7`", "Count the dice that pass"),
        Line("`4d6kh3`, `2d20kl`, `4d6d1`", "Keep the highest or lowest, or drop some"),
        Line("`3d6!`", "Each highest face adds a die"),
        Line(f"`6#4d6d1`, up to {MOST_REPEATS} times", "Repeat"),
        Line("`2d6 for the harvest`", "Give a reason"),
    ),
}


def command_labels(tree: Tree) -> dict[str, str]:
    """Every command's label for autocomplete, by its name."""
    names = {f"/{command.qualified_name}": command.description for command in tree.walk_commands()}
    return {name: with_remark(name, description) for name, description in names.items()}


def command_page(tree: Tree, typed: str) -> Page | None:
    """The help for the command of that name, or for every subcommand that ends so. None if there is neither."""
    name = " ".join(typed.lower().strip(" /`?").split())
    commands = list(tree.walk_commands())
    found = [one for one in commands if one.qualified_name == name] or [one for one in commands if one.name == name]
    if not found:
        return None
    if len(found) > 1:
        return Page(f"Commands called {name}", "", [Section("", list(map(_summary, found)))])
    [command] = found
    if isinstance(command, app_commands.Group):
        sections = [Section("", list(map(_summary, command.commands)))]
    else:
        options = [
            Line(one.description, one.display_name, "" if one.required else "Optional") for one in command.parameters
        ]
        sections = [Section("", _DETAILS.get(command.qualified_name, ())), Section("Options", options)]
    return Page(f"Command: /{command.qualified_name}", command.description, sections)


def _summary(command: Command) -> Line:
    name = code(f"/{command.qualified_name}")
    return Line(f"{name} {command.description}")
