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
    return state.turn, state.seats, {key: (one.name, one.active) for key, one in state.factions.items()}


@pytest.mark.parametrize("rules_id", ["nova-terra", "shiva", "new-edo", "star-powers", "freeform", "realms"])
def test_an_outline_says_what_the_whole_state_does(rules_id, parsed):
    rules = RULE_SETS[rules_id]
    state = started(rules, 3, 1)
    state.factions[state.seats[0]].active = False
    position = Position(rules, None, state.model_dump_json().encode())
    assert facts(position.outline) == facts(state)
    assert parsed == []
    assert facts(position.state) == facts(state)
    assert parsed == [1]


def test_a_state_that_is_stored_in_its_own_way_is_parsed_whole():
    class Clan(Faction):
        model_config = ConfigDict(serialize_by_alias=True)
        name: str = Field(alias="banner")

    state = State[House, Clan](house=House(), factions={"ash": Clan(banner="Ash")})
    rules = replace(RULE_SETS["shiva"], state_type=type(state))
    assert Position(rules, None, state.model_dump_json().encode()).outline.name_of("ash") == "Ash"


async def test_a_turn_with_orders_and_a_lapsed_proposal_goes_out_without_its_old_state_being_parsed(server, parsed):
    ann, ben = await server.play()
    await ann.order(f"propose embassy to {ben.home.name}")
    await ben.order("tax 2%")
    await server.restart()
    parsed.clear()
    await server.wait(days=2)
    assert parsed == []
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
