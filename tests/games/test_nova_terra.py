import json
from pathlib import Path

from typer.testing import CliRunner

from bot.cli import app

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
    assert "a warship of 1,260 t and 20 knots, at $1.26 and 4 turns. It can be built at Bath." in receipt
    assert "It still needs: block coefficient, stability, seakeeping, strength" in receipt
    assert "still needs" not in await avon.submit(await avon("order paste"), text=GUNBOAT[cut:])

    await avon.order("build a Limpet named Barnacle")
    assert "**Barnacle:** Limpet, done at the end of turn 4" in await avon("status")
    await end_turns(avon, brill)
    assert "Avon laid down Barnacle (Limpet: 75 × 10 × 3.2 m, no barbettes)" in server.read("announcements")
    assert "ships in the yards $0.32" in await avon("status")
    assert "Barnacle (on the slip)" in await brill("status", page="Avon")
    await end_turns(avon, brill, turns=3)
    assert "Barnacle joined the fleet" in avon.inbox
    assert "stability 1.22" in await brill("status", page="Avon")

    assert "Order noted" in await brill("covert launch", mission="limpet", target="Barnacle of Avon")
    await end_turns(avon, brill)
    assert "Barnacle was holed by an explosion under her hull, and is down to 60%" in avon.inbox
    assert "Brill's sabotage" not in avon.sees
    assert "Barnacle (60%)" in await avon("status", page="fleet")

    assert "Repair Barnacle at Bath for $0.25" in await avon.order("repair Barnacle")
    await end_turns(avon, brill)
    assert "Barnacle came out of repair, at 100%" in avon.inbox

    assert "She fetches $0.32" in await avon.order("scrap Barnacle")
    await end_turns(avon, brill, turns=2)
    assert "Barnacle went for scrap" in avon.inbox
    assert "Scrap brought in $0.32" in avon.inbox
    assert "Barnacle" not in await brill("status", page="Avon")


async def test_a_city_is_invaded_occupied_and_lost_to_an_uprising(server):
    avon, brill = await play(server)
    assert "Order noted" in await avon("diplomacy break", faction="Brill", treaty="war")
    await avon.order("raise 40 HI as Raiders", "activate all auxiliaries", "invade Wing with Raiders")
    await avon.order("send the fleet to Wing")
    assert "Wing" not in await brill("order list")
    assert "Raiders" not in brill.sees
    await end_turns(avon, brill)
    assert "Avon stormed Wing and took it from Brill" in server.read("announcements")
    assert "yields $500 of its $1,000, garrison 40 of 40" in await avon("status")
    assert "**Wing:** occupied by Avon" in await brill("status")

    await end_turns(avon, brill)
    assert "Tax at 2% raised $90" in avon.inbox
    assert "Tax at 2% raised $60" in brill.inbox

    await avon.order("ferry Raiders to Bath")
    assert "Order noted" in await brill("covert launch", mission="arm", target="Wing")
    assert "Wing's garrison is 40 companies short" in await avon("ready")
    await brill.insisting("ready")
    assert "Wing's militia (251 companies) attacked" in avon.inbox
    assert "Wing rose against Avon, threw out the garrison and rejoined Brill" in server.read("announcements")
    assert "**Wing:** $1,000" in await brill("status")
    assert "Brill's cities: Thame, Tring, Quainton and Wing" in await avon("map", name="Brill")


async def test_a_player_sets_up_a_nation_of_their_own(server):
    await server.create(factions=2)
    ann = server.person("Ann")
    ben = server.person("Ben")
    for player in (ann, ben):
        await player("game join")
    assert "Limpet: a warship" in await ann("order upload", file=("limpet.txt", GUNBOAT.encode()))
    plan = "rename nation Free Atolls\nculture Militarism 80\ncity Greywall $2,500\nstarting fleet 9 Limpet"
    assert "4 orders noted" in await ann.submit(await ann("order paste"), text=plan)
    await server.moderator("game start")
    status = await ann("status")
    for expected in ("Free Atolls", "**Greywall:** $2,500, P2 port, S2 yard", "Militarism 80", "9 ships"):
        assert expected in status
    await ben.order("propose embassy to Free Atolls")
    assert "Corvane proposes an embassy" in ann.inbox


def test_the_command_line_prints_what_it_read_of_a_cut_off_report(tmp_path):
    report = tmp_path / "report.txt"
    report.write_text(GUNBOAT[: GUNBOAT.index("Machinery: 112")], encoding="cp1252")
    read = json.loads(CliRunner().invoke(app, ["check", str(report), "--json"]).stdout)
    keys = ("light_t", "normal_t", "speed_kn", "length_m", "beam_m", "draught_m", "shafts", "main_gun_mm", "armament_t")
    assert [read[key] for key in keys] == [1104, 1260, 20, 75, 10, 3.2, 1, 120, 26]
    assert (read["armour_t"], read["stability"], read["truncated"]) == (None, None, True)


async def test_a_ship_is_laid_down_by_tapping(server):
    avon, _ = await play(server)
    designs = await avon.choose("Lay down", await avon("order form"))
    assert "Battleship" not in designs
    assert "Lay down 1 × Sloop at Bath" in await avon.press("Give this order", await avon.choose("Sloop", designs))


async def test_the_moderator_replaces_the_result_of_a_naval_battle(server):
    avon, brill = await play(server)
    await avon.order("declare war on Brill", "sail the fleet to Thame")
    await brill.order("put the fleet in reserve")
    await server.moderator("turn preview")
    assert "Who wins the naval battle off Thame?" in await server.moderator("mod queue")
    await server.moderator("mod rule", ruling="1", answer="Brill", story="Fog hid the reef.")
    await server.resolve()
    assert "Brill beat Avon in a naval battle off Thame" in server.read("announcements")
    assert "Fog hid the reef." in server.read("announcements")
