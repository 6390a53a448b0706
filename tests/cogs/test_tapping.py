"""Playing without commands: the panel, the form, suggestions, and orders that outlive their turn."""

import pytest

from bot.messages import Action
from rules.core.wording.words import read_number
from tests.server import text_of
from tests.shown import actions, assert_only_in, buttons, menu_options, messages_with, refusal


def panel_of(player):
    (pinned,) = player.home.pinned_messages()
    return text_of([pinned])


async def test_one_pinned_panel_keeps_up_with_the_turn(server):
    aurelia, corvane = await server.play()
    assert actions(aurelia.home.pinned_messages())[:5] == [
        Action.ADD_ORDER,
        Action.SHOW_STATUS,
        Action.SHOW_MAP,
        Action.WRITE_TICKET,
        Action.READY,
    ]
    await aurelia.order("spy on Corvane")
    assert "spy on Corvane" in panel_of(aurelia)
    assert "spy on" not in panel_of(corvane)
    await server.restart()
    await aurelia.press("Ready", under="panel")
    assert Action.NOT_READY in actions(aurelia.home.pinned_messages())
    await corvane.press("Ready", under="panel")
    assert "Turn 2" in panel_of(aurelia)
    assert "spy on" not in panel_of(aurelia)


async def test_a_deleted_panel_comes_back(server):
    aurelia, _ = await server.play()
    await aurelia.home.pinned_messages()[0].delete()
    await aurelia.order("tax 1%")
    assert "tax 1%" in panel_of(aurelia)


async def test_the_panel_reaches_status_and_the_moderator(server):
    aurelia, _ = await server.play()
    assert "Highwater" in await aurelia.press("Status")
    await aurelia.submit(await aurelia.press("Message the moderator"), text="Hello there")
    assert "Hello there" in server.moderator.inbox


@pytest.mark.parametrize("late", [False, True], ids=["at the start", "joining late"])
async def test_a_new_player_is_offered_three_orders_that_can_all_be_given(server, late):
    player, _ = await server.play(factions=3)
    if late:
        await server.resolve()
        player = server.person("Late")
        await player("game join")
    [briefing] = messages_with(Action.TAKE_ADVICE, player.home)
    labels = buttons([briefing])[:3]
    for label in reversed(labels):
        await player.press(label)
    assert server.game.authors(player) == [player.id] * 3
    assert "already" in await player.press(labels[0])
    assert len(server.game.orders(player)) == 3


async def test_the_form_offers_only_what_is_legal_now_with_prices(server):
    aurelia, _ = await server.play(factions=3)
    kinds = await aurelia("order form")
    possible = menu_options(kinds)
    assert "Propose embassy" in possible
    await aurelia.order("propose embassy to Meridia")
    nations = await aurelia.choose("Propose embassy", kinds)
    assert nations.messages[0].components[0].children[0].options[0].description.startswith("$1 · ")
    review = await aurelia.choose("Corvane", nations)
    await aurelia.press("Give this order", review)
    assert len(server.game.orders(aurelia)) == 2
    assert "propose embassy to Corvane" in await aurelia("order list")

    impossible = await aurelia.press("Not possible now", await aurelia("order form"))
    assert_only_in("Propose trade", menu_options(impossible), not_in=possible)
    assert "formal relations" in await aurelia.choose("Propose trade", impossible)


async def test_the_form_takes_typed_values_and_optional_blanks(server):
    aurelia, _ = await server.play()
    amounts = await aurelia.choose("Transfer", await aurelia("order form"))
    offered = [read_number(label.removeprefix("$")) for label in menu_options(amounts)]
    assert 0 < max(offered) < 80, "The budget is $79.23."
    assert "plenty" in refusal(await aurelia.submit(await aurelia.press("Type it", amounts), text="plenty"))
    nations = await aurelia.submit(await aurelia.press("Type it", amounts), text="$2,50")
    review = await aurelia.choose("Corvane", nations)
    review = await aurelia.submit(await aurelia.choose("Add a note", review), text="for the *boats*")
    assert "transfer $2.5 to Corvane: for the *boats*" in await aurelia.press("Give this order", review)


async def test_a_misspelling_is_one_tap_from_being_given_and_prose_from_the_moderator(server):
    aurelia, _ = await server.play()
    receipt = await aurelia.submit(
        await aurelia("order paste"), text="spy on Corvain\nLet every bell in the realm be rung"
    )
    assert server.game.orders(aurelia) == []
    await aurelia.press("Yes: spy on Corvane", receipt)
    await aurelia.press("Send it to the moderator", await aurelia("order add", text="Let every bell be rung"))
    listing = await aurelia("order list")
    assert "spy on Corvane" in listing
    assert "free: Let every bell" in listing


async def test_last_turns_orders_can_be_repeated(server):
    aurelia, _ = await server.play()
    assert "repeat" in refusal(await aurelia("order repeat"))
    await aurelia.order("spy on Corvane", "found city Hope")
    await server.resolve()
    receipt = await aurelia.press("Repeat last turn", await aurelia("order list"))
    assert server.game.orders(aurelia) == ["spy"]
    assert "year opens" in receipt
    await aurelia("order repeat")
    assert (await aurelia("covert list")).text.count("`spy on Corvane`") == 1


async def test_a_standing_order_returns_each_turn_until_it_is_stopped_or_illegal(server):
    aurelia, _ = await server.play()
    await aurelia("order add", text="watch Corvane", standing=True)
    await aurelia.order("found city Hope", "spy on Corvane")
    await aurelia("order standing", order="found")
    await server.resolve()
    await server.resolve()
    assert aurelia.inbox.count("has lapsed") == 1
    assert server.game.orders(aurelia) == ["watch"]
    await aurelia("order standing", order="1")
    await server.resolve()
    assert server.game.orders(aurelia) == []


async def test_an_order_set_of_twenty_thousand_characters(server):
    aurelia, _ = await server.play()
    lines = [f"{number}. Send $0.01 to Corvane: instalment {number} of our thanks" for number in range(1, 401)]
    text = "\n".join(["# Gifts", *lines])
    assert len(text) > 20_000
    await aurelia("order upload", file=("orders.txt", text.encode()))
    assert len(server.game.orders(aurelia)) == 400
    assert "instalment 400 of" in await aurelia("order list")
