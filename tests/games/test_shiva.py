"""Dance of Shiva through the real commands."""

import re

from tests.exports import assert_verifies
from tests.shown import assert_only_seen_by

# No chance events, so that the book's figures come out whatever the dice do.
QUIET = """
version = 1
ruleset = "shiva"
title = "A quiet world"
house = { event_ep = 0, colony_revolt_chance = 0, starting_bank = 7 }
lands = { "West Africa" = ["Ghana"] }

[[nations]]
name = "Portugal"
home = "Europe"
cities = ["Lisbon", "Porto"]
stats = { "Colonial Leadership" = 1 }
voyages = ["West Africa"]

[[nations]]
name = "Castile"
home = "Europe"
cities = ["Toledo", "Seville"]
"""


async def quiet_game(server):
    return await server.play("shiva", scenario=("quiet.toml", QUIET.encode()))


async def test_the_books_colony_example(server):
    portugal, _ = await quiet_game(server)
    await portugal.order("1 EP: send an explorer to Ghana")
    await server.resolve()
    for order, value in (
        ("found a colony in Ghana", "2/5"),
        ("1 EP: develop resources in Ghana", "2/9"),
        ("1 EP: convert resources in Ghana", "6/5"),
        ("bring 4 EP home from Ghana", "2/5"),
    ):
        await portugal.order(order)
        forecast = await portugal("status", page="forecast")
        await server.resolve()
        assert f"**Ghana:** {value}," in await portugal("status")
    assert "**Colonial wealth:** +4" in forecast
    assert "Colonial wealth +4 EP" in portugal.inbox
    assert re.search("Portugal.*Ghana", server.game.news("colony-founded", server.read("announcements")))
    assert "Ghana (Portugal, 2/5" in await portugal("map", name="West Africa")
    await assert_verifies(server, states=7)


async def test_a_forum_order_set_meets_a_surprise_attack(server):
    portugal, castile = await quiet_game(server)
    orders = """\
- 2 EP: ten divisions
- 2 EP on Infrastructure
- 4 EP: Education
- 4 EP: trade centre in Porto because of its wine
- If attacked, hire 16 divisions; take it from Education
3) **bank** the rest"""
    await portugal("order add", text=orders)
    assert len(server.game.orders(portugal)) == 6
    await castile("diplomacy break", faction="Portugal", treaty="war")
    await castile.order("attack Porto with 1 division")
    await server.resolve()
    assert re.search("16 divisions.*Education", portugal.inbox)
    assert "1 division against 36" in server.read("announcements")
    status = await portugal("status")
    assert "**Infrastructure:** +1 (2/4)" in status
    assert "**Education:** +1 (0/4)" in status

    await castile("diplomacy propose", faction="Portugal", treaty="peace")
    await portugal.press("Accept", under="Castile proposes")
    await server.resolve()
    assert "Castile and Portugal" in server.game.news("peace", server.read("announcements"))


async def test_maps_and_trading_posts_are_agreed_through_diplomacy(server):
    portugal, castile = await quiet_game(server)
    await portugal("diplomacy propose", faction="Castile", treaty="sell map", terms="West Africa for 3 EP")
    await castile("diplomacy propose", faction="Portugal", treaty="trading post", terms="in Porto")
    assert "3 EP" in await castile.press("Accept", under="Portugal proposes")
    await portugal.press("Accept", under="Castile proposes")
    await server.resolve()
    status = await castile("status")
    assert "**Voyages:** West Africa" in status
    assert "**Trading posts:** Porto" in status
    assert "3 for maps" in portugal.inbox


async def test_a_covert_order_goes_to_the_moderator_alone(server):
    portugal, _ = await quiet_game(server)
    await portugal("covert launch", mission="secret", details="bribe the pilots of Seville")
    await server.resolve()
    assert "bribe the pilots of Seville" in server.moderator.inbox
    assert_only_seen_by("bribe", portugal)
