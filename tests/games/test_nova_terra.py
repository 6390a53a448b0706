import json
import re
from pathlib import Path

from typer.testing import CliRunner

from bot.cli import app
from bot.messages import Action
from tests.server import text_of
from tests.shown import assert_only_in, assert_only_seen_by, menu_options, messages_with

REPORT = Path(__file__).parents[1] / "rules" / "nova_terra" / "reports" / "gunboat-ss2.txt"
GUNBOAT = REPORT.read_text(encoding="utf-8").replace("0,93", "1,03")

# The dice are real, so the house rules leave them nothing to decide.
SCENARIO = """
version = 1
ruleset = "nova-terra"
title = "Sure things"

[house]
npcs_per_seat = 0
fleets_sortie = false
mission_unseen = 100
limpet_die = 1
limpet_damage = 40
output_per_militia = 5000
output_per_garrison = 25
revolt_chance = 100
starting_marines_worth = 0
starting_ships = { patrol-cruiser = 0, patrol-submarine = 0, sloop = 1, transport = 2 }
""" + "".join(
    f"""
[[nations]]
name = "{name}"
cities = [{", ".join(f'{{ name = "{city}", output = 1000 }}' for city in cities.split())}]
"""
    for name, cities in (("Avon", "Bath Wells Frome Street"), ("Brill", "Thame Tring Wing Quainton"))
)


async def play(server):
    return await server.play(scenario=("sure-things.toml", SCENARIO.encode()))


async def end_turns(*players, turns=1):
    """Everyone says that they are ready, since the computer would stand in for a player who fell silent."""
    for _ in range(turns):
        for player in players:
            await player.insisting("ready")


async def test_a_ship_is_designed_built_sabotaged_repaired_and_scrapped(server):
    avon, brill = await play(server)
    cut = GUNBOAT.index("Overall survivability")
    receipt = await avon("order upload", file=("limpet.txt", GUNBOAT[:cut].encode("utf-16")))
    assert re.search(r"warship.*1,260 t.*20 knots.*\$1.26.*4 turns.*Bath", receipt.text)
    assert "block coefficient, stability, seakeeping, strength" in receipt
    completed = await avon.submit(await avon("order paste"), text=GUNBOAT[cut:])
    assert_only_in("still needs", receipt, not_in=completed)

    await avon.order("build a Limpet named Barnacle")
    assert re.search("Barnacle.*Limpet.*turn 4", (await avon("status")).text)
    await end_turns(avon, brill)
    laid_down = server.game.news("laid-down", server.read("announcements"))
    assert "Barnacle (Limpet: 75 × 10 × 3.2 m, no barbettes)" in laid_down
    assert "yards $0.32" in await avon("status")
    assert "Barnacle (on the slip)" in await brill("status", page="Avon")
    await end_turns(avon, brill, turns=3)
    assert "Barnacle" in server.game.news("construction-done", avon.inbox)
    assert "stability 1.22" in await brill("status", page="Avon")

    await brill("covert launch", mission="limpet", target="Barnacle of Avon")
    assert server.game.orders(brill) == ["limpet"]
    await end_turns(avon, brill)
    assert re.search("Barnacle.*60%", server.game.news("ship-damaged", avon.inbox))
    assert_only_in("Brill's sabotage", server.moderator.inbox, not_in=avon.sees)
    assert "Barnacle (60%)" in await avon("status", page="fleet")

    assert re.search(r"Barnacle.*Bath.*\$0.25", (await avon.order("repair Barnacle")).text)
    await end_turns(avon, brill)
    assert "100%" in server.game.news("repair-done", avon.inbox)

    assert "$0.32" in await avon.order("scrap Barnacle")
    await end_turns(avon, brill, turns=2)
    assert "Barnacle" in server.game.news("scrapping-done", avon.inbox)
    assert "$0.32" in server.game.news("scrap-paid", avon.inbox)
    assert "Barnacle" not in await brill("status", page="Avon")


