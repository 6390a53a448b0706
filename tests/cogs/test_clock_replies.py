"""What the bot says of the clock is true in every phase."""

from datetime import UTC, datetime

from tests.shown import assert_only_in, time_tag


async def test_a_new_schedule_says_when_it_takes_time_from_the_open_turn(server):
    await server.play("freeform")
    await server.moderator("turn extend", by="3 days")
    extended_to = time_tag(datetime(2026, 3, 6, 21, tzinfo=UTC))
    sooner = await server.moderator("turn schedule", when="daily 20:00")
    assert extended_to in sooner
    assert_only_in("/turn extend", sooner, not_in=await server.moderator("turn schedule", when="Sat 20:00"))


async def test_a_new_schedule_says_what_its_deadlines_wait_for(server):
    ann, _ = await server.play("freeform")
    await ann.order("free: hold a fair")
    await server.moderator("game pause")
    assert "resume now" in await server.moderator("turn schedule", when="every 2h")
    await server.resolve()
    assert "resume and publish" in await server.moderator("turn schedule", when="every 3h")
    await server.moderator("game resume")
    assert "you publish" in await server.moderator("turn schedule", when="every 4h")


async def test_resuming_a_table_that_is_ready_says_why_orders_close(server):
    players = await server.play("freeform")
    await server.moderator("game pause")
    for player in players:
        await player("ready")
    assert "ready" in await server.moderator("game resume")
    assert server.game.turn == 2


async def test_a_held_turns_panel_asks_for_no_answer_that_would_be_refused(server):
    ann, ben = await server.play()
    await ann.order("propose embassy to Corvane", "free: hold a fair")
    assert "Unanswered" in ben.inbox
    await server.resolve()
    assert "Unanswered" not in ben.inbox
    assert "Unanswered" not in await ben("order list")
