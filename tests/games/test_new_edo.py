"""New Edo through the real commands."""

import re

import discord
import pytest

from tests.exports import assert_verifies
from tests.prepared_games import prepared
from tests.shown import NewMessages, assert_only_in, assert_only_seen_by, refusal

# No die can change what these tests look at.
HALL = """
version = 1
ruleset = "new-edo"
title = "The hall"
colonies = [{{ name = "Avon" }}, {{ name = "Brill" }}]
map_names = {{ starts = ["Wild"] }}

[house]
market_swing = 0
winner_loss_roll = 0
loser_loss_roll = 0
fake_roll = 1
default_extras = []
starting_assets = [
    "Command Centre", "SMC", "Biomass Plant", "Power Plant", "Habdome", "Habdome", "Link",
    "Construction Vehicle", "Security Team", {more}
]
"""


def hall(*more):
    return "hall.toml", HALL.format(more=", ".join(f'"{kind}"' for kind in more)).encode()


@prepared
async def start_with_a_team(server):
    await server.create("new-edo", factions=2, scenario=hall())
    people = [server.person(name) for name in ("Ana", "Ben", "Cho", "Dev")]
    for person, faction in zip(people, ["Avon"] * 3 + ["Brill"], strict=True):
        await person("game join", faction=faction)
    await people[1].order("extras Survey Team, Bulk Carrier")
    await server.moderator("game start")
    return people


@pytest.fixture
async def team(server):
    """Avon's Chief Executive, its Head of Resources and its Security Chief, and then Brill's only player."""
    return await start_with_a_team(server)


def can_talk(server, person):
    allowed = server.env.backend.compute_permissions(server.offline.guild.id, person.id, server.channel("talk").id)
    return discord.Permissions(allowed).send_messages


async def test_a_team_shares_one_sheet_and_its_chief_locks_it(server, team):
    ana, ben, cho, dev = team
    assert ana.home.id == cho.home.id
    assert not dev.can_read(ana.home)
    await ben.order("build Habdome in C3", "deploy Security Team 1 to C2")
    news = NewMessages(ben.home)
    assert "Ben’s `deploy Security Team 1 to C2`" in await cho.order("deploy security team to B3")
    assert "`deploy Security Team 1 to B3`" in news
    listing = await ana("order list")
    for words in ("Ben", "Cho", "11 people"):
        assert words in listing
    assert server.game.authors(ana) == [ben.id, cho.id]

    assert "Ana (Chief Executive)" in refusal(await ben("ready"))
    await ana.insisting("ready")
    assert "locked" in refusal(await ben("order add", text="survey B3"))
    await dev.insisting("ready")
    assert "B3" in server.game.news("deployed", cho.inbox)
    assert_only_seen_by("B3", ana, ben, cho)


async def test_a_twenty_minute_turn_warns_and_then_runs_on_standing_orders(server, team):
    ana, ben, _, dev = team
    await server.moderator("game settings", grace="none")
    await server.moderator("turn schedule", when="every 20 minutes")
    await ben.order("shut Biomass Plant 1", "keep 0B")
    await server.wait(minutes=20)
    reminders = NewMessages(ana.home)
    await server.wait(minutes=19)
    assert re.search("Famine.*20B.*4 colonists", reminders.text)
    assert_only_in("Famine", reminders, not_in=dev.sees)
    await server.wait(minutes=1)
    assert re.search("20B.*4 colonists", server.game.news("famine", ana.inbox))


async def test_the_radio_follows_the_command_centre(server, team):
    ana, ben, _, dev = team
    await server.moderator("game settings", takeover=0)
    assert "line to Brill" in refusal(await ana("diplomacy message", faction="Brill", text="Psst"))
    assert can_talk(server, ben)
    await ben.order("shut Command Centre 1")
    await server.resolve()
    assert not can_talk(server, ben)
    assert can_talk(server, dev)
    await ben.order("reopen Command Centre 1")
    await server.resolve()
    assert can_talk(server, ben)

    for order in ("buy Advanced CommCen", "build Advanced CommCen in C3", "recruit"):
        await ben.order(order)
        await server.resolve()
    await ana("diplomacy message", faction="Brill", text="Psst")
    assert "Psst" in dev.inbox
    assert "line to Avon" in refusal(await dev("diplomacy message", faction="Avon", text="What?"))


async def test_a_trade_the_share_chart_and_the_map(server, team):
    ana, _, _, dev = team
    await server.resolve()
    await ana("diplomacy propose", faction="Brill", treaty="trade", terms="5M for 3 credits")
    assert server.game.orders(ana) == ["swap"]
    await dev.press("Accept")
    await dev("diplomacy propose", faction="Avon", treaty="give", terms="1 TC")
    assert server.game.orders(dev) == ["accept", "give"]
    await server.resolve()
    assert re.search("5M.*3 TC", server.game.news("swap", dev.inbox))
    assert "1 TC" in server.game.news("gift", ana.inbox)
    assert server.read("announcements").count("Line chart: Share price") == 3
    own_map = await ana("map")
    assert "Avon is in C3" in own_map
    assert_only_in("Brill is in", await dev("map"), not_in=await ana("map", name="Brill"))


async def test_an_overflight_and_a_test_expose_a_fake(server):
    avon, brill = await server.play("new-edo", scenario=hall("RPV"))
    await brill.order("build fake Warehouse in C3")
    await server.resolve()
    await server.resolve()
    await avon("covert launch", mission="overfly", target="Brill C3", details="RPV")
    assert server.game.orders(avon) == ["overfly"]
    await server.resolve()
    assert "a Warehouse" in avon.inbox
    assert "fake" not in avon.inbox.lower()
    await avon("covert launch", mission="overfly", target="Brill", details="with the RPV")
    await avon("covert launch", mission="test", target="Warehouse", details="Brill C3")
    assert server.game.orders(avon) == ["overfly", "test"]
    await server.resolve()
    assert re.search("Warehouse.*Brill C3.*fake", server.game.news("tested", avon.inbox))
    assert "fake Warehouse" in await avon("diplomacy status")


async def test_the_books_face_off(server):
    one, two = await server.play("new-edo", scenario=hall(*["Security Team"] * 3))
    await one.order("deploy Security Team 2 to Wild B3", "deploy Security Team 3, Security Team 4 to Wild A1")
    await two.order("deploy Security Team 2 to Wild B3", "deploy Security Team 3 to Wild E5")
    await server.resolve()
    before_the_stances = two.inbox
    for player in (one, two):
        await player.order("stance evict in Wild B3")
    await server.resolve()
    assert re.search("Avon.*3 × Security Team.*tier 3.*2 × Security Team", two.inbox)
    assert re.search("Avon forced.*Wild B3", two.inbox)
    assert_only_in("forced", two.inbox, not_in=before_the_stances)
    assert "**Wild C3:** Security Team 2 (reserve), Security Team 3 (reserve)" in await two("status", page="forces")
    assert_only_in("Wild", two.inbox, not_in=server.read("announcements"))
    await assert_verifies(server, states=4)


async def test_the_standing_export_can_be_set_by_tapping(server, team):
    _, ben, _, _ = team
    goods = await ben.choose("Keep", await ben("order form"))
    review = await ben.submit(await ben.press("Type it", await ben.choose("Minerals", goods)), text="40")
    goods = await ben.choose("Add to the amount", review)
    review = await ben.submit(await ben.press("Type it", await ben.choose("Red Mercury", goods)), text="0")
    assert "40B, 0R and 40M" in await ben.press("Give this order", review)
