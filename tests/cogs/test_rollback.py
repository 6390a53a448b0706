import re

import pytest

from bot.games.record.verification import verify
from bot.messages import Action
from rules.core.turns.events import FOR_THE_RECORD
from tests.exports import assert_verifies, exported_archive
from tests.prepared_games import prepared
from tests.shown import NewMessages, actions, assert_only_in, listed_as, question, refusal


@prepared
async def played_turn(server, **options):
    ann, ben = await server.play("homebrew", **options)
    await ann.order("raid Corvane", "buy farm")
    await server.resolve()
    assert "Raid" in ann.inbox
    return ann, ben


def open_secrets(server):
    return re.findall(r"came from the secret `(\w+)`", server.read("announcements"))


async def test_by_default_the_turn_is_held_with_its_orders_and_dice_and_comes_out_the_same(server):
    ann, _ = await played_turn(server, factions=4)
    report = (await ann("report")).text
    await server.person("Newcomer")("game join")
    announcements = NewMessages(server.channel("announcements"))
    await server.moderator.confirmed("turn rollback", reason="I misread the map")
    assert re.search(r"Turn 1, Year 1201.*rolled back.*> I misread the map", announcements.text, re.S)
    assert server.game.is_held
    assert "closed" in refusal(await ann("order add", text="buy pikemen"))
    assert "raid Corvane" in await ann("order list")
    assert "resolved" in refusal(await ann("report"))

    await server.restart()
    await server.resolve()
    assert (await ann("report")).text == report
    assert "replace" in server.game.news(FOR_THE_RECORD, (await ann("news")).text)
    first, second = (one for one in (await exported_archive(server.moderator)).snapshots() if one.state["turn"] == 2)
    assert (first.state, first.record.rolls) == (second.state, second.record.rolls)
    assert len(set(open_secrets(server))) == 1


async def test_a_correction_is_published_and_the_next_turns_orders_come_back_as_drafts(server):
    ann, ben = await played_turn(server)
    await ann.order("buy pikemen")
    await ann("diplomacy propose", faction="Corvane", treaty="truce")
    await ben.press("Accept")
    await ann("ready")
    await server.moderator("mod announce", message="A comet", when="with the results")
    await server.moderator.confirmed("turn rollback")
    await server.moderator("mod order", faction="Aurelia", cancel="1")
    await server.moderator("turn publish")

    assert_only_in("Raid", ann.inbox, not_in=await ann("report"))
    assert re.search(r"back as drafts.*[Pp]ikemen.*truce", ann.inbox, re.S)
    assert server.game.orders(ben) == ["accept"]
    assert server.game.ready == set()
    assert listed_as("Not ready", await ann("turn status")) == "Aurelia and Corvane"
    assert "comet" not in ann.sees
    await server.resolve()
    assert [tie.other for tie in (await server.state()).ties_of("corvane")] == ["aurelia"]
    assert "truce" in (await ben("report")).text.lower()
    assert "comet" in ann.sees
    await assert_verifies(server, states=5)


async def test_reopening_gives_a_new_deadline_and_new_secrets_and_orders_can_change(server):
    ann, ben = await played_turn(server)
    await server.wait(hours=30)
    await server.moderator.confirmed("turn rollback", reopen=True)
    announcements = server.read("announcements")
    first, again = re.findall(
        r"Turn 1, Year 1201 is open\nOrders are due <t:(\d+).*?secret `(\w+)`", announcements, re.S
    )
    assert int(again[0]) > server.clock.now.timestamp() > int(first[0]) - 4 * 3600
    assert first[1] != again[1]

    await ann("order cancel", order="1")
    assert server.game.orders(ann) == ["buy-farm"]
    await ann("ready")
    await ben("ready")
    report = await ann("report")
    assert_only_in("Raid", ann.inbox, not_in=report)
    assert "Farm" in report
    assert len(set(open_secrets(server))) == 2


async def test_rolling_back_twice_warns_of_undone_edits_and_erases_nothing(server):
    ann, _ = await played_turn(server)
    await ann.order("buy pikemen")
    await server.resolve()
    moderator = server.moderator
    await moderator("mod edit", path="aurelia gold", value="777", reason="A windfall")
    asked = await moderator("turn rollback")
    assert "1 change" in question(asked)
    await moderator.press("Confirm", asked)
    await moderator.confirmed("turn rollback")
    assert "resolved" in refusal(await moderator("turn rollback"))
    assert "**Gold:** 10" in await ann("status")

    await server.wait(days=1)
    assert "pikemen" in (await ann("order list")).text.lower()
    kinds = [snapshot.change.type for snapshot in verify(await exported_archive(server.moderator))]
    assert kinds == ["set-up", "turn", "turn", "turn", "edit", "turn"]


async def test_a_confirmation_does_not_roll_back_a_later_turn_than_it_named(server):
    await played_turn(server)
    asked = await server.moderator("turn rollback")
    await server.resolve()
    assert "turn 2" in question(await server.moderator.press("Confirm", asked))
    assert server.game.turn == 3


