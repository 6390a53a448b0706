"""Held turns, rulings and previews. In The River Kingdoms a faction starts with 10 gold."""

import asyncio
import re

import pytest

from bot.games.access import Caller, Person
from bot.games.desk import judging
from bot.games.desk.verdicts import Reply
from bot.messages import Action
from rules.core.history.changes import BY_A_RULING
from tests.prepared_games import prepared
from tests.rules.homebrew.table import EXAMPLES
from tests.shown import NewMessages, actions, assert_only_seen_by, gazettes, prefilled, refusal, success

LADDER = next(path for path in EXAMPLES if path.stem == "ladder")
LEFT_TO_DEFAULTS = "unanswered ruling"


def published(server, turn=1):
    return len(gazettes(server)) >= turn


@prepared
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
    assert server.game.is_held == held
    assert (Action.PUBLISH_TURN in actions(server.moderator.home)) == held


async def test_a_held_turn_shares_the_queue_with_tickets_and_takes_no_more_orders(server):
    ann, ben = await held_festival(server)
    await ben("pm", message="When is the harvest?")
    await server.restart()

    queue = await server.moderator("mod queue")
    [case] = server.game.rulings.values()
    default = case.ruling.options[case.ruling.default]
    for words in (case.ruling.question, "Aurelia", "4 Gold", "> hold a festival", default, "the harvest?"):
        assert words in queue
    assert "closed" in refusal(await ann("order add", text="buy farm"))
    assert "moderator" in await ben("turn status")
    assert_only_seen_by("festival", ann)


async def test_each_ruling_takes_one_tap_and_the_last_leads_to_publishing(server):
    players = await server.play("homebrew", 3)
    for player in players:
        await player.order(f"free 4: festival {player.id}")
    await server.resolve()

    shown = None
    for _ in players:
        assert not published(server)
        shown = await server.moderator.press("It is done", shown)
    assert server.game.waiting_rulings == []
    assert "No ruling" in shown
    await server.moderator.press("Publish", shown)
    for player in players:
        assert "carried out" in server.game.news("free-order", player.inbox)
        assert "−4 Gold" in player.inbox
    assert "published" in refusal(await server.moderator.press("Publish", shown))
    assert "over" in refusal(await server.moderator.press("It is done"))
    assert not published(server, 2)


async def test_accepting_every_default_then_publishing(server):
    ann, _ = await held_festival(server)
    await server.moderator.press("Accept all defaults")
    assert server.game.waiting_rulings == []
    assert server.game.rulings[1].row.settled
    desk = NewMessages(server.moderator.home)
    reply = await server.moderator("turn publish")
    assert server.game.turn == 2
    assert LEFT_TO_DEFAULTS not in reply.text + desk.text
    assert "cost nothing" in server.game.news("free-order", ann.inbox)


async def test_an_answer_carries_a_story_and_effects_and_only_the_story_is_told(server):
    ann, _ = await held_festival(server)
    effects = "+5 gold; corvane unrest: 1"
    ruled = await server.moderator("mod rule", ruling="1", answer="done", story="@everyone **dances**", effects=effects)
    assert "unrest: 0 → 1" in ruled
    assert "story" in success(await server.moderator("mod rule", ruling="#1", answer="fails"))
    assert server.game.rulings[1].verdict.story == "@everyone **dances**"
    await server.moderator("turn publish")

    assert "failed" in server.game.news("free-order", ann.inbox)
    assert re.search(r"> hold a festival\n.*\n> @\u200beveryone \*\*dances\*\*", ann.inbox)
    assert f"{BY_A_RULING} +5 Gold" in ann.inbox
    assert_only_seen_by("dances", ann)
    assert_only_seen_by("unrest", server.moderator)
    assert "unrest: 0 → 1" in server.moderator.inbox


async def test_a_slip_in_the_form_keeps_the_story_and_the_ruling_still_waits(server):
    ann, _ = await held_festival(server)
    moderator = server.moderator
    slip = await moderator.submit(await moderator.press("Write…"), answer=["0"], story="Three days", effects="+5 glod")
    assert server.game.waiting_rulings == [1]
    assert "glod" in slip
    form = await moderator.press("Write…", slip)
    assert prefilled(form)["story"] == "Three days"
    await moderator.submit(form, answer=["0"], story="Four days", effects="+5 Gold")
    assert server.game.waiting_rulings == []
    await moderator("turn publish")
    assert "> Four days" in ann.inbox


async def test_a_bad_answer_is_named_and_changes_nothing(server):
    await held_festival(server)
    for options, cause in (
        ({"ruling": "7", "answer": "done"}, "“7”"),
        ({"ruling": "1", "answer": "maybe"}, "“maybe”"),
        ({"ruling": "1", "answer": "done", "effects": "more gold"}, "“more gold”"),
        ({"ruling": "1", "answer": "done", "effects": "turn: 9"}, "turns"),
    ):
        assert cause in refusal(await server.moderator("mod rule", **options))
    case = server.game.rulings[1]
    default = case.ruling.options[case.ruling.default]
    assert case.verdict is None
    assert default in await server.moderator("mod rule", ruling="1")
    assert f"{default} ⟨the default⟩" in await server.moderator.suggestions("mod rule", "answer", ruling="1")


async def test_one_answer_can_do_away_with_another_ruling_and_raise_it_again(server):
    ann, _ = await server.play("homebrew", scenario=(LADDER.name, LADDER.read_bytes()))
    await ann.order('project "Sky Bridge" with 1: it joins the two peaks')
    await server.resolve()
    moderator = server.moderator
    bonus = await moderator("mod rule", ruling="2")
    asked = server.game.rulings[2].ruling.question
    assert "bonus" in asked
    assert asked in bonus

    assert "away with ruling 2" in await moderator("mod rule", ruling="1", answer="0")
    assert list(server.game.rulings) == [1]
    assert "no longer arises" in refusal(await moderator.press("Keep the default", bonus))
    raised = await moderator("mod rule", ruling="1", answer="30")
    assert "raises ruling 2" in raised
    assert list(server.game.rulings) == [1, 2]
    assert asked in raised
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
    assert re.search("earlier answer.*Triumph", moderator.inbox)
    assert server.game.waiting_rulings == [1]
    assert "changed" in refusal(await moderator.press("Failure", card))


async def test_a_routine_ruling_can_be_overruled_from_a_preview_without_a_hold(server):
    ann, _ = await server.play("freeform")
    await ann.order("attempt: open a school for clerks")
    assert "held" in refusal(await server.moderator("mod rule", ruling="1", answer="triumph"))
    await server.moderator("turn preview")
    queue = await server.moderator("mod queue")
    assert re.search(r"Routine\n.*Ruling 1.*\n> open a school for clerks\n.*Default: .*d20: \d", queue.text)
    assert server.game.rulings[1].ruling.routine
    other = "Failure" if server.game.rulings[1].answer == "triumph" else "Triumph"
    await server.moderator("mod rule", ruling="1", answer=other)
    await server.resolve()
    assert other in await ann("report")


async def test_a_hold_runs_out_into_the_defaults_but_not_under_a_moderator_at_work(server):
    ann, ben = await server.play("homebrew")
    assert "hold" in refusal(await server.moderator("game settings", hold="none"))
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
    assert f"1 {LEFT_TO_DEFAULTS}" in server.moderator.inbox
    assert sorted("carried out" in server.game.news("free-order", player.inbox) for player in (ann, ben)) == [
        False,
        True,
    ]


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
    for note in ("previewed", "exported"):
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
        assert f"{BY_A_RULING} +5 Gold" in player.inbox
