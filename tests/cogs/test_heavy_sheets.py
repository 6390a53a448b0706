"""A long or slow sheet is priced once, and holds up nobody else."""

import asyncio
import threading
from collections import Counter

import pytest

from bot import limits
from bot.games.access import Caller, Person
from bot.games.playing import posting
from rules.core.orders import Draft


@pytest.fixture
def pricings(monkeypatch):
    """How often an order has been priced and put on a draft, by its kind."""
    counts = Counter()
    add = Draft.add

    def counted(draft, order):
        counts[order.kind] += 1
        return add(draft, order)

    monkeypatch.setattr(Draft, "add", counted)
    return counts


def give(server, person, text):
    caller = Caller(Person(person.id, "Someone"), server.offline.guild.id, person.home.id)
    return server.bot.games.run(caller, posting.give(text))


async def test_each_order_is_priced_once_however_often_its_sheet_is_shown(server, pricings):
    ann, _ = await server.play()
    pricings.clear()
    await ann("order add", text="\n".join(["raise 1 LI"] * 58))
    await ann.order("free: hold a regatta")
    for command in ("order list", "status", "order list"):
        await ann(command)
    assert sorted(pricings.values()) == [1, 58]


async def test_cancelling_an_order_prices_only_those_after_it(server, pricings):
    ann, _ = await server.play("freeform")
    await ann("order add", text="\n".join(f"free: plan {number}" for number in range(10)))
    pricings.clear()
    await ann("order cancel", order="8")
    assert pricings.total() == 2


async def test_a_command_can_have_only_so_much_priced_again(server, monkeypatch):
    ann, _ = await server.play()
    await ann.order("tax 1%", "free: one", "free: two")
    monkeypatch.setattr(limits, "REPRICINGS_A_COMMAND", 6)
    reply = await ann("order add", text="tax 1.5%\ntax 2.5%\ntax 3%")
    assert "replacements" in reply
    assert "tax 2.5%" in await ann("order list")


async def test_rules_that_are_slow_to_price_hold_up_no_other_writer(server, monkeypatch):
    ann, ben = await server.play()
    pricing = threading.Event()
    go_on = threading.Event()
    quote = Draft.quote

    def slowly(draft, order):
        if draft.view.faction == "aurelia" and not go_on.is_set():
            pricing.set()
            assert go_on.wait(60)
        return quote(draft, order)

    monkeypatch.setattr(Draft, "quote", slowly)
    slow = asyncio.create_task(give(server, ann, "tax 1%"))
    await asyncio.to_thread(pricing.wait, 60)
    await give(server, ben, "tax 3%")
    assert not slow.done()
    go_on.set()
    await slow
    assert "tax 1%" in await ann("order list")
    assert "tax 3%" in await ben("order list")