async def test_a_city_is_invaded_occupied_and_lost_to_an_uprising(server):
    avon, brill = await play(server)
    await avon("diplomacy break", faction="Brill", treaty="war")
    assert server.game.orders(avon) == ["war"]
    await avon.order("raise 40 HI as Raiders", "activate all auxiliaries", "invade Wing with Raiders")
    await avon.order("send the fleet to Wing")
    assert_only_in("Wing", await avon("order list"), not_in=await brill("order list"))
    assert_only_seen_by("Raiders", avon)
    await end_turns(avon, brill)
    assert re.search("Avon.*Wing.*Brill", server.game.news("city-taken", server.read("announcements")))
    assert re.search(r"\$500.*\$1,000.*40 of 40", (await avon("status")).text)
    assert "**Wing:** occupied by Avon" in await brill("status")

    await end_turns(avon, brill)
    assert "$90" in server.game.news("tax", avon.inbox)
    assert "$60" in server.game.news("tax", brill.inbox)

    await avon.order("ferry Raiders to Bath")
    await brill("covert launch", mission="arm", target="Wing")
    assert server.game.orders(brill) == ["arm"]
    assert re.search("Wing.*40 companies", (await avon("ready")).text)
    await brill.insisting("ready")
    assert "251 companies" in server.game.news("land-battle", avon.inbox)
    assert re.search("Wing.*Avon.*Brill", server.game.news("city-freed", server.read("announcements")))
    assert "**Wing:** $1,000" in await brill("status")
    assert "Thame, Tring, Quainton and Wing" in await avon("map", name="Brill")


async def test_a_player_sets_up_a_nation_of_their_own(server):
    await server.create(factions=2)
    ann = server.person("Ann")
    ben = server.person("Ben")
    for player in (ann, ben):
        await player("game join")
    assert "Limpet: a warship" in await ann("order upload", file=("limpet.txt", GUNBOAT.encode()))
    plan = "rename nation Free Atolls\nculture Militarism 80\ncity Greywall $2,500\nstarting fleet 9 Limpet"
    await ann.submit(await ann("order paste"), text=plan)
    assert server.game.orders(ann) == ["starting-design", "rename", "culture", "city", "starting-fleet"]
    await server.moderator("game start")
    status = await ann("status")
    for expected in ("Free Atolls", "**Greywall:** $2,500, P2 port, S2 yard", "Militarism 80", "9 ships"):
        assert expected in status
    await ben.order("propose embassy to Free Atolls")
    [offer] = messages_with(Action.ACCEPT_OFFER, ann.home)
    assert re.search("Corvane.*embassy", text_of([offer]))


def test_the_command_line_prints_what_it_read_of_a_cut_off_report(tmp_path):
    report = tmp_path / "report.txt"
    report.write_text(GUNBOAT[: GUNBOAT.index("Machinery: 112")], encoding="cp1252")
    read = json.loads(CliRunner().invoke(app, ["check", str(report), "--json"]).stdout)
    keys = ("light_t", "normal_t", "speed_kn", "length_m", "beam_m", "draught_m", "shafts", "main_gun_mm", "armament_t")
    assert [read[key] for key in keys] == [1104, 1260, 20, 75, 10, 3.2, 1, 120, 26]
    assert read["armour_t"] is None
    assert read["stability"] is None
    assert read["truncated"]


async def test_a_ship_is_laid_down_by_tapping(server):
    avon, _ = await play(server)
    designs = await avon.choose("Lay down", await avon("order form"))
    assert menu_options(designs) == [
        "Cutter",
        "Sloop",
        "Patrol Cruiser",
        "Patrol Submarine",
        "Transport",
        "Light Cruiser",
    ]
    assert "1 × Sloop at Bath" in await avon.press("Give this order", await avon.choose("Sloop", designs))


async def test_the_moderator_replaces_the_result_of_a_naval_battle(server):
    avon, brill = await play(server)
    await avon.order("declare war on Brill", "sail the fleet to Thame")
    await brill.order("put the fleet in reserve")
    await server.moderator("turn preview")
    assert "battle off Thame" in await server.moderator("mod queue")
    await server.moderator("mod rule", ruling="1", answer="Brill", story="Fog hid the reef.")
    await server.resolve()
    assert "Brill beat Avon" in server.game.news("naval-battle", server.read("announcements"))
    assert "Fog hid the reef." in server.read("announcements")
