"""Games here start on Monday 2 March at 12:00 UTC, so a daily game's first deadline is Tuesday's 21:00."""

import asyncio
import re
import threading
from datetime import UTC, datetime, timedelta

import pytest

from bot.games.cycle import deadlines
from bot.store.tables import Phase
from tests.shown import NewMessages, assert_only_in, question, refusal, time_tag


def march(day, hour, minute=0):
    return datetime(2026, 3, day, hour, minute, tzinfo=UTC)


async def until(server, moment):
    await server.wait(seconds=(moment - server.clock.now).total_seconds())


async def turn_and_deadline(person):
    """Read the open turn's number and its deadline from `/turn status`."""
    text = (await person("turn status")).text
    stamp = re.search(r"<t:(\d+):f>", text)
    deadline = datetime.fromtimestamp(int(stamp[1]), UTC) if stamp else None
    return int(re.search(r"Turn (\d+)", text)[1]), deadline


async def twenty_minute_game(server, **settings):
    players = await server.play()
    await server.moderator("turn schedule", when="every 20m")
    if settings:
        await server.moderator("game settings", **settings)
    return players


async def test_locking_a_turn_parses_no_state_unless_a_silent_faction_is_owed_grace(server):
    ana, ben = await twenty_minute_game(server)
    await ana.order("tax 2%")

    def parses_to_answer(minutes):
        def answer(campaign):
            campaign.now += timedelta(minutes=minutes)
            deadlines.answer_alarm(campaign)
            return campaign.game.phase, campaign.has_read_position

        return server.bot.games.change_lazily(1, answer)

    assert await parses_to_answer(21) == (Phase.OPEN, True)
    assert await parses_to_answer(60) == (Phase.LOCKED, False)
    await server.wait(minutes=60)
    await ana.order("tax 3%")
    await ben.order("tax 3%")
    assert await parses_to_answer(120) == (Phase.LOCKED, False)


async def test_a_state_that_is_slow_to_parse_holds_up_no_other(server):
    await server.play()
    both_parsing = threading.Barrier(2, timeout=10)

    def parse_slowly(campaign):
        position = campaign.read_position()

        def wait_for_the_other():
            both_parsing.wait()
            return position

        campaign.read_position = wait_for_the_other
        return campaign.state.turn

    assert await asyncio.gather(*(server.bot.games.change_lazily(1, parse_slowly) for _ in range(2))) == [1, 1]


async def test_five_early_turns_in_an_hour_pile_up_no_days(server):
    players = await server.play()
    for _ in range(5):
        await server.wait(minutes=10)
        for player in players:
            await player.insisting("ready")
    assert await turn_and_deadline(players[0]) == (6, march(3, 21))


async def test_an_extension_moves_one_deadline_and_not_the_usual_hour(server):
    ana, _ = await server.play()
    await server.moderator("game settings", grace="none")
    assert "a while" in refusal(await server.moderator("turn extend", by="a while"))
    await server.moderator("turn extend", by="2h")
    assert time_tag(march(3, 23)) in server.read("announcements")
    await until(server, march(3, 22, 59))
    assert await turn_and_deadline(ana) == (1, march(3, 23))
    await server.wait(minutes=1)
    assert await turn_and_deadline(ana) == (2, march(4, 21))
    await server.moderator("turn extend")
    assert await turn_and_deadline(ana) == (2, march(5, 21))


async def test_a_paused_game_takes_orders_but_neither_reminds_nor_resolves(server):
    ana, ben = await server.play()
    await server.moderator("game pause")
    await ana.order("tax 2%")
    news = NewMessages(ben.home)
    await server.wait(days=9)
    await server.restart()
    assert "paused" in await ana("turn status")
    assert len(news) == 0
    assert "already" in refusal(await server.moderator("game pause"))
    assert "`/game resume`" in refusal(await server.moderator("turn extend"))

    await server.moderator("game resume")
    assert await turn_and_deadline(ana) == (1, march(12, 21))
    assert "tax 2%" in await ana("order list")
    assert "not paused" in refusal(await server.moderator("game resume"))


async def test_a_short_pause_leaves_the_deadline_where_it_was(server):
    ana, _ = await server.play()
    await server.moderator("game pause")
    await until(server, march(3, 12))
    await server.moderator("game resume")
    assert await turn_and_deadline(ana) == (1, march(3, 21))


async def test_a_table_that_became_ready_during_a_pause_resolves_on_resuming(server):
    players = await server.play()
    await server.moderator("game pause")
    for player in players:
        await player.insisting("ready")
    assert await turn_and_deadline(players[0]) == (1, None)
    await server.moderator("game resume")
    assert await turn_and_deadline(players[0]) == (2, march(3, 21))


