import pytest

from bot.messages import Action
from tests.server import text_of
from tests.shown import NewMessages, assert_only_seen_by, listed_as, messages_with, refusal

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
    avon, brill, _ = players
    await avon("diplomacy propose", faction="Brill", treaty="embassy")
    await brill.press("Accept")
    await server.resolve()
    await avon("diplomacy propose", faction="bri", treaty="trade agreement")
    [offer] = messages_with(Action.ACCEPT_OFFER, brill.home)
    assert "trade agreement" in offer.embeds[0].title
    assert "$40" in text_of([offer])
    assert_only_seen_by(offer.embeds[0].title, brill)

    accept = brill.button_id("Accept")
    decline = brill.button_id("Decline")
    assert "seat" in refusal(await server.moderator.press("Accept", brill.home))
    await brill.press("Accept")
    assert server.game.orders(brill) == ["accept"]
    assert "already" in refusal(await brill.press_gone(decline))
    await server.resolve()
    assert "earlier turn" in refusal(await brill.press_gone(accept))
    assert "$200" in await avon("diplomacy status")

    await avon("diplomacy break", faction="Brill", treaty="trade")
    assert server.game.orders(avon) == ["embargo"]
    assert "alliance" in refusal(await avon("diplomacy break", faction="Brill", treaty="alliance"))


async def test_an_answer_can_be_changed_by_command(server, players):
    avon, brill, _ = players
    assert "proposal" in refusal(await brill("diplomacy respond", answer="accept"))
    await avon.order("propose embassy to Brill")
    assert "Avon embassy" in await brill("diplomacy status")
    await brill("diplomacy respond", answer="accept")
    await brill("diplomacy respond", answer="decline", proposal="avon")
    await server.resolve()
    assert "declined" in server.game.news("proposal-declined", avon.inbox)


async def test_a_withdrawn_proposal_takes_its_answer_with_it(server, players):
    avon, brill, _ = players
    await avon.order("propose embassy to Brill")
    accept = brill.button_id("Accept")
    await brill("diplomacy respond", answer="accept")
    assert server.game.orders(brill) == ["accept"]
    news = NewMessages(brill.home)
    await avon("order cancel", order="1")
    assert "withdrawn" in news
    assert server.game.orders(brill) == []
    assert "withdrawn" in refusal(await brill.press_gone(accept))


async def test_a_proposal_gives_a_ready_faction_time_to_answer(server, players):
    avon, brill, cray = players
    await brill("ready")
    await cray("ready")
    await avon.order("propose embassy to Brill")
    await avon("ready")
    assert server.game.ready == {"avon", "cray"}
    assert listed_as("Not ready", await avon("turn status")) == "Brill"


async def test_the_computer_answers_proposals(server):
    (avon,) = await server.play(players=1, scenario=("willing.toml", WILLING))
    await avon.order("propose embassy to Brill")
    await avon.insisting("ready")
    assert "Brill" in server.game.news("embassy-signed", avon.inbox)


async def test_kinds_of_treaty_are_named_without_a_dangling_word(server, players):
    avon, brill, cray = players
    assert (await avon.suggestions("diplomacy propose", "treaty"))[0].startswith("embassy ⟨")
    assert "embassy, trade, pact" in refusal(await avon("diplomacy propose", faction="Brill", treaty="marriage"))
    for proposer in (brill, cray):
        await proposer("diplomacy propose", faction="Avon", treaty="embassy")
    assert "Brill embassy or Cray embassy" in refusal(await avon("diplomacy respond", answer="accept"))
