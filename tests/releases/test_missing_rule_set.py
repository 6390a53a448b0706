"""A game whose rule set is not installed waits quietly, and its moderators hear why."""

import pytest

from bot.store import tables
from tests.releases.frozen import reopen
from tests.releases.test_later_releases import FIRST_RELEASE, spoil


async def test_its_deadline_and_its_channels_wait_without_a_fault(server):
    old = await reopen(server, FIRST_RELEASE["star-powers"], "open")
    await spoil(old, tables.Game, rules_id="star", layout_stale=True)
    for _ in range(3):
        await old.wait(days=3)
    assert old.read("moderators-desk").count("no rule set called “star”") == 1


@pytest.mark.parametrize(
    ("table", "values"),
    [(tables.Game, {"rules_id": "star"}), (tables.Snapshot, {"version": 999}), (tables.Snapshot, {"revision": 9})],
    ids=["its rule set is missing", "its state is newer", "its rules were newer"],
)
async def test_a_turn_in_which_nobody_can_give_orders_is_not_locked(server, table, values):
    await server.play()
    await server.moderator("game settings", graces=0)
    await spoil(server, table, **values)
    await server.wait(days=3)
    assert server.game.deadline < server.clock.now
    with server.bot.database.reading() as session:
        assert session.get(tables.Game, server.game.id).phase is tables.Phase.OPEN
