"""Factions that the moderators run."""

import pytest

from rules.registry import RULE_SETS
from tests.cogs.test_nations import RULES, nation, play
from tests.exports import another_server, export
from tests.shown import assert_only_seen_by, refusal

WITH_A_HORDE = RULES.replace('"Cray"]', '{ name = "Horde", moderator = true }]')


@pytest.mark.parametrize("ruleset", RULE_SETS)
async def test_in_every_rule_set_it_takes_no_joiners_gets_no_orders_and_speaks(server, ruleset):
    ann, _ = await server.play(ruleset, factions=3)
    state = await server.state()
    moderator = server.moderator
    dana = server.person("Dana")
    first, _, key = state.seats
    name = state.name_of(key)
    await moderator("mod nation run", faction=name)
    seat = "Seat 3" if RULE_SETS[ruleset].hides_factions else name
    assert "moderators run" in refusal(await dana("game join", faction=seat))
    assert server.game.faction_of(dana) is None
    await moderator("mod say", faction=name, message="Tremble, all of you")
    await moderator("mod say", faction=name, message="For your ears", to=state.name_of(first))
    assert "Tremble, all of you" in dana.sees
    assert "For your ears" in ann.inbox
    assert_only_seen_by("For your ears", ann)
    for _ in range(2):
        await server.resolve()
        assert not server.game.resolved_orders.get(key)
    assert (await server.state()).turn == 3


async def test_the_computer_helps_only_when_asked(server):
    await server.play("nova-terra", factions=3)
    state = await server.state()
    key = state.seats[-1]
    await server.moderator("mod nation run", faction=state.name_of(key), by="moderator and computer")
    await server.resolve()
    assert server.game.resolved_orders[key]


async def test_letters_and_proposals_come_to_the_desk_and_are_answered_there(server):
    avon, brill = await play(server, WITH_A_HORDE)
    moderator = server.moderator
    await avon("diplomacy message", faction="Horde", text="Spare us")
    assert "Spare us" in moderator.inbox
    assert_only_seen_by("Spare us", avon)
    await avon("diplomacy propose", faction="Horde", treaty="alliance")
    await brill("diplomacy propose", faction="Horde", treaty="alliance")
    await moderator.press("Accept", under="Avon proposes")
    assert "Accepted" in moderator.inbox
    await moderator("mod order", faction="Horde", text="buy army")
    for player in (avon, brill):
        await player("ready")
    state = await server.state()
    assert [tie.other for tie in state.ties_of("horde")] == ["avon"]
    assert (await nation(server, "horde")).numbers["army"] == 6
    assert "Lapsed" in moderator.inbox


async def test_a_proposal_that_waits_comes_to_the_desk_when_a_faction_is_taken_on(server):
    avon, brill = await play(server)
    await avon("diplomacy propose", faction="Brill", treaty="alliance")
    channel = brill.home
    await server.moderator.confirmed("mod nation run", faction="Brill")
    assert not brill.can_read(channel)
    await server.moderator.press("Accept")
    await server.resolve()
    assert [tie.other for tie in (await server.state()).ties_of("brill")] == ["avon"]


async def test_its_standing_orders_carry_on(server):
    await play(server, WITH_A_HORDE)
    await server.moderator("mod order", faction="Horde", text="buy army every turn")
    await server.resolve()
    await server.resolve()
    assert (await nation(server, "horde")).numbers["army"] == 7


async def test_it_speaks_in_a_conference_and_nowhere_else(server):
    avon, _ = await play(server, WITH_A_HORDE)
    await avon("diplomacy conference", factions="Horde")
    await server.moderator("mod say", server.channel("conference-1"), faction="Horde", message="Name your price")
    assert_only_seen_by("Name your price", avon)


async def test_nobody_speaks_for_a_faction_that_has_players(server):
    await play(server)
    assert "Avon" in refusal(await server.moderator("mod say", faction="Avon", message="We surrender"))


async def test_it_is_still_the_moderators_after_an_import_until_it_is_handed_back(server):
    await play(server, WITH_A_HORDE)
    other, [dana] = await another_server(server, server.person("Dana"))
    await other.moderator("game import", file=await export(server.moderator))
    assert "taken" in refusal(await dana("game join"))
    await other.moderator("mod nation run", faction="Horde", by="players")
    await dana("game join")
    assert dana.home.name == "horde"


async def test_a_deal_is_countered_at_the_desk(server):
    ann, _ = await server.play("freeform", factions=3)
    state = await server.state()
    moderator = server.moderator
    first, _, last = state.seats
    await moderator("mod nation run", faction=state.name_of(last))
    await ann.submit(await ann("diplomacy deal", faction=state.name_of(last)), gives="5 gold", secrecy=["open"])
    assert "moderator" in refusal(await ann.press_gone(moderator.button_id("Counter")))
    await moderator.submit(await moderator.press("Counter"), gets="30 gold", secrecy=["open"])
    await ann.press("Accept")
    await server.resolve()
    funds = [(await nation(server, key)).funds["treasury"] for key in (first, last)]
    assert funds == [70, 130]
