"""A rollback leaves standing orders as their player last had them."""

import pytest

from tests.shown import assert_only_in


@pytest.mark.parametrize("reopen", [False, True])
async def test_a_cancelled_standing_order_stays_cancelled(server, reopen):
    ann, _ = await server.play()
    await ann.order("transfer $11 to Corvane every turn", "transfer $12 to Corvane every turn")
    given = ann.inbox
    await server.resolve()
    await ann("order cancel", order="1")
    for _ in range(2):
        await server.moderator.confirmed("turn rollback", reopen=reopen)
        await server.resolve()
        orders = await ann("order list")
        assert "$12" in orders
        assert_only_in("$11", given, not_in=orders)
    assert "1 standing order" in ann.inbox


async def test_a_standing_order_given_in_the_reopened_turn_is_carried(server):
    ann, _ = await server.play()
    await server.resolve()
    await ann.order("tax 3%")
    await server.moderator.confirmed("turn rollback", reopen=True)
    await ann.order("transfer $11 to Corvane every turn")
    await server.resolve()
    assert "$11" in await ann("order list")
