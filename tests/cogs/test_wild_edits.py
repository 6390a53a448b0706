"""Whatever a moderator edits is either refused or playable."""

from dataclasses import replace
from random import Random

import pytest

from rules.core.history.edits import editable
from rules.registry import RULE_SETS
from tests.shown import assert_only_seen_by, refusal, success

WILD_NUMBERS = ("0", "=-5", "1000000000", "0.0001", "=-1000000000", "remove")
WILD_WORDS = ("nowhere", "none", "remove", "")
EDITS_A_TURN = 3


async def edit(server, path, value):
    return await server.moderator.insisting("mod edit", path=path, value=value or " ", reason="Wild")


async def plays_on(server, player):
    """Show the pages, resolve, and say whether the turn moved on. The `server` fixture catches any fault."""
    before = await server.state()
    for command in ("status", "map", "order list", "chart"):
        await player(command)
    await server.resolve()
    after = await server.state()
    return after.turn == before.turn + 1 or bool(before.ending)


async def start(server, ruleset):
    player, _ = await server.play(ruleset, factions=3)
    await server.moderator("game settings", review="never", takeover=0)
    return player


@pytest.mark.parametrize("ruleset", RULE_SETS)
async def test_wild_edits_are_refused_or_playable(server, ruleset):
    player = await start(server, ruleset)
    chance = Random(ruleset)
    made = []
    for _ in range(2):
        values = editable(RULE_SETS[ruleset], await server.state())
        for value in chance.sample(values, EDITS_A_TURN):
            wild = value.options or (WILD_NUMBERS if value.is_number else WILD_WORDS)
            made.append(success(await edit(server, value.path, chance.choice(wild))))
        assert await plays_on(server, player)
    assert any(made)


@pytest.mark.parametrize("ruleset", RULE_SETS)
async def test_a_faction_with_orders_can_be_retired(server, ruleset):
    player, other = await server.play(ruleset, factions=4)
    await server.moderator("game settings", review="never")
    await other.order("free: hold a regatta")
    first, second, third, last = (await server.state()).seats
    for faction in (second, third):
        await edit(server, f"factions.{faction}.active", "no")
    assert (await server.state()).seats == [first, last]
    assert await plays_on(server, player)
    assert "out of the game" in await other("order add", text="free: hold another")


async def test_only_its_players_are_told_that_a_faction_is_retired_or_back(server):
    _, ben = await server.play()
    await server.moderator("mod edit", path="corvane.active", value="no", reason="Gone fishing")
    assert_only_seen_by("Gone fishing", ben)
    assert server.pinged(ben.home) == [ben.id]
    assert "out of the game" in await ben("status")
    await server.moderator("mod edit", path="corvane.active", value="yes", reason="Home again")
    assert "Home again" in ben.inbox
    assert "out of the game" not in await ben("status")


async def test_the_last_faction_cannot_be_retired(server):
    await server.play()
    for faction in ("corvane", "aurelia"):
        reply = await edit(server, f"{faction}.active", "no")
    assert "/game end" in refusal(reply)
    assert (await server.state()).seats == ["aurelia"]


@pytest.mark.parametrize(
    ("ruleset", "path", "value"),
    [("new-edo", "factions.helix.share_price", "1000000000"), ("shiva", "castile ep", "=-5")],
)
async def test_edits_that_once_jammed_a_turn(server, ruleset, path, value):
    player = await start(server, ruleset)
    reply = await edit(server, path, value)
    assert success(reply) or "would" in refusal(reply)
    assert await plays_on(server, player)


@pytest.fixture
def brittle(monkeypatch, without_workers):
    """Nova Terra, with a turn that fails while any nation has just $13."""

    def unlucky(turn):
        if any(13 in nation.funds.values() for nation in turn.state.factions.values()):
            raise KeyError("ladder")

    rules = RULE_SETS["nova-terra"]
    monkeypatch.setitem(RULE_SETS, rules.id, replace(rules, steps=[unlucky, *rules.steps]))


async def test_an_edit_that_would_break_the_turn_is_refused_with_the_cause(server, brittle):
    player = await start(server, "nova-terra")
    before = await server.state()
    reply = await edit(server, "aurelia money", "13")
    assert "next turn" in refusal(reply)
    assert "ladder" in reply
    assert await server.state() == before
    assert await plays_on(server, player)


async def test_a_game_that_is_broken_twice_over_can_be_mended_an_edit_at_a_time(server, request):
    player = await start(server, "nova-terra")
    for nation in ("aurelia", "corvane"):
        await edit(server, f"{nation} money", "13")
    request.getfixturevalue("brittle")
    await server.restart()
    assert "still fails" in await edit(server, "aurelia money", "20")
    assert "still fails" not in await edit(server, "corvane money", "20")
    assert await plays_on(server, player)
