"""Discord sends a suggestion's label in place of its value if the user edits it or changes channel."""

from contextlib import asynccontextmanager

import pytest
from discord import app_commands
from sqlalchemy import event

from bot.games.desk import edit_text
from bot.games.desk.value_index import ValueIndex
from bot.games.storage.positions import Position
from bot.render.suggestions import with_remark, without_remarks
from cogs.autocomplete import choices
from rules.core.balance.simulation import started
from rules.registry import RULE_SETS
from tests.limits import length


def ends_and_middle(offered):
    """Sample a list of suggestions, since trying one runs a command twice."""
    if len(offered) <= 3:
        return offered
    return [offered[0], offered[len(offered) // 2], offered[-1]]


@asynccontextmanager
async def nothing_kept(server):
    """Every transaction is rolled back, so that each command meets the same game."""
    engine = server.bot.database.engine

    def roll_back(connection):
        connection.connection.rollback()

    event.listen(engine, "commit", roll_back)
    yield
    event.remove(engine, "commit", roll_back)


def suggested_options(server):
    commands = (one for one in server.bot.tree.walk_commands() if isinstance(one, app_commands.Command))
    return [(command, one.display_name) for command in commands for one in command.parameters if one.autocomplete]


async def other_options(person, command, option, guest):
    """Fill in the command's other required options, from its own suggestions where it has any."""
    filled = {}
    for parameter in command.parameters:
        name = parameter.display_name
        if name == option or not parameter.required:
            continue
        if parameter.autocomplete:
            offered = await person.actor.autocomplete(person.home, command.qualified_name, name, "", **filled)
            filled[name] = offered[0]["name"] if offered else "1"
        elif parameter.choices:
            filled[name] = parameter.choices[0].value
        else:
            filled[name] = guest.actor if parameter.type.name == "user" else "1"
    return filled


@pytest.mark.parametrize("ruleset", RULE_SETS)
async def test_every_label_does_what_its_value_does(server, ruleset):
    player, _ = await server.play(ruleset)
    guest = server.person("Guest")
    compared = set()
    await player("pm", message="A long story. " * 20)
    await player("order add", text="action: hold a festival " + "and a parade " * 10)
    await server.moderator("turn preview")
    async with nothing_kept(server):
        for command, option in suggested_options(server):
            name = command.qualified_name
            person = server.moderator if name.split()[0] in ("mod", "game", "turn") else player
            filled = await other_options(person, command, option, guest)
            offered = await person.actor.autocomplete(person.home, name, option, "", **filled)
            assert all(0 < length(one[key]) <= 100 for one in offered for key in ("name", "value")), name
            differing = [one for one in offered if one["name"].strip() != one["value"]]
            # A game that is rolled back cannot be built, and without Manage Server only the rule set is not read.
            if name == "game create":
                filled["scenario"] = ("other.toml", b'ruleset = "shiva"\nno_such_key = 1')
            for one in ends_and_middle(differing):
                by_value = await person(name, **filled, **{option: one["value"]})
                by_label = await person(name, **filled, **{option: one["name"].strip()})
                assert by_label.text == by_value.text, (name, one)
                compared.add(f"{name} {option}")
    assert compared >= {"order add text", "mod edit path", "game unseat player", "mod reply ticket", "help order"}


@pytest.mark.parametrize("rules", RULE_SETS.values(), ids=RULE_SETS)
def test_the_label_of_each_value_in_a_game_finds_that_value(rules, monkeypatch):
    state = started(rules, 2, 0)
    # It is the same for each of the thousands of labels.
    root = edit_text.editable_root(rules, state)
    monkeypatch.setattr(edit_text, "editable_root", lambda rules, state: root)
    labels = ValueIndex(rules.id, Position(rules, state)).matching("", 10**6)
    assert labels
    for path in labels:
        [choice] = choices({path: labels[path]})
        assert edit_text.find_value(rules, state, without_remarks(choice.name)).path == path


async def test_an_edited_label_gives_the_edited_order(server):
    aurelia, _ = await server.play(factions=3)
    [label] = await aurelia.suggestions("order add", "text", "spy on Co")
    assert label != without_remarks(label)
    await aurelia.order(label.replace("Corvane", "Meridia"))
    assert await aurelia.suggestions("order cancel", "order") == ["#1 spy on Meridia"]


async def test_the_next_name_is_offered_without_a_trailing_space(server):
    aurelia, _ = await server.play()
    offered = await aurelia.suggestions("order add", "text", "transfer $1")
    assert any("Corvane" in label for label in offered), offered


@pytest.mark.parametrize(
    ("options", "inputs"),
    [
        pytest.param({"1": with_remark("Ann", "x" * 200), "2": "Ben"}, ["Ann", "Ben"], id="only a remark is cut"),
        pytest.param({"1": with_remark("Ann", "North"), "2": "ann"}, ["1", "2"], id="namesakes"),
        pytest.param({"1": "😀", "2": "x" * 200}, ["1", "2"], id="unreadable and too long"),
        pytest.param({"x" * 99: with_remark("x" * 99, "$1")}, ["x" * 99], id="no room for the remark"),
        pytest.param(["", " ", "x" * 101, "😀" * 51], [], id="values that Discord refuses"),
    ],
)
def test_a_label_that_would_not_be_read_back_starts_with_its_value(options, inputs):
    labels = [choice.name for choice in choices(options)]
    assert list(map(without_remarks, labels)) == inputs
    assert all(length(label) <= 100 for label in labels)
