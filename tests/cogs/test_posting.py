"""A forum-style post, through the real commands."""

from tests.shown import refusal


async def test_the_receipt_tells_of_each_line_by_the_players_own_numbering(server):
    aurelia, _ = await server.play()
    post = "**Orders**\n\nEconomy:\n1. raise taxes by 0.5%\n2. Fortify Highwater\n3. spy on Corvain"
    post += "\n\nNext turn:\n- tax 5%"
    receipt = await aurelia.submit(await aurelia("order paste"), text=post)
    for expected in ("`tax 2.5%`", "item 1", "Item 2", "Item 3", "`spy on Corvane`", "Line 9", "another turn"):
        assert expected in receipt
    assert server.game.orders(aurelia) == ["tax"]
    assert "tax 2.5%" in await aurelia("order list")


async def test_every_turn_makes_only_that_order_standing(server):
    aurelia, _ = await server.play()
    await aurelia("order add", text="give Corvane $1 every turn; watch Corvane")
    assert server.game.orders(aurelia) == ["transfer", "watch"]
    assert server.game.standing_orders(aurelia) == ["transfer"]
    assert (await aurelia("order list")).text.count("Standing.") == 1


async def test_a_heading_alone_is_no_order(server):
    aurelia, _ = await server.play()
    assert "no order" in refusal(await aurelia("order add", text="**Foreign affairs**"))
