"""Nothing in a post is dropped: what is not booked reaches the moderator, whose reply comes with the results."""

import json

import pytest

from bot.games.record.archive import read_archive
from bot.games.record.verification import verify
from tests.server import text_of

PLAN = "The Queen has no patience for delay."
CONDITION = "If Corvane attacks Highwater, declare war on Corvane."
POST = f"**Orders of Aurelia**\n\n{PLAN}\n- tax 1%\n- spy on Corvain\n{CONDITION}"
PICTURE = ("plan.png", b"\x89PNG plan")


async def paste(player, text=POST, **options):
    return await player.submit(await player("order paste", **options), text=text)


async def attached(messages):
    return [(one.filename, await one.read()) for message in messages for one in message.attachments]


def cards_at(desk):
    return [message for message in desk.history() if "[Reply…]" in text_of([message])]


async def is_held(server):
    return "Turn 1 is held" in await server.moderator("mod queue")


async def test_a_post_is_one_card_whose_reply_and_effects_come_with_the_results(server):
    aurelia, corvane = await server.play()
    moderator = server.moderator
    receipt = await paste(aurelia, picture=PICTURE)
    assert "Order noted" in await aurelia.press("Yes: spy on Corvane", receipt)
    assert "declare war" not in await aurelia("order list")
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
    assert "Moderator's ruling" in await aurelia("ledger")
    assert not any(words in corvane.sees for words in ("impressed", PLAN))
    assert CONDITION in await aurelia("order post", turn=1)
    _, data = await (await moderator("game export")).file()
    assert len(list(verify(read_archive(data)))) == len(json.loads(data)["history"])


async def test_slips_of_the_keyboard_hold_no_turn(server):
    aurelia, corvane = await server.play()
    for slip in ("spy on Corvain", "tax 500%", "frobnicate"):
        await aurelia("order add", text=slip)
        await paste(aurelia, f"Orders:\n{slip}")
    assert "no post" in await aurelia("order post")
    await paste(corvane, "tax 1%\ntax 3%\nspy on Aurelya")
    await server.resolve()
    assert "Turn 2" in await aurelia("order list")


@pytest.mark.parametrize("by_button", [False, True], ids=["option", "button"])
async def test_a_new_post_replaces_the_orders_and_words_of_the_last(server, by_button):
    aurelia, _ = await server.play()
    await aurelia.order("watch Corvane")
    await paste(aurelia, picture=PICTURE)
    second = "give Corvane $1\nWe hold a regatta in the harbour."
    if by_button:
        await aurelia.press("Replace post 1 with this", await paste(aurelia, second))
    else:
        await aurelia("order upload", file=("orders.txt", second.encode("utf-16")), replace=True)
    await paste(aurelia, "spy on Corvain", replace=True)
    orders = await aurelia("order list")
    post = await aurelia("order post")
    assert ("watch Corvane" in orders, "tax 1%" in orders, "#2" in orders, "#3" in orders) == (True, False, True, False)
    assert ("regatta" in post, PLAN in post, await attached(post.messages)) == (True, False, [])


async def test_a_cancelled_order_loses_its_mark_and_a_post_can_be_taken_back(server):
    aurelia, _ = await server.play()
    await paste(aurelia)
    await aurelia("order cancel", order="1")
    post = await aurelia("order post")
    assert "✅" not in post
    await aurelia.press("Confirm", await aurelia.press("Take back post 1", post))
    await server.resolve()
    assert not await is_held(server)


async def test_the_player_is_told_if_no_moderator_will_read_it(server):
    aurelia, _ = await server.play()
    assert "No moderator will read" not in await paste(aurelia)
    await server.moderator("game settings", review="never")
    assert "No moderator will read" in await paste(aurelia)
    await server.resolve()
    assert "no reply from the moderator" in aurelia.inbox


async def test_a_message_in_the_factions_channel_can_be_its_post(server):
    aurelia, corvane = await server.play()
    files = [("message.txt", POST.encode()), PICTURE]
    note = await aurelia.actor.send(aurelia.home, "watch Corvane", attachments=files)
    await aurelia.actor.context_menu(aurelia.home, "Post as my orders", note)
    post = await aurelia("order post")
    assert (post.text.count("✅"), await attached(post.messages)) == (2, [PICTURE])
    await corvane.actor.send(corvane.home, f"<@{server.bot.user.id}> tax 1%\n{PLAN}")
    await corvane.press("Post it as my orders")
    assert "tax 1%" in await corvane("order list")
    assert "Nothing is waiting" in await server.moderator("mod queue")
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
    assert not any(trace.encode() in data for trace in (PLAN, str(aurelia.id), "plan.png"))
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
