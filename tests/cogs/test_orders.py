import asyncio
from datetime import timedelta

import pytest

from bot.games.access import Caller, Person
from bot.games.cycle import closing, resolution
from bot.games.playing import posting
from rules.core.errors import Refused
from tests.shown import assert_only_in, buttons, gazettes, refusal


async def test_an_order_is_echoed_and_a_later_tax_replaces_the_earlier(server):
    aurelia, _ = await server.play()
    first = await aurelia("order add", text="Set taxes to 3 %")
    assert all(message.flags.ephemeral for message in first.messages)
    for expected in ("`tax 3%`", "$120", "uprising", "Left to spend"):
        assert expected in first
    assert "`tax 3%`" in await aurelia.order("tax 1,5%")
    assert server.game.orders(aurelia) == ["tax"]
    listing = await aurelia("order list")
    assert "tax 1.5%" in listing
    assert_only_in("tax 3%", first, not_in=listing)


async def test_a_replacement_that_needs_a_later_order_says_which_to_cancel(server):
    await server.create(factions=2)
    aurelia = server.person("Ann")
    await aurelia("game join")
    await aurelia.order("starting fleet 4 Sloop", "starting design Lancer from Sloop: speed 26 knots")
    assert "#1" in await aurelia("order add", text="starting fleet 4 Lancer")
    assert "$80" in await aurelia("order add", text="starting fleet 40 Sloop")
    assert "4 Sloop" in await aurelia("order list")


