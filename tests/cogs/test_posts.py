"""Nothing in a post is dropped: what is not booked reaches the moderator, whose reply comes with the results."""

import json
import re

import pytest

from bot.games.record.archive import read_archive
from bot.games.record.verification import verify
from rules.core.history.changes import BY_A_RULING
from tests.exports import assert_verifies
from tests.server import text_of
from tests.shown import assert_only_in, assert_only_seen_by, attached, buttons, refusal

PLAN = "The Queen has no patience for delay."
CONDITION = "If Corvane attacks Highwater, declare war on Corvane."
POST = f"**Orders of Aurelia**\n\n{PLAN}\n- tax 1%\n- spy on Corvain\n{CONDITION}"
PICTURE = ("plan.png", b"\x89PNG plan")


async def paste(player, text=POST, **options):
    return await player.submit(await player("order paste", **options), text=text)


def cards_at(desk):
    return [message for message in desk.history() if "Reply…" in buttons([message])]


async def test_a_post_is_one_card_whose_reply_and_effects_come_with_the_results(server):
    aurelia, _ = await server.play()
    moderator = server.moderator
    receipt = await paste(aurelia, picture=PICTURE)
    await aurelia.press("Yes: spy on Corvane", receipt)
    assert server.game.orders(aurelia) == ["tax", "spy"]
    await paste(aurelia, "We also hold a regatta in the harbour.")
    await server.resolve()
    [card] = cards_at(moderator.home)
    shown = text_of([card])
    assert all(line in shown for line in [*POST.splitlines(), "regatta"])
    assert [line.split("`")[1] for line in shown.splitlines() if line.startswith("✅")] == ["tax 1%", "spy on Corvane"]
    assert await attached([card]) == [PICTURE]
    await moderator.submit(await moderator.press("Reply…"), story="The court is impressed.", effects="money +7")
    assert "impressed" not in aurelia.sees
    await moderator("turn publish")
    assert "The court is impressed." in aurelia.inbox
    assert re.search(rf"\+\$7.*{BY_A_RULING}", (await aurelia("ledger")).text)
    assert_only_seen_by("impressed", aurelia)
    assert_only_seen_by(PLAN, moderator, aurelia)
    assert CONDITION in await aurelia("order post", turn=1)
    await assert_verifies(server)


async def test_slips_of_the_keyboard_hold_no_turn(server):
    aurelia, corvane = await server.play()
    for slip in ("spy on Corvain", "tax 500%", "frobnicate"):
        await aurelia("order add", text=slip)
        await paste(aurelia, f"Orders:\n{slip}")
    assert "post" in refusal(await aurelia("order post"))
    await paste(corvane, "tax 1%\ntax 3%\nspy on Aurelya")
    await server.resolve()
    assert server.game.turn == 2


@pytest.mark.parametrize("by_button", [False, True], ids=["option", "button"])
async def test_a_new_post_replaces_the_orders_and_words_of_the_last(server, by_button):
    aurelia, _ = await server.play()
    await aurelia.order("watch Corvane")
    await paste(aurelia, picture=PICTURE)
    first = await aurelia("order post")
    second = "give Corvane $1\nWe hold a regatta in the harbour."
    if by_button:
        await aurelia.press("Replace post 1 with this", await paste(aurelia, second))
    else:
        await aurelia("order upload", file=("orders.txt", second.encode("utf-16")), replace=True)
    await paste(aurelia, "spy on Corvain", replace=True)
    assert server.game.orders(aurelia) == ["watch", "transfer"]
    post = await aurelia("order post")
    assert "regatta" in post
    assert_only_in(PLAN, first, not_in=post)
    assert await attached(post) == []


async def test_a_cancelled_order_loses_its_mark_and_a_post_can_be_taken_back(server):
    aurelia, _ = await server.play()
    await paste(aurelia)
    marked = await aurelia("order post")
    await aurelia("order cancel", order="1")
    post = await aurelia("order post")
    assert_only_in("✅", marked, not_in=post)
    await aurelia.press("Confirm", await aurelia.press("Take back post 1", post))
    await server.resolve()
    assert server.game.turn == 2


async def test_the_player_is_told_if_no_moderator_will_read_it(server):
    aurelia, _ = await server.play()
    read = await paste(aurelia)
    await server.moderator("game settings", review="never")
    assert_only_in("No moderator", await paste(aurelia), not_in=read)
    await server.resolve()
    assert "no reply" in aurelia.inbox


async def test_a_message_in_the_factions_channel_can_be_its_post(server):
    aurelia, corvane = await server.play()
    files = [("message.txt", POST.encode()), PICTURE]
    note = await aurelia.actor.send(aurelia.home, "watch Corvane", attachments=files)
    await aurelia.actor.context_menu(aurelia.home, "Post as my orders", note)
    post = await aurelia("order post")
    assert (post.text.count("✅"), await attached(post)) == (2, [PICTURE])
    await corvane.actor.send(corvane.home, f"<@{server.bot.user.id}> tax 1%\n{PLAN}")
    await corvane.press("Post it as my orders")
    assert "tax 1%" in await corvane("order list")
    assert server.game.open_tickets == []
    await server.resolve()
    assert len(cards_at(server.moderator.home)) == 2


async def test_a_rollback_keeps_both_turns_posts_and_the_reply(server):
    aurelia, _ = await server.play()
    moderator = server.moderator
    await paste(aurelia, picture=PICTURE)
    await server.resolve()
    await moderator("mod rule", ruling="1", answer="The court is impressed.")
    await moderator("turn publish")
    await paste(aurelia, "We hold a regatta in the harbour.")
    await moderator.confirmed("turn rollback")
    assert await attached((await moderator("mod rule", ruling="1")).messages) == [PICTURE]
    await moderator("turn publish")
    assert aurelia.inbox.count("The court is impressed.") == 2
    assert "regatta" in await aurelia("order post")


async def test_an_import_carries_posts_and_forgetting_erases_them(server):
    aurelia, _ = await server.play()
    moderator = server.moderator
    await paste(aurelia, picture=PICTURE)
    await server.resolve()
    exported = await (await moderator("game export")).file()
    await moderator("turn publish")
    await aurelia.press("Confirm", await aurelia("forget", server.lobby))
    _, data = await (await moderator("game export")).file()
    for trace in (PLAN, str(aurelia.id), "plan.png"):
        assert_only_in(trace.encode(), exported[1], not_in=data)
    assert [file["data"] for file in json.loads(data)["post_files"]] == [""]
    assert list(verify(read_archive(data)))
    await moderator("game import", server.lobby, file=exported, name="Again")
    desks = [channel for channel in server.offline.text_channels() if cards_at(channel)]
    assert [await attached(cards_at(desk)) for desk in desks] == [[PICTURE], [PICTURE]]


async def test_a_very_long_post_is_whole_in_a_file(server):
    aurelia, _ = await server.play()
    lines = [f"The chronicle of the realm goes on, in its chapter {number}. " * 4 for number in range(80)]
    await aurelia("order upload", file=("saga.txt", "\n".join(lines).encode()))
    _, data = await (await aurelia("order post")).file()
    assert all(line.strip() in data.decode() for line in lines)
