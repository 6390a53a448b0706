"""Held turns, rulings and previews. In The River Kingdoms a faction starts with 10 gold."""

import asyncio
import re

import pytest

from bot.games.access import Caller, Person
from bot.games.desk import judging
from bot.games.desk.verdicts import Reply
from tests.rules.homebrew.table import EXAMPLES

LADDER = next(path for path in EXAMPLES if path.stem == "ladder")


def published(server, turn=1):
    return f"Gazette · Turn {turn}" in server.read("announcements")


async def held_festival(server, players=2):
    people = await server.play("homebrew", players)
    await people[0].order("free 4: hold a festival")
    await server.resolve()
    return people


@pytest.mark.parametrize(
    ("review", "order", "held"),
    [
        pytest.param("needed", "free: hold a festival", True, id="a free order needs a human"),
        pytest.param("needed", "attempt: open a school for clerks", False, id="a routine ruling does not"),
        pytest.param("never", "free: hold a festival", False, id="never"),
        pytest.param("always", None, True, id="always, even with nothing to judge"),
    ],
)
async def test_when_a_turn_is_held(server, review, order, held):
    ann, ben = await server.play("freeform")
    await server.moderator("game settings", review=review)
    if order:
        await ann.order(order)
    await ann("ready")
    await ben("ready")
    assert published(server) != held
    assert ("Turn 1 is held" in server.moderator.inbox) == held


async def test_a_held_turn_shares_the_queue_with_tickets_and_takes_no_more_orders(server):
    ann, ben = await held_festival(server)
    await ben("pm", message="When is the harvest?")
    await server.restart()

    queue = await server.moderator("mod queue")
    for words in ("Aurelia's free order", "4 Gold", "> hold a festival", "Default: Nothing happens", "the harvest?"):
        assert words in queue
    assert "closed" in await ann("order add", text="buy farm")
    assert "with the moderator" in await ben("turn status")
    assert "festival" not in ben.sees


async def test_each_ruling_takes_one_tap_and_the_last_leads_to_publishing(server):
    players = await server.play("homebrew", 3)
    for player in players:
        await player.order(f"free 4: festival {player.id}")
    await server.resolve()

    shown = None
    for _ in players:
        assert not published(server)
        shown = await server.moderator.press("It is done", shown)
    assert "No ruling waits" in shown
    await server.moderator.press("Publish", shown)
    for player in players:
        assert "Your free order was carried out" in player.inbox
        assert "Free order −4 Gold" in player.inbox
    assert "already been published" in await server.moderator.press("Publish", shown)
    assert "turn that is over" in await server.moderator.press("It is done")
    assert not published(server, 2)


async def test_accepting_every_default_then_publishing(server):
    ann, _ = await held_festival(server)
    assert "No ruling waits" in await server.moderator.press("Accept all defaults")
    assert "unanswered" not in await server.moderator("turn publish")
    assert "came to nothing and cost nothing" in ann.inbox


async def test_an_answer_carries_a_story_and_effects_and_only_the_story_is_told(server):
    ann, ben = await held_festival(server)
    effects = "+5 gold; corvane unrest: 1"
    ruled = await server.moderator("mod rule", ruling="1", answer="done", story="@everyone **dances**", effects=effects)
    assert "unrest: 0 → 1" in ruled
    assert "Your story goes with it" in await server.moderator("mod rule", ruling="#1", answer="fails")
    await server.moderator("turn publish")

    assert "Your free order failed" in ann.inbox
    assert "> hold a festival\n*The moderator writes:*\n> @\u200beveryone **dances**" in ann.inbox
    assert "Moderator's ruling +5 Gold" in ann.inbox
    assert "dances" not in ben.sees
    assert "unrest" not in ann.sees + ben.sees
    assert "unrest: 0 → 1" in server.moderator.inbox


async def test_a_slip_in_the_form_keeps_the_story_and_the_ruling_still_waits(server):
    ann, _ = await held_festival(server)
    moderator = server.moderator
    slip = await moderator.submit(await moderator.press("Write…"), answer=["0"], story="Three days", effects="+5 glod")
    assert "still waits" in slip
    assert "glod" in slip
    form = await moderator.press("Write…", slip)
    assert "Three days" in str(form.result.modal)
    assert "No ruling waits" in await moderator.submit(form, answer=["0"], story="Four days", effects="+5 Gold")
    await moderator("turn publish")
    assert "> Four days" in ann.inbox


async def test_a_bad_answer_is_named_and_changes_nothing(server):
    await held_festival(server)
    for options, cause in (
        ({"ruling": "7", "answer": "done"}, "no ruling “7”"),
        ({"ruling": "1", "answer": "maybe"}, "no answer called “maybe”"),
        ({"ruling": "1", "answer": "done", "effects": "more gold"}, "cannot read the effect “more gold”"),
        ({"ruling": "1", "answer": "done", "effects": "turn: 9"}, "changes only as turns are played"),
    ):
        assert cause in await server.moderator("mod rule", **options)
    assert "Default: Nothing happens" in await server.moderator("mod rule", ruling="1")
    assert "Nothing happens, at no cost ⟨the default⟩" in await server.moderator.suggestions(
        "mod rule", "answer", ruling="1"
    )


