import pytest

WILLING = b"""
version = 1
ruleset = "nova-terra"
title = "Open minds"
nations = [
    { name = "Avon", culture = { Chauvinism = 0 } },
    { name = "Brill", culture = { Chauvinism = 0 } },
    { name = "Cray", culture = { Chauvinism = 0 } },
]
"""


@pytest.fixture
async def players(server):
    return await server.play(players=3, scenario=("willing.toml", WILLING))


async def test_a_proposal_arrives_with_its_price_and_its_buttons_work_once(server, players):
    avon, brill, cray = players
    await avon("diplomacy propose", faction="Brill", treaty="embassy")
    await brill.press("Accept")
    await server.resolve()
    await avon("diplomacy propose", faction="bri", treaty="trade agreement")
    assert "Avon proposes a trade agreement" in brill.inbox
    assert "Costs $40" in brill.inbox
    assert "Avon proposes" not in cray.sees

    accept = brill.button_id("Accept")
    decline = brill.button_id("Decline")
    assert "no seat" in await server.moderator.press("Accept", brill.home)
    assert "Agree to a trade agreement" in await brill.press("Accept")
    assert "already answered" in await brill.press_gone(decline)
    await server.resolve()
    assert "earlier turn" in await brill.press_gone(accept)
    assert "trade adds $200" in (await avon("diplomacy status")).text.lower()

    assert "Stop all trade with Brill" in await avon("diplomacy break", faction="Brill", treaty="trade")
    assert "You have no alliance with Brill" in await avon("diplomacy break", faction="Brill", treaty="alliance")


async def test_an_answer_can_be_changed_by_command(server, players):
    avon, brill, _ = players
    assert "Nobody has put a proposal" in await brill("diplomacy respond", answer="accept")
    await avon.order("propose embassy to Brill")
    assert "Avon embassy" in await brill("diplomacy status")
    await brill("diplomacy respond", answer="accept")
    await brill("diplomacy respond", answer="decline", proposal="avon")
    await server.resolve()
    assert "Brill declined your embassy" in avon.inbox


async def test_a_withdrawn_proposal_takes_its_answer_with_it(players):
    avon, brill, _ = players
    await avon.order("propose embassy to Brill")
    accept = brill.button_id("Accept")
    await brill("diplomacy respond", answer="accept")
    await avon("order cancel", order="1")
    assert "Avon has withdrawn its embassy" in brill.inbox
    assert "No orders yet" in await brill("order list")
    assert "withdrawn" in await brill.press_gone(accept)


async def test_a_proposal_gives_a_ready_faction_time_to_answer(players):
    avon, brill, cray = players
    await brill("ready")
    await cray("ready")
    await avon.order("propose embassy to Brill")
    await avon("ready")
    assert "**Not ready:** Brill" in await avon("turn status")


async def test_the_computer_answers_proposals(server):
    (avon,) = await server.play(players=1, scenario=("willing.toml", WILLING))
    await avon.order("propose embassy to Brill")
    await avon.insisting("ready")
    assert "agreed on an embassy" in avon.inbox


async def test_kinds_of_treaty_are_named_without_a_dangling_word(server, players):
    avon, brill, cray = players
    assert (await avon.suggestions("diplomacy propose", "treaty"))[0].startswith("embassy ⟨")
    assert "Choose embassy, trade, pact" in await avon("diplomacy propose", faction="Brill", treaty="marriage")
    for proposer in (brill, cray):
        await proposer("diplomacy propose", faction="Avon", treaty="embassy")
    assert "Brill embassy or Cray embassy" in await avon("diplomacy respond", answer="accept")