async def test_the_turn_that_ended_a_game_can_be_rolled_back_but_not_a_moderators_ending(server):
    ann, _ = await server.play("homebrew")
    moderator = server.moderator
    await moderator("mod edit", path="house.ending.turn", value="1", reason="A slip")
    await server.resolve()
    assert server.game.has_ended
    await moderator.confirmed("turn rollback")
    await moderator("mod edit", path="house.ending.turn", value="24", reason="Put right")
    await moderator("turn publish")
    await ann.order("buy farm")
    await moderator.confirmed("game end")
    assert "ended" in refusal(await moderator("turn rollback"))


async def test_a_newcomer_who_took_over_a_faction_since_keeps_it(server):
    await server.play("star-powers")
    await server.resolve()
    newcomer = server.person("Newcomer")
    await newcomer("game join")
    assert server.game.faction_of(newcomer)
    await server.moderator.confirmed("turn rollback")
    await server.moderator("turn publish")
    assert "Turn 1" in await newcomer("report")
    kinds = [snapshot.change.type for snapshot in verify(await exported_archive(server.moderator))]
    assert kinds == ["set-up", "turn", "turn", "take-over", "take-over", "turn"]


async def test_the_next_turns_rulings_and_stories_outlive_a_rollback(server):
    ann, _ = await played_turn(server)
    await ann.order("free: hold a festival")
    await server.resolve()
    await server.moderator("mod rule", ruling="1", answer="done", story="Three days of song.", effects="+5 gold")
    await server.moderator.confirmed("turn rollback")
    await server.moderator("turn publish")
    await server.resolve()
    report = await ann("report", turn=2)
    assert "Three days of song." in report
    assert "ruling +5 Gold" in report


async def test_the_confirmation_names_the_edits_that_it_undoes_and_those_who_were_told_are_told(server):
    ann, ben = await played_turn(server)
    moderator = server.moderator
    await moderator("mod edit", path="aurelia gold", value="+500", reason="A windfall")
    await moderator("mod edit", path="house.ending.turn", value="30", reason="A longer game")
    asked = await moderator("turn rollback")
    assert "A windfall" in asked
    assert "24 → 30" in asked
    await moderator.press("Confirm", asked)
    assert (ann.inbox.count("A windfall"), ben.sees.count("A windfall")) == (2, 0)
    assert server.read("announcements").count("A longer game") == 2


async def test_republishing_unchanged_brings_back_the_computers_proposals_and_their_answers(server):
    (ann,) = await server.play(players=1, factions=6)
    for _ in range(6):
        await server.resolve()
        offers = await ann.suggestions("diplomacy respond", "proposal")
        if offers:
            break
    await ann("diplomacy respond", answer="accept", proposal=offers[0])
    orders = (await ann("order list")).text
    await server.moderator.confirmed("turn rollback")
    await server.moderator("turn publish")
    assert await ann.suggestions("diplomacy respond", "proposal") == offers
    assert (await ann("order list")).text == orders


async def test_an_answer_to_a_proposal_that_does_not_come_back_is_dropped_in_words(server):
    ann, ben = await played_turn(server)
    await ann("diplomacy propose", faction="Corvane", treaty="truce")
    await ben.press("Accept")
    await server.moderator.confirmed("turn rollback")
    await server.moderator("mod edit", path="aurelia.seat", value="no", reason="A minor power now")
    await server.moderator("turn publish")
    assert "dropped" in ben.inbox
    assert server.game.orders(ben) == []


async def test_a_quick_game_leaves_time_to_correct_a_rollback(server):
    ann, _ = await played_turn(server)
    await server.moderator("turn schedule", when="every 20m")
    await server.moderator.confirmed("turn rollback")
    await server.wait(hours=23)
    assert server.game.is_held
    await server.wait(hours=1)
    assert "Raid" in await ann("report")


async def test_the_turn_after_a_rollback_can_be_missed(server):
    ann, ben = await server.play("freeform")
    await server.moderator("game settings", takeover=2)
    await server.resolve()
    await server.moderator.confirmed("turn rollback")
    await server.moderator("turn publish")
    await ann("ready")
    assert server.game.taken_over == set()
    await server.resolve()
    assert_only_in(Action.RETURN_TO_SEAT, actions(ben.home), not_in=actions(ann.home))


@pytest.mark.parametrize(("answer", "paid"), [("Confirm", False), ("Confirm, but keep the orders", True)])
async def test_unseating_a_player_also_settles_the_orders_that_a_rollback_set_aside(server, answer, paid):
    ann, ben = await server.play()
    await server.resolve()
    await ann.order("transfer $50 to Corvane")
    await server.moderator.confirmed("turn rollback")
    asked = await server.moderator("game unseat", player="Player 1")
    assert "transfer" in question(asked)
    await server.moderator.press(answer, asked)
    await server.moderator("turn publish")
    await server.resolve()
    assert (50 in server.game.ledger(ben)) == paid
