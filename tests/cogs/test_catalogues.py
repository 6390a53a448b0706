"""A catalogue, through the commands."""

import json

import pytest
from typer.testing import CliRunner

from bot.cli import app
from tests.exports import assert_verifies
from tests.prepared_games import prepared
from tests.shown import assert_only_in, question, refusal, success

SHEET = b"""Name,Type,Price,Upkeep,Yield,Turns to build,Needs,Attack,GM notes
Steelworks,Industry,40,,6,2,,,
Leopard 2A4,Tank,12,1,,,,9,Overpriced on purpose
Leopard 2A6,Tank,15,1,,1,Steelworks,11,
"""


def long_sheet(rows):
    lines = (f"Model {number} Lorry,Class {number % 30},{number % 50 + 1}" for number in range(rows))
    return "\n".join(["Name,Type,Price", *lines, "Leopard 2A4,Tank,12"]).encode()


@prepared
async def start_with_a_catalogue(server):
    players = await server.play("freeform")
    await server.moderator.confirmed("mod catalogue", file=("prices.csv", SHEET))
    return players


@pytest.fixture
async def ana(server):
    ana, _ = await start_with_a_catalogue(server)
    return ana


async def things(server, seat=0):
    state = await server.state()
    return state.factions[state.seats[seat]].lists["items"]


async def test_nothing_changes_until_the_preview_is_confirmed(server):
    ana, _ = await server.play("freeform")
    preview = await server.moderator("mod catalogue", file=("prices.csv", SHEET))
    assert "Leopard 2A6" in question(preview)
    assert "/mod catalogue" in refusal(await ana("catalogue"))
    await server.moderator.press("Confirm", preview)
    assert "Leopard 2A6" in await ana("catalogue")


async def test_a_bad_cell_is_refused_by_its_address(server):
    await server.play("freeform")
    assert "B3" in refusal(
        await server.moderator("mod catalogue", file=("prices.csv", b"Name,Price\nFort,1\nMill,lots"))
    )
    assert (await server.state()).house.catalogue is None


async def test_a_game_with_rules_of_its_own_has_none(server):
    ana, _ = await server.play("nova-terra")
    assert "Nova Terra" in refusal(await server.moderator("mod catalogue", file=("prices.csv", SHEET)))
    assert "Nova Terra" in refusal(await ana("catalogue"))


async def test_buying_and_selling_by_taps(server, ana):
    row = await ana.choose("Leopard 2A4", await ana("catalogue"))
    assert "Attack" in row
    assert_only_in("Overpriced", str((await server.state()).house.catalogue), not_in=row)
    await ana.press("Give this order", await ana.submit(await ana.press("Buy several", row), text="3"))
    await server.resolve()
    assert "3 × Leopard 2A4" in await ana("status", page="inventory")
    row = await ana("catalogue", search="leopard 2a4")
    await ana.press("Give this order", await ana.press("Sell one", row))
    await server.resolve()
    assert await things(server) == {"Leopard 2A4": 2}


@pytest.mark.parametrize("extension", ["xlsx", "csv"])
async def test_the_sheet_that_is_given_reads_back_the_same(server, ana, extension):
    file = await (await server.moderator("mod catalogue", format=extension)).file()
    assert success(await server.moderator("mod catalogue", file=file))


async def test_things_are_a_column_of_the_stat_sheet(server, ana):
    await ana.order("buy 2 Leopard 2A4")
    await server.resolve()
    name, sheet = await (await server.moderator("mod sheet", format="csv")).file()
    await server.moderator.confirmed("mod sheet", file=(name, sheet.replace(b"2 Leopard 2A4", b"5 leopard 2a6")))
    assert await things(server) == {"Leopard 2A6": 5}


def test_the_command_line_checks_and_simulates_a_sheet(tmp_path):
    sheet = tmp_path / "prices.csv"
    sheet.write_bytes(SHEET)

    def run(*arguments):
        return json.loads(CliRunner().invoke(app, [*arguments, "--catalogue", str(sheet), "--json"]).output)

    assert [row["Price"] for row in run("check", "freeform")["rows"]] == [40, 12, 15]
    assert run("simulate", "freeform", "--turns", "3")["orders"]["catalogue-buy"] > 0


async def test_a_long_catalogue_is_paged_searched_and_suggested(server):
    ana, _ = await server.play("freeform")
    await server.moderator.confirmed("mod catalogue", file=("prices.csv", long_sheet(1999)))
    shelf = await ana.choose("Class 3", await ana("catalogue"))
    assert "Model 303 Lorry" in await ana.press("Next (2 of 7)", shelf)
    assert await ana.suggestions("catalogue", "search", "lor 1987") == ["Model 1987 Lorry"]
    assert await ana.suggestions("order add", "text", "build 3 leopard 2") == ["buy 3 Leopard 2A4 ⟨36 gold⟩"]
    assert await ana.suggestions("order add", "text", "buy 2 le") == ["buy 2 Leopard 2A4 ⟨24 gold⟩"]
    assert len(await ana.suggestions("order add", "text", "buy")) == 25
    [too_dear] = await ana.suggestions("order add", "text", "buy 30 leo")
    assert too_dear.startswith("buy 30 Leopard 2A4 ⟨")
    assert "360 gold" in too_dear
    await ana.order("buy model 1950")
    await server.resolve()
    assert await things(server) == {"Model 1950 Lorry": 1}


async def test_a_design_is_judged_at_the_desk(server, ana):
    await ana.order('design "Leopard 3" from Leopard 2A4: price 15, attack 11. A longer gun.')
    await server.moderator("turn preview")
    await server.moderator("mod rule", ruling="1", answer="change")
    await server.moderator("mod rule", ruling="2", answer="price 20", effects="+1 Leopard 2A6")
    await server.resolve()
    assert "20 gold" in await ana.order("buy Leopard 3")
    assert await things(server) == {"Leopard 2A6": 1}


async def test_a_game_with_a_catalogue_rolls_back_and_verifies(server, ana):
    await ana.order("buy Steelworks", "buy 2 Leopard 2A4")
    await server.resolve()
    await server.moderator("mod edit", path=f"{(await server.state()).seats[1]} Leopard 2A6", value="+4", reason="Aid")
    await server.moderator.confirmed("mod catalogue", file=("prices.csv", b"Name,Price\nFort,1"))
    await server.resolve()
    assert (await things(server), await things(server, 1)) == ({"Leopard 2A4": 2, "Steelworks": 1}, {"Leopard 2A6": 4})
    await assert_verifies(server)
    for _ in range(2):
        await server.moderator.confirmed("turn rollback", reopen=True)
    assert list((await server.state()).house.catalogue.rows) == ["steelworks", "leopard_2a4", "leopard_2a6"]
    assert await things(server) == {}