async def test_a_turn_resolved_by_hand_during_a_pause_leaves_the_game_paused(server):
    ana, _ = await server.play()
    await server.moderator("game pause")
    await server.resolve()
    await server.wait(days=3)
    assert await turn_and_deadline(ana) == (2, None)
    await server.moderator("game resume")
    assert await turn_and_deadline(ana) == (2, march(6, 21))


async def test_reminders_go_once_each_to_factions_that_are_not_ready(server):
    ana, ben = await server.play()
    await ana.insisting("ready")
    for moment, sent in ((march(3, 14, 59), 0), (march(3, 15), 1), (march(3, 19), 1), (march(3, 20), 2)):
        await until(server, moment)
        assert ben.inbox.count("Reminder") == sent
    await server.restart()
    assert ben.inbox.count("Reminder") == 2
    assert server.pinged(ben.home) == [ben.id]
    assert "Reminder" not in ana.sees


async def test_a_reminder_says_what_will_go_wrong(server):
    ana, _ = await server.play("new-edo")
    listed = (await ana("order list")).text.partition("### Before the deadline\n")[2].splitlines()[0]
    await server.moderator("turn schedule", when="every 20m")
    news = NewMessages(ana.home)
    await server.wait(minutes=15)
    assert listed
    assert listed in news


async def test_reminders_can_be_turned_off(server):
    ana, _ = await twenty_minute_game(server, reminders=False)
    news = NewMessages(ana.home)
    await server.wait(minutes=15)
    assert len(news) == 0


async def test_the_deadline_waits_briefly_for_a_silent_faction_and_says_so(server):
    ana, ben = await twenty_minute_game(server)
    await ana.order("tax 2%")
    await server.wait(minutes=20)
    assert await turn_and_deadline(ana) == (1, march(2, 12, 22))
    assert time_tag(march(2, 12, 22)) in server.read("announcements")
    assert "1 grace period" in ben.inbox
    assert_only_in("the turn waits", ben.inbox, not_in=ana.inbox)
    await ben.order("tax 1.5%")
    await server.wait(minutes=2)
    assert "1.5%" in server.game.news("tax", ben.inbox)
    assert await turn_and_deadline(ana) == (2, march(2, 12, 40))


@pytest.mark.parametrize("settings", [{"grace": "none"}, {"graces": 0}])
async def test_grace_can_be_set_to_none(server, settings):
    ana, _ = await twenty_minute_game(server, **settings)
    await server.wait(minutes=20)
    assert await turn_and_deadline(ana) == (2, march(2, 12, 40))


async def test_ready_with_no_orders_is_not_absence(server):
    ana, ben = await twenty_minute_game(server, takeover=1)
    await ana.insisting("ready")
    await ben.order("tax 2%")
    await server.wait(minutes=20)
    assert await turn_and_deadline(ana) == (2, march(2, 12, 40))
    assert server.game.taken_over == set()


async def test_leaving_and_rejoining_earns_no_new_grace_but_a_new_player_has_their_own(server):
    ana, ben = await twenty_minute_game(server, graces=1)
    await ana.insisting("ready")
    await server.wait(minutes=20)
    assert "last grace" in ben.inbox
    await server.wait(minutes=2)

    await ben.confirmed("game leave")
    await ben("game join")
    await ana.insisting("ready")
    await until(server, march(2, 12, 40))
    assert await turn_and_deadline(ana) == (3, march(2, 13))

    await server.moderator.confirmed("game replace", player="Player 2", newcomer=server.person("Cy"))
    await ana.insisting("ready")
    await until(server, march(2, 13))
    assert await turn_and_deadline(ana) == (3, march(2, 13, 2))


async def miss_turns(server, present, turns):
    for _ in range(turns):
        await present.insisting("ready")
        await server.resolve()


async def test_after_three_misses_in_a_row_the_computer_takes_over(server):
    ana, ben = await server.play()
    await miss_turns(server, ana, 2)
    assert "one more" in ben.inbox
    await ben.insisting("ready")
    await ana.insisting("ready")
    await miss_turns(server, ana, 2)
    assert server.game.taken_over == set()

    await miss_turns(server, ana, 1)
    assert "3 turns" in ben.inbox
    assert server.game.taken_over == {"corvane"}
    assert "**Played by the computer:** Corvane" in await ana("turn status")
    await ana.insisting("ready")
    assert server.game.turn == 8
    assert "Corvane · Turn 7" in ben.inbox


@pytest.mark.parametrize("way", ["button", "order", "ready", "join"])
async def test_any_sign_of_life_takes_the_seat_back(server, way):
    ana, ben = await twenty_minute_game(server, takeover=1)
    await miss_turns(server, ana, 1)
    await ana.insisting("ready")
    await server.restart()
    assert server.game.taken_over == {"corvane"}
    assert set(server.game.authors(ben)) == {None}
    listed_while_away = await ben("order list")
    talk = NewMessages(server.channel("talk"))
    await {
        "button": lambda: ben.press("I am back"),
        "order": lambda: ben.order("tax 2%"),
        "ready": lambda: ben("ready"),
        "join": lambda: ben("game join"),
    }[way]()
    assert server.game.taken_over == set()
    assert "Corvane" in talk
    assert set(server.game.authors(ben)) <= {ben.id}
    assert_only_in("By the computer", listed_while_away, not_in=await ben("order list"))