async def test_a_bad_line_never_costs_the_good_ones(server):
    aurelia, _ = await server.play()
    pasted = "1. **tax** 2%\n\n- spy on Corvain\n• found city New Hope\n- send $9000 to Corvane"
    receipt = await aurelia.submit(await aurelia("order paste"), text=pasted)
    for expected in ("2 orders", "Line 3", "`spy on Corvane`", "Line 5", "$9,000"):
        assert expected in receipt
    assert "New Hope" in await aurelia("order list")
    assert server.game.orders(aurelia) == ["tax", "found-city"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
async def test_an_uploaded_file_reads_the_same_however_it_was_saved(server, encoding):
    aurelia, _ = await server.play()
    receipt = await aurelia("order upload", file=("orders.txt", "tax 2%\r\nfound city Bréhat\r\n".encode(encoding)))
    assert server.game.orders(aurelia) == ["tax", "found-city"]
    assert "Bréhat" in receipt


async def test_a_file_that_is_not_text_is_refused_by_name(server):
    aurelia, _ = await server.play()
    assert "orders.docx" in refusal(await aurelia("order upload", file=("orders.docx", b"PK\3\4\0\0")))


async def test_cancelling_by_number_by_words_and_from_autocomplete(server):
    aurelia, _ = await server.play()
    await aurelia.order("tax 1%", "spy on Corvane", "watch Corvane", "found city Hope")
    assert await aurelia.suggestions("order cancel", "order", "watch") == ["#3 watch Corvane"]
    assert "watch Corvane" in await aurelia("order cancel", order="#3 watch Corvane")
    assert "#3" in refusal(await aurelia("order cancel", order="#3 watch Corvane"))
    assert "spy on Corvane" in await aurelia("order cancel", order="spy")
    assert "tax 1%" in await aurelia("order cancel", order="1")
    await aurelia.confirmed("order cancel", order="all")
    assert server.game.orders(aurelia) == []


async def test_an_order_that_a_later_change_breaks_is_flagged_and_fails_for_free(server):
    aurelia, _ = await server.play()
    await aurelia.order("tax 2%", "send $20 to Corvane")
    assert "will fail" in await aurelia.order("tax 0.25%")
    await server.resolve()
    assert "`transfer $20 to Corvane`" in server.game.news("order-failed", aurelia.inbox)
    assert 10 in server.game.ledger(aurelia), "The tax is still raised."
    assert -20 not in server.game.ledger(aurelia)


async def test_autocomplete_finishes_names_and_quotes_prices(server):
    aurelia, _ = await server.play()
    assert "spy on Corvane ⟨$0.10⟩" in await aurelia.suggestions("order add", "text", "spy on Co")
    assert "tax 2% ⟨for example⟩" in await aurelia.suggestions("order add", "text", "ta")
    assert await server.person("Guest").suggestions("order add", "text", "spy on") == []


async def test_ready_toggles_and_a_changed_order_clears_it(server):
    aurelia, corvane = await server.play()
    await aurelia("ready")
    assert "**Ready:** Aurelia" in await corvane("turn status")
    assert "no longer ready" in await aurelia("ready")
    assert server.game.ready == set()
    await aurelia("ready")
    assert "no longer ready" in await aurelia.order("tax 1%")
    await corvane("ready")
    assert server.game.ready == {"corvane"}
    assert server.game.turn == 1
    await aurelia("ready")
    assert server.game.turn == 2


async def test_a_covert_mission_is_seen_by_its_sponsor_and_the_moderators_only(server):
    aurelia, corvane, meridia = await server.play(players=3)
    [city] = await aurelia.suggestions("covert launch", "target", "iron", mission="sabotage")
    assert city.startswith("Ironmouth")
    await aurelia.order("tax 1%")
    assert "$0.10" in await aurelia("covert launch", mission="sabotage", target="Ironmouth")
    listing = await aurelia("covert list")
    assert "sabotage Ironmouth" in listing
    assert_only_in("tax", await aurelia("order list"), not_in=listing)
    assert_only_in("sabotage", listing, not_in=await corvane("covert list"))
    await server.resolve()
    sabotage = server.game.news("mission", server.moderator.inbox)
    assert "Ironmouth" in sabotage
    assert_only_in("sabotage in", sabotage, not_in=meridia.sees)


@pytest.mark.parametrize(
    ("options", "order"),
    [
        ({"mission": "espionage", "target": "corvane", "details": "treasury"}, "spy on Corvane"),
        ({"mission": "investigate", "target": "Corvane", "details": "Who pays them?"}, "investigate Corvane: Who pays"),
        ({"mission": "secret", "target": "Corvane", "details": "bribe a pilot"}, "secret: Corvane: bribe a pilot"),
        ({"mission": "watch Corvane"}, "watch Corvane"),
    ],
)
async def test_covert_launch_takes_plain_words(server, options, order):
    aurelia, _ = await server.play()
    assert f"`{order}" in await aurelia("covert launch", **options)


async def test_however_they_race_a_turn_resolves_once_and_no_order_is_lost(server):
    aurelia, _ = await server.play()
    games = server.bot.games
    guild = server.offline.guild.id
    player, moderator = (Caller(Person(one.id, "Racer"), guild, None) for one in (aurelia, server.moderator))

    async def give(number):
        await asyncio.sleep(number / 200)
        try:
            await games.run(player, posting.give(f"send $0.01 to Corvane: note {number}."))
        except Refused as refused:
            return str(refused)

    server.clock.now += timedelta(hours=6)
    game_id = (await games.run(moderator, closing.resolve_now())).game_id
    refusals, _ = await asyncio.gather(
        asyncio.gather(*map(give, range(30))), asyncio.gather(*(resolution.attend(games, game_id) for _ in range(4)))
    )
    await server.wait()
    assert len(gazettes(server)) == 1
    assert server.game.turn == 2
    assert "closed" in refusals[0]
    kept = await aurelia("order list")
    assert [f"note {number}." in kept for number in range(30)] == [cause is None for cause in refusals]


async def test_a_command_typed_as_an_order_is_pointed_to(server):
    aurelia, _ = await server.play()
    for text, command in (
        ("cancel tax", "/order cancel"),
        ("Ready!", "/ready"),
        ("same as last turn", "/order repeat"),
    ):
        assert f"`{command}`" in await aurelia("order add", text=text)


async def test_a_freeform_player_is_shown_how_to_begin_and_can_attempt_plain_prose(server):
    ann, ben = await server.play("freeform")
    assert "`attempt: chart the coast" in ann.inbox
    offered = await ann("order add", text="Build a granary in Oxmouth")
    assert "`attempt: Build a granary in Oxmouth`" in await ann.press("Give it as “attempt”", offered)
    assert "Give line 2 as “attempt”" in buttons(
        await ann("order add", text="Home affairs\nRaise an army\nfree: feast")
    )
    assert "propose alliance" in await ann.order(f"ally with {ben.home.name}")
    assert "Costs 1 gold" in await ann.order(f"give 1 treasury to {ben.home.name}")


async def test_a_tax_cut_lowers_the_budget_and_has_no_price(server):
    aurelia, corvane, *_ = await server.play("nova-terra")
    priced = await corvane("order add", text="spy on Aurelia")
    receipt = await aurelia("order add", text="tax 0%")
    assert "off your budget" in receipt
    assert_only_in("Costs", priced, not_in=receipt)
