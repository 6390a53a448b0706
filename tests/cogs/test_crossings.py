"""Where features meet: held and paused turns, rollbacks and newcomers, with proposals and standing orders."""

import re

from bot.messages import Action
from tests.server import text_of
from tests.shown import NewMessages, actions, assert_only_in, refusal, time_tag

ANY_TIME = "<t:"


async def test_a_proposals_buttons_still_work_in_a_reopened_turn(server):
    ann, ben = await server.play("freeform")
    await ann("order add", text=f"propose alliance to {ben.home.name}")
    accept = ben.button_id("Accept")
    await server.resolve()
    assert "earlier turn" in refusal(await ben.press_gone(accept))
    await server.moderator.confirmed("turn rollback", reopen=True)
    await ben.press("Accept")
    assert server.game.orders(ben) == ["accept"]


async def test_an_unanswered_proposal_is_pointed_out_until_it_is_answered(server):
    ann, ben = await server.play("freeform")
    await ann("order add", text=f"propose alliance to {ben.home.name}")
    warning = f"Unanswered: {ann.home.name.title()} alliance"
    assert warning in ben.inbox
    assert warning in await ben("order list")
    assert warning in await ben("ready")
    await ben.press("Decline", under=ann.home.name.title())
    assert warning not in ben.inbox + (await ben("order list")).text


async def test_a_newcomer_is_told_of_what_was_proposed_to_the_computer(server):
    (ann,) = await server.play("freeform", players=1)
    (seat,) = await ann.suggestions("diplomacy propose", "faction")
    await ann("diplomacy propose", faction=seat, treaty="alliance")
    newcomer = server.person("Newcomer")
    await newcomer("game join")
    assert "Unanswered" in newcomer.inbox.partition("Welcome to")[0]
    await newcomer("diplomacy respond", answer="accept")
    assert server.game.orders(newcomer) == ["accept"]


async def test_a_newcomer_to_a_held_turn_is_not_offered_orders_that_cannot_be_given(server):
    (ann,) = await server.play(players=1)
    await ann.order("free: hold a regatta")
    await server.resolve()
    newcomer = server.person("Newcomer")
    await newcomer("game join")
    assert "next turn" in newcomer.inbox
    assert_only_in(Action.TAKE_ADVICE, actions(ann.home), not_in=actions(newcomer.home))
    [catch_up] = [one for one in newcomer.home.history() if "You join" in text_of([one])]
    assert re.findall(r"/[a-z]+", text_of([catch_up])) == ["/status"]


async def test_a_paused_game_promises_no_time_that_it_will_not_keep(server):
    (ann,) = await server.play("freeform", players=1)
    await ann.order("free: hold a regatta")
    await server.moderator("game pause")
    assert "paused" in await ann("ready")
    announcements = NewMessages(server.channel("announcements"))
    desk = NewMessages(server.moderator.home)
    await server.resolve()
    queue = await server.moderator("mod queue")
    assert "paused" in desk
    assert "paused" in queue
    said_while_paused = announcements.text + desk.text + queue.text
    await server.moderator("game resume")
    assert_only_in(ANY_TIME, await server.moderator("mod queue"), not_in=said_while_paused)


async def test_pausing_a_held_turn_is_announced_as_a_pause(server):
    (ann,) = await server.play("freeform", players=1)
    await ann.order("free: hold a regatta")
    await server.resolve()
    announcements = NewMessages(server.channel("announcements"))
    await server.moderator("game pause")
    assert "paused" in announcements


async def test_ready_says_when_the_turn_resolves_if_it_cannot_be_early(server):
    ann, _ = await server.play("freeform")
    await server.moderator("game settings", early=False)
    assert time_tag(server.game.deadline) in await ann("ready")


async def test_replacing_a_standing_order_says_that_it_ends(server):
    ann, _ = await server.play()
    await ann("order add", text="tax 1%", standing=True)
    replaced_standing = await ann.order("tax 1.5%")
    assert server.game.standing_orders(ann) == []
    assert_only_in("no longer stands", replaced_standing, not_in=await ann.order("tax 2%"))


async def test_an_ended_game_waits_for_nobody(server):
    ann, _ = await server.play("freeform")
    await server.moderator.confirmed("game end")
    assert "ended" in refusal(await ann("turn status"))


async def test_a_story_without_an_answer_is_told_which_answer_goes_with_it(server):
    (ann,) = await server.play("freeform", players=1)
    await ann.order("free: hold a regatta")
    await server.resolve()
    [number] = server.game.waiting_rulings
    unanswered = await server.moderator("mod rule", ruling=str(number), story="A triumph.")
    case = server.game.rulings[number]
    assert case.ruling.options["done"] in unanswered
    answered = await server.moderator("mod rule", ruling=str(number), answer="done")
    assert_only_in("`answer`", unanswered, not_in=answered)


async def test_joining_while_a_turn_resolves_leaves_the_seat_its_computer_orders(server):
    await server.play(factions=3)
    await server.bot.scheduler.close()
    await server.resolve()
    late = server.person("Late")
    await late("game join")
    await server.restart()
    assert server.game.turn == 2
    assert server.game.resolved_orders[server.game.faction_of(late)]