async def test_a_newcomer_may_take_a_seat_that_the_computer_has_taken_over(server):
    ana, ben = await twenty_minute_game(server, takeover=1)
    cy = server.person("Cy")
    corvane = ben.home
    assert "taken" in refusal(await cy("game join"))
    await miss_turns(server, ana, 1)
    await cy("game join")
    assert server.game.faction_of(cy) == "corvane"
    assert cy.can_read(corvane)
    assert not ben.can_read(corvane)
    assert server.pinged(server.channel("talk")) == [ben.id]
    assert "Corvane" in refusal(await ben("game join", faction="Corvane"))


async def test_a_turn_that_is_rolled_back_and_resolved_again_is_one_miss(server):
    ana, _ = await twenty_minute_game(server, takeover=2)
    await miss_turns(server, ana, 1)
    await server.moderator.confirmed("turn rollback")
    await server.moderator("turn publish")
    assert server.game.taken_over == set()
    assert server.game.ready == set()
    assert await turn_and_deadline(ana) == (2, march(2, 12, 20))


async def test_setting_a_schedule_tells_the_moderator_of_the_grace_period(server):
    await server.create()
    reply = await server.moderator("turn schedule", when="daily 21:00")
    assert re.search("1 hour.*2 times", reply.text)
    assert f"start now\n- {time_tag(march(3, 21))}" in reply


async def test_takeover_can_be_turned_off(server):
    ana, ben = await twenty_minute_game(server, takeover=0)
    news = NewMessages(ben.home)
    await miss_turns(server, ana, 3)
    assert server.game.taken_over == set()
    assert_only_in("computer", await ana("game settings"), not_in=news)


async def test_after_downtime_players_get_a_window_and_the_turn_resolves_once(server):
    ana, ben = await server.play()
    await ana.order("tax 1.5%")
    server.clock.now = march(8, 10)
    await server.restart()
    await server.restart()
    assert await turn_and_deadline(ana) == (1, march(8, 16))
    assert server.read("announcements").count("offline") == ben.inbox.count("offline") == 1

    await until(server, march(8, 16))
    assert ana.inbox.count("Tax at 1.5% raised") == 1
    assert await turn_and_deadline(ana) == (2, march(9, 21))


@pytest.mark.parametrize(
    ("back_at", "due"),
    [
        pytest.param(march(3, 15, 1), march(3, 21), id="a restart across a reminder changes nothing"),
        pytest.param(march(3, 20, 50), march(4, 2, 50), id="hours lost just before the deadline are made up"),
    ],
)
async def test_downtime_that_ends_before_the_deadline(server, back_at, due):
    ana, _ = await server.play()
    server.clock.now = back_at
    await server.restart()
    assert await turn_and_deadline(ana) == (1, due)


async def test_a_game_keeps_its_local_hour_across_a_clock_change(server):
    ana, _ = await server.play()
    await server.moderator("game settings", grace="none")
    server.clock.now += timedelta(days=1)
    await server.moderator("turn schedule", when="Sat 20:00 America/New_York")
    await until(server, march(8, 1))
    assert await turn_and_deadline(ana) == (2, march(15, 0))


async def test_a_schedule_says_which_zone_it_took_and_survives_a_restart(server):
    ana, _ = await server.play()
    assert "America/New_York" in await server.moderator("turn schedule", when="every other Sunday 8pm EST")
    await server.restart()
    assert await turn_and_deadline(ana) == (1, march(9, 0))
    await server.moderator("turn extend")
    assert await turn_and_deadline(ana) == (1, march(23, 0))


async def test_a_date_or_a_timestamp_sets_this_turns_deadline_alone(server):
    ana, _ = await server.play()
    await server.moderator("turn extend", by=f"<t:{int(march(6, 18).timestamp())}:F>")
    assert await turn_and_deadline(ana) == (1, march(6, 18))
    assert "Europe/Berlin" in await server.moderator("turn extend", by="until 7 March 20:00 CET")

    asked = await server.moderator("turn schedule", when="5 March 9am UTC")
    assert "sooner" in question(asked)
    assert await turn_and_deadline(ana) == (1, march(7, 19))
    await server.moderator.press("Confirm", asked)
    assert await turn_and_deadline(ana) == (1, march(5, 9))
    await server.moderator("turn extend")
    assert await turn_and_deadline(ana) == (1, march(5, 21))