async def test_one_answer_can_do_away_with_another_ruling_and_raise_it_again(server):
    ann, _ = await server.play("homebrew", scenario=(LADDER.name, LADDER.read_bytes()))
    await ann.order('project "Sky Bridge" with 1: it joins the two peaks')
    await server.resolve()
    moderator = server.moderator
    bonus = await moderator("mod rule", ruling="2")
    assert "What bonus" in bonus

    assert "does away with ruling 2" in await moderator("mod rule", ruling="1", answer="0")
    assert "no longer arises" in await moderator.press("Keep the default", bonus)
    raised = await moderator("mod rule", ruling="1", answer="30")
    assert "raises ruling 2" in raised
    assert "What bonus" in raised
    assert "could not be used" in await moderator("mod rule", ruling="2", answer="+1 moonbeams")


async def test_an_answered_ruling_waits_again_when_its_question_changes(server):
    ann, _ = await server.play("freeform")
    await ann.order("attempt: tame the river")
    moderator = server.moderator
    await moderator("turn preview")
    card = await moderator("mod rule", ruling="1")
    await moderator.press("Triumph", card)
    await moderator("mod edit", path=f"{ann.home.name}.name", value="Aurum", reason="A new dynasty")
    await server.resolve()
    assert "Aurum" in await moderator("mod queue")
    assert "Your earlier answer, to confirm: Triumph" in moderator.inbox
    assert "has changed" in await moderator.press("Failure", card)


async def test_a_routine_ruling_can_be_overruled_from_a_preview_without_a_hold(server):
    ann, _ = await server.play("freeform")
    await ann.order("attempt: open a school for clerks")
    assert "come up when a turn is held" in await server.moderator("mod rule", ruling="1", answer="triumph")
    await server.moderator("turn preview")
    queue = await server.moderator("mod queue")
    assert re.search(r"Routine\n.*Ruling 1.*\n> open a school for clerks\n.*Default: .*d20: \d", queue.text)
    other = "Failure" if "Default: Triumph" in queue else "Triumph"
    await server.moderator("mod rule", ruling="1", answer=other)
    await server.resolve()
    assert other in await ann("report")


async def test_a_hold_runs_out_into_the_defaults_but_not_under_a_moderator_at_work(server):
    ann, ben = await server.play("homebrew")
    assert "from a minute to a year" in await server.moderator("game settings", hold="none")
    await server.moderator("game settings", hold="1h")
    await ann.order("free: hold a festival")
    await ben.order("free: hold a fair")
    await server.resolve()
    await server.wait(minutes=59)
    await server.moderator.press("It is done")
    await server.wait(minutes=9)
    assert not published(server)
    await server.wait(minutes=2)
    assert published(server)
    assert "The default stands for 1 unanswered ruling" in server.moderator.inbox
    assert sorted("was carried out" in player.inbox for player in (ann, ben)) == [False, True]


async def test_a_hold_can_be_extended_and_stops_while_the_game_is_paused(server):
    await held_festival(server)
    await server.moderator("turn extend", by="2h")
    await server.wait(hours=7)
    await server.moderator("game pause")
    await server.wait(days=3)
    await server.moderator("game resume")
    await server.wait(hours=5)
    assert not published(server)
    await server.wait(hours=1)
    assert published(server)


async def test_a_player_who_leaves_a_held_turn_does_not_change_it(server):
    ann, _ = await held_festival(server)
    before = await (await server.moderator("turn preview")).file()
    await ann.confirmed("game leave")
    assert await (await server.moderator("turn preview")).file() == before


async def test_a_preview_tells_players_nothing_until_the_gazette_notes_it(server):
    ann, _ = await server.play("homebrew")
    await ann.order("raid Corvane")
    seen = ann.sees
    await server.moderator("turn preview", faction="Aurelia")
    await server.moderator("turn preview")
    await server.moderator("game export")
    assert ann.sees == seen
    await server.moderator.confirmed("turn publish")
    await server.moderator("game settings", review="always")
    await server.resolve()
    await server.moderator("turn preview")
    await server.moderator("turn publish")

    assert published(server, 2)
    for note in ("previewed this turn while orders were open", "exported the game while orders were open"):
        assert server.read("announcements").count(note) == 1
        assert note in await ann("news", turn=1)


async def test_two_moderators_judging_at_once_both_have_their_way(server):
    ann, ben = await server.play("homebrew")
    await ann.order("free: hold a festival")
    await ben.order("free: hold a fair")
    await server.resolve()
    caller = Caller(Person(server.moderator.id, "Moderator"), server.offline.guild.id, None)
    answers = (judging.rule(number, Reply("done", effects="+5 gold")) for number in "12")
    await asyncio.gather(*(server.bot.games.run(caller, answer) for answer in answers))
    await server.moderator("turn publish")
    for player in (ann, ben):
        assert "Moderator's ruling +5 Gold" in player.inbox
