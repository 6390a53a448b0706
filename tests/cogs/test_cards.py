"""Tickets, proposals and rulings stay true on screen, and two moderators never overwrite one another unawares."""

import pytest

from tests.server import text_of


def card(person, words):
    """The newest posted message in their channel that has those words."""
    return [text for message in person.home.history() if words in (text := text_of([message]))][-1]


async def second_moderator(server):
    await server.moderator("game promote", person=(other := server.person("Olga")))
    return other


async def test_a_tickets_card_shows_its_claim_and_answer_and_a_second_answer_is_warned(server):
    ann, _ = await server.play("freeform")
    first = server.moderator
    second = await second_moderator(server)
    await ann("pm", message="May I cross the river?")
    await first.press("Claim")
    assert "Claimed by Moderator" in card(first, "Ticket 1")
    form = await second.press("Reply")
    await first.submit(await first.press("Reply"), text="At the ford only.")
    assert "At the ford only." in card(first, "Ticket 1")
    assert "[Claim]" not in card(first, "Ticket 1")

    warned = await second.submit(form, text="Never.")
    assert ("At the ford only." in warned, "Never." in ann.inbox) == (True, False)
    await second.press("Confirm", warned)
    assert "Never." in ann.inbox
    assert "At the ford only." in await first("mod audit")


async def test_an_empty_or_repeated_answer_is_not_sent(server):
    ann, _ = await server.play("freeform")
    await ann("pm", message="Hello?")
    await server.moderator.submit(await server.moderator.press("Reply"), text=" \n ")
    assert "Ticket 1" in await server.moderator("mod queue")
    for _ in range(2):
        await server.moderator("mod reply", ticket="1", message="Hello!")
    assert ann.inbox.count("answers ticket 1") == 1


async def test_a_proposals_card_follows_its_answer_and_lapses(server):
    ann, ben = await server.play("freeform")
    await ann("order add", text=f"propose alliance to {ben.home.name}")
    await ben.press("Accept")
    assert card(ben, "proposes").startswith("Accepted by Player 2")
    await ben("diplomacy respond", answer="decline")
    assert card(ben, "proposes").startswith("Declined by Player 2")
    await ben("order cancel", order="1")
    assert ("Player 2" in card(ben, "proposes"), "[Accept]" in card(ben, "proposes")) == (False, True)
    await server.restart()
    await server.resolve()
    assert (card(ben, "proposes").startswith("Lapsed"), "[Accept]" in card(ben, "proposes")) == (True, False)


async def test_a_withdrawn_proposals_card_says_so(server):
    ann, ben = await server.play("freeform")
    await ann("order add", text=f"propose alliance to {ben.home.name}")
    await ben.press("Accept")
    await ann("order cancel", order="1")
    assert card(ben, "proposes").startswith("Withdrawn")


async def test_an_accepted_proposal_lapses_if_the_game_is_ended_first(server):
    ann, ben = await server.play("freeform")
    await ann("order add", text=f"propose alliance to {ben.home.name}")
    await ben.press("Accept")
    await server.moderator.confirmed("game end")
    assert card(ben, "proposes").startswith("Lapsed")


async def held_free_order(server, ruleset):
    ann, ben = await server.play(ruleset)
    await ann.order("free: hold a festival")
    await server.resolve()
    return ann, ben


async def test_a_ruling_made_meanwhile_is_not_overwritten_unasked(server):
    await held_free_order(server, "homebrew")
    second = await second_moderator(server)
    form = await second.press("Write…")
    await server.moderator("mod rule", ruling="1", answer="done", story="Three days of song.")
    assert "Three days of song." in await second.submit(form, story="It rains.")
    assert "[Confirm]" in await second.press("It fails, and the money is spent")
    assert "Three days of song." in await second("mod rule", ruling="1")


@pytest.mark.parametrize("ruleset", ["nova-terra", "shiva", "new-edo", "star-powers", "homebrew", "freeform"])
async def test_the_forms_own_examples_work_and_a_story_alone_means_that_it_happened(server, ruleset):
    ann, _ = await held_free_order(server, ruleset)
    moderator = server.moderator
    form = await moderator.press("Write…", under="free order")
    examples = form.result.modal["components"][2]["description"].split("“")[1:]
    effects = "\n".join(example.partition("”")[0] for example in examples)
    assert " is made" in await moderator.submit(form, story="Bells ring.", effects=effects)
    await moderator("turn publish")
    report = await ann("report")
    assert ("Bells ring." in report, "carried out" in report, "came to nothing" in report) == (True, True, False)


async def test_refused_effects_are_still_in_the_box_and_are_returned_if_never_mended(server):
    await held_free_order(server, "homebrew")
    moderator = server.moderator
    await moderator.submit(await moderator.press("Write…"), effects="+5 gold\n+3 glod")
    await server.restart()
    form = await moderator.press("Write…")
    assert form.result.modal["components"][2]["component"]["value"] == "+5 gold\n+3 glod"
    await moderator("turn publish")
    assert "+3 glod" in card(moderator, "went out without")


@pytest.mark.parametrize(("effect", "gold"), [("+10%", 220), ("gold -25 %", 150), ("gold: +10 percent", 220)])
async def test_an_effect_in_percent_is_a_share(server, effect, gold):
    ann, _ = await held_free_order(server, "homebrew")
    await server.moderator("mod rule", ruling="1", answer="done", effects=f"gold: 200; {effect}")
    await server.moderator("turn publish")
    assert f"**Gold:** {gold}" in await ann("status")


async def test_an_effect_lands_before_the_report_states_the_balance(server):
    ann, _ = await held_free_order(server, "shiva")
    await server.moderator("mod rule", ruling="1", answer="done", effects="money: 77")
    await server.moderator("turn publish")
    assert "You have 77 EP to spend" in await ann("report")


async def test_two_factions_cannot_be_given_one_name(server):
    ann, _ = await held_free_order(server, "homebrew")
    moderator = server.moderator
    assert "already called" in await moderator("mod edit", path="aurelia.name", value="CORVANE", reason="Union")
    assert "already called" in await moderator("mod rule", ruling="1", effects="aurelia.name: Corvane")
    assert "Aurelia" in await ann("status")


async def test_an_edit_shows_money_as_money(server):
    await server.play()
    moderator = server.moderator
    await moderator("mod edit", path="aurelia money", value="77.2250", reason="Set")
    edited = await moderator("mod edit", path="aurelia money", value="+1", reason="A gift")
    assert "77.23 → 78.23" in edited
    assert "⟨78.23⟩" in (await moderator.suggestions("mod edit", "path", "aurelia money"))[0]
    assert await moderator.suggestions("mod edit", "value", path="aurelia money") == ["78.23"]


@pytest.mark.parametrize("command", ["mod sheet", "mod amend"])
async def test_taking_a_file_of_secrets_is_audited(server, command):
    await server.play("homebrew")
    await server.moderator(command)
    assert f"/{command}" in await server.moderator("mod audit")


@pytest.mark.parametrize(("answer", "paid"), [("Confirm", False), ("Confirm, but keep the orders", True)])
async def test_the_moderator_chooses_what_becomes_of_an_unseated_players_orders(server, answer, paid):
    ann, ben = await server.play()
    await ann.order("transfer $50 to Corvane")
    asked = await server.moderator("game unseat", player="Player 1")
    assert "transfer $50 to Corvane" in asked
    await server.moderator.press(answer, asked)
    await server.resolve()
    assert ("+$50" in await ben("ledger")) == paid
