"""Tickets, proposals and rulings stay true on screen, and two moderators never overwrite one another unawares."""

import re

import pytest
from sqlmodel import update

from bot.messages import Action
from bot.store.tables import Member
from tests.prepared_games import prepared
from tests.server import text_of
from tests.shown import NewMessages, actions, assert_only_in, prefilled, question, refusal


def card(person, words):
    """The text of the newest posted message in their channel that has those words."""
    texts = [text_of([message]) for message in person.home.history()]
    return [text for text in texts if words in text][-1]


async def second_moderator(server):
    other = server.person("Olga")
    await server.moderator("game promote", person=other)
    return other


async def test_a_tickets_card_shows_its_claim_and_answer_and_a_second_answer_is_warned(server):
    ann, _ = await server.play("freeform")
    first = server.moderator
    second = await second_moderator(server)
    await ann("pm", message="May I cross the river?")
    unclaimed = card(first, "Ticket 1")
    await first.press("Claim")
    assert server.game.tickets[0].claimed_by == first.id
    assert_only_in(first.actor.name, card(first, "Ticket 1"), not_in=unclaimed)
    form = await second.press("Reply")
    await first.submit(await first.press("Reply"), text="At the ford only.")
    assert "At the ford only." in card(first, "Ticket 1")
    assert_only_in("[Claim]", unclaimed, not_in=card(first, "Ticket 1"))

    warned = await second.submit(form, text="Never.")
    assert "At the ford only." in question(warned)
    assert "Never." not in ann.inbox
    await second.press("Confirm", warned)
    assert "Never." in ann.inbox
    assert "At the ford only." in await first("mod audit")


async def test_an_empty_or_repeated_answer_is_not_sent(server):
    ann, _ = await server.play("freeform")
    await ann("pm", message="Hello?")
    await server.moderator.submit(await server.moderator.press("Reply"), text=" \n ")
    assert server.game.open_tickets == [1]
    for _ in range(2):
        await server.moderator("mod reply", ticket="1", message="Hello!")
    assert ann.inbox.count("Hello!") == 1


async def test_a_proposals_card_follows_its_answer_and_lapses(server):
    ann, ben = await server.play("freeform")
    await ann("order add", text=f"propose alliance to {ben.home.name}")
    await ben.press("Accept")
    assert re.match("Accepted.*Player 2", card(ben, "proposes"))
    await ben("diplomacy respond", answer="decline")
    assert re.match("Declined.*Player 2", card(ben, "proposes"))
    declined = card(ben, "proposes")
    await ben("order cancel", order="1")
    assert_only_in("Player 2", declined, not_in=card(ben, "proposes"))
    assert Action.ACCEPT_OFFER in actions(ben.home)
    await server.restart()
    await server.resolve()
    assert card(ben, "proposes").startswith("Lapsed")
    assert Action.ACCEPT_OFFER not in actions(ben.home)


async def test_a_proposal_that_was_mirrored_or_left_to_the_computer_is_not_said_to_lapse(server):
    ann, ben, cho = await server.play(players=3)
    await ann.order(f"propose embassy to {ben.home.name}", f"propose embassy to {cho.home.name}")
    await ben.order(f"propose embassy to {ann.home.name}")
    await server.bot.database.execute(update(Member).where(Member.user_id == cho.id).values(away=True))
    await server.resolve()
    assert "proposed the same" in card(ben, "Aurelia proposes")
    assert "computer answered" in card(cho, "Aurelia proposes")


@pytest.mark.parametrize("retired", ["proposer", "recipient"])
async def test_a_proposals_card_says_that_either_party_was_retired(server, retired):
    ann, ben, _ = await server.play(players=3)
    await ann.order(f"propose embassy to {ben.home.name}")
    leaver = ann if retired == "proposer" else ben
    await server.moderator.insisting("mod edit", path=f"{leaver.home.name} active", value="no", reason="Left")
    await server.resolve()
    assert re.match("Lapsed.*out of the game", card(ben, "proposes"))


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


@prepared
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
    assert "Three days of song." in question(await second.submit(form, story="It rains."))
    assert question(await second.press("It fails, and the money is spent"))
    assert "Three days of song." in await second("mod rule", ruling="1")


@pytest.mark.parametrize("ruleset", ["nova-terra", "shiva", "new-edo", "star-powers", "homebrew", "freeform"])
async def test_the_forms_own_examples_work_and_a_story_alone_means_that_it_happened(server, ruleset):
    ann, _ = await held_free_order(server, ruleset)
    moderator = server.moderator
    form = await moderator.press("Write…", under="free order")
    examples = form.result.modal["components"][2]["description"].split("“")[1:]
    effects = "\n".join(example.partition("”")[0] for example in examples)
    await moderator.submit(form, story="Bells ring.", effects=effects)
    assert server.game.waiting_rulings == []
    [ruling] = [case for case in server.game.rulings.values() if case.verdict]
    assert ruling.answer == "done"
    assert len(ruling.verdict.effects) == len(examples) > 0
    await moderator("turn publish")
    report = await ann("report")
    assert "Bells ring." in report
    assert server.game.news("free-order", report.text)


async def test_refused_effects_are_still_in_the_box_and_are_returned_if_never_mended(server):
    await held_free_order(server, "homebrew")
    moderator = server.moderator
    await moderator.submit(await moderator.press("Write…"), effects="+5 gold\n+3 glod")
    await server.restart()
    form = await moderator.press("Write…")
    assert prefilled(form)["effects"] == "+5 gold\n+3 glod"
    desk = NewMessages(moderator.home)
    await moderator("turn publish")
    assert "+3 glod" in desk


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
    assert "77 EP to spend" in await ann("report")


async def test_two_factions_cannot_be_given_one_name(server):
    await held_free_order(server, "homebrew")
    moderator = server.moderator
    assert "already" in refusal(await moderator("mod edit", path="aurelia.name", value="CORVANE", reason="Union"))
    assert "already" in refusal(await moderator("mod rule", ruling="1", effects="aurelia.name: Corvane"))
    assert (await server.state()).name_of("aurelia") == "Aurelia"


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
    assert "transfer $50 to Corvane" in question(asked)
    await server.moderator.press(answer, asked)
    await server.resolve()
    assert (50 in server.game.ledger(ben)) == paid
