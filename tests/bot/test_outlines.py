"""The bot has a turn resolved from its state's outline, and leaves the whole state to the worker."""

import json
import zlib
from dataclasses import replace

import pytest
from pydantic import ConfigDict, Field

from bot.games.storage.positions import Position
from bot.store.database import unpack
from bot.store.tables import Game, Snapshot
from rules.core.balance.simulation import started
from rules.core.state import Faction, House, State
from rules.registry import RULE_SETS


@pytest.fixture
def parsed(monkeypatch):
    """Gathers the turn of each stored state that this process parses whole."""
    turns = []
    parse = Position._parse

    def counted(position):
        state = parse(position)
        turns.append(state.turn)
        return state

    monkeypatch.setattr(Position, "_parse", counted)
    return turns


def facts(state):
    return state.turn, state.seats, {key: (state.name_of(key), one.active) for key, one in state.factions.items()}


@pytest.mark.parametrize("rules_id", ["nova-terra", "shiva", "new-edo", "star-powers", "freeform", "realms"])
def test_an_outline_says_what_the_whole_state_does(rules_id, parsed):
    rules = RULE_SETS[rules_id]
    state = started(rules, 3, 1)
    state.factions[state.seats[0]].active = False
    position = Position(rules, state.model_dump_json().encode())
    assert facts(position.outline) == facts(state)
    assert parsed == []
    assert facts(position.state) == facts(state)
    assert parsed == [1]


class Clan(Faction):
    model_config = ConfigDict(serialize_by_alias=True, validate_by_name=True)
    active: bool = Field(True, alias="alive")


class Tribe(Faction):
    model_config = ConfigDict(serialize_by_alias=True, validate_by_name=True)
    seat: bool = Field(True, alias="playable")


class CountedInSeasons(State[House, Faction]):
    model_config = ConfigDict(serialize_by_alias=True, validate_by_name=True)
    turn: int = Field(0, alias="season")


class WithoutSeats(State[House, Faction]):
    @property
    def seats(self):
        return []


class WithTitles(State[House, Faction]):
    def name_of(self, faction):
        return f"Duke {super().name_of(faction)}"


@pytest.mark.parametrize(
    "state_type", [State[House, Clan], State[House, Tribe], CountedInSeasons, WithoutSeats, WithTitles]
)
def test_a_rule_set_that_has_its_own_way_with_any_of_it_gets_the_same_outline(state_type):
    factions = {"ash": {"name": "Ash"}, "elm": {"name": "Elm", "active": False}, "oak": {"name": "Oak", "seat": False}}
    state = state_type(turn=7, house=House(), factions=factions)
    position = Position(replace(RULE_SETS["shiva"], state_type=state_type), state.model_dump_json().encode())
    assert facts(position.outline) == facts(state)


async def test_a_turn_with_orders_and_a_lapsed_proposal_goes_out_without_its_old_state_being_parsed(server, parsed):
    ann, ben = await server.play()
    await ann.order(f"propose embassy to {ben.home.name}")
    await ben.order("tax 2%")
    await server.restart()
    parsed.clear()
    await server.wait(days=2)
    assert parsed == [2]
    assert (server.game.turn, "Lapsed" in ben.inbox, "Tax at 2%" in ben.inbox) == (2, True, True)


async def test_the_desk_is_told_of_a_state_that_is_damaged_beyond_its_outline(server, caplog):
    players = await server.play()
    for player in players:
        await player.order("tax 2%")
    with server.bot.database.changing() as session:
        snapshot = session.get(Snapshot, session.get(Game, 1).snapshot_id)
        state = json.loads(unpack(snapshot.state)) | {"sites": 7}
        snapshot.state = zlib.compress(json.dumps(state).encode())
    await server.restart()
    await server.wait(days=2)
    assert "cannot read Tides" in server.moderator.inbox
    assert "cannot read Tides" in await players[0]("status")
    assert "The state of game 1 cannot be read" in caplog.text
    caplog.clear()
