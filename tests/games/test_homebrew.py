import io
import json
import re

from openpyxl import load_workbook
from typer.testing import CliRunner

from bot.cli import app
from rules.homebrew import RULES
from tests.exports import assert_verifies
from tests.rules.homebrew.table import EXAMPLES
from tests.shown import NewMessages, assert_only_in, assert_only_seen_by, channel_names, question, refusal, success

FILES = {path.stem: path for path in EXAMPLES}
STARTER = RULES.starter.read_text(encoding="utf-8")


def upload(path):
    return path.name, path.read_bytes()


async def contents_of(reply):
    """The bytes of a reply's one file."""
    _, data = await reply.file()
    return data


async def move_in(server, name):
    """Start an example game from its stat sheet. Aurelia and Corvane have players, and the computer plays Dunmark."""
    await server.create("homebrew", scenario=upload(FILES[name]), factions=3)
    assert success(await server.moderator.confirmed("mod sheet", file=upload(FILES[name].with_suffix(".csv"))))
    people = [server.person("Ann"), server.person("Bob")]
    for person, faction in zip(people, ("Aurelia", "Corvane"), strict=True):
        await server.moderator("game assign", faction=faction, player=person)
    await server.moderator("game start")
    return people


async def test_the_territory_game_from_its_file_and_sheet(server):
    ann, bob = await move_in(server, "territory")
    assert "Ashmere, Two Rivers" in await bob("status", page="Aurelia")
    assert_only_in("1,250", await ann("status"), not_in=await bob("status", page="Aurelia"))
    orders = "Expansion\n- claim Yarrow\n- claim Farrow\n\nMilitary\n1) **8 EP: two divisions**"
    assert "1,238.50 EP" in await ann("order upload", file=("orders.txt", orders.encode()))
    await bob.order("claim yarrow", "embargo Aurelia")
    await server.resolve()
    assert "Yarrow" in server.game.news("claim-contested", server.read("announcements"))
    assert re.search("Army ×2.*8 EP.*Armies 7 → 9", ann.inbox)
    assert_only_seen_by("Armies 7", ann)
    await assert_verifies(server)


async def test_the_ladder_game_from_its_file_and_sheet(server):
    ann, bob = await move_in(server, "ladder")
    status = await ann("status")
    assert "Gravel (1/3)" in status
    assert "Great Canal (+2 Bonus income) (6/15)" in status
    assert "Dissent" not in status
    assert "Théocratie" in await bob("status")
    await ann.order("invest 2 in infrastructure", "raise industry: electrify the mills", "buy civil efficiency")
    assert "efficiency group" in await ann("order add", text="buy military efficiency")
    for_moderators = await server.moderator("rules", topic="Stats")
    assert_only_in("issent", for_moderators, not_in=await ann("rules", topic="Stats"))
    assert "Dissent" in for_moderators
    await server.resolve()
    assert "Infrastructure Gravel → Paved" in ann.inbox
    assert "Autumn 1950" in server.read("announcements")


async def test_roll_to_rule_from_its_file_and_sheet(server):
    ann, _ = await move_in(server, "roll-to-rule")
    assert "Writing, The Wheel" in await ann("status")
    await ann.order("Civil 1: tame the wild horses of the plain", "Focus: hold games in honour of the dead")
    await server.resolve()
    assert "tame the wild horses" in await server.moderator("mod queue")
    await server.moderator("turn publish")
    assert ann.inbox.count("Action: ") >= 2
    assert_only_seen_by("wild horses", ann)


async def test_a_faulty_rule_file_makes_no_game(server):
    reply = await server.create("homebrew", scenario=("mine.toml", STARTER.replace('"income" }', '"incme" }').encode()))
    assert re.search("steps.1.add.gold.*`incme`.*`income`", refusal(reply))
    assert channel_names(server) == ["general"]


async def test_an_amendment_is_previewed_and_copes_with_open_orders(server):
    ann, bob = await server.play("homebrew")
    await ann.order("buy pikemen", "buy farm", "spy on Corvane", "propose trade to Corvane")
    await bob.press("Accept")
    await ann.insisting("ready")
    text = (await contents_of(await server.moderator("mod amend"))).decode()
    text = (
        text.replace("actions.spy", "actions.scout")
        .replace('"Spy"', '"Scout"')
        .replace("treaties.trade", "treaties.toll")
    )
    text = text.replace('"Trade"', '"Toll"').replace('money = "farms"', 'money = "farms + 1"')

    preview = await server.moderator("mod amend", file=("river.toml", text.encode()))
    assert "purchases.farm.price.money: farms → farms + 1" in preview
    assert "Aurelia: `spy Corvane`" in preview
    assert "spy Corvane" in await ann("order list")
    assert "withdrawn" not in bob.inbox
    announcements = NewMessages(server.channel("announcements"))
    assert success(await server.moderator.press("Confirm", preview))

    assert "`spy Corvane` and `propose trade to Corvane`" in ann.inbox
    assert "Farms 4 → 5. Costs 5 Gold" in ann.inbox
    assert "no longer ready" in ann.inbox
    assert server.game.ready == set()
    assert "withdrawn" in bob.inbox
    assert len(announcements) == 1
    assert "farms → farms + 1" in await server.moderator("mod audit")
    await server.restart()
    await ann.order("scout Corvane")
    await server.resolve()
    assert re.search("Pikemen and Farm.*7 Gold", ann.inbox)
    await assert_verifies(server)


async def test_a_change_to_a_secret_rule_is_not_announced_in_detail(server):
    ann, _ = await server.play("homebrew")
    announcements = NewMessages(server.channel("announcements"))
    edited = await server.moderator("mod edit", path="house.events.1.chance", value="20 * unrest", reason="Balance")
    assert len(announcements) == 1
    assert_only_in("nrest", edited, not_in=ann.sees)


async def test_the_moderator_judges_a_war_and_mends_a_formula_that_failed(server):
    rules = FILES["territory"].read_text(encoding="utf-8").replace('"-upkeep"', '"-upkeep - 0 / navies"')
    ann, bob = await server.play("homebrew", scenario=("mine.toml", rules.encode()))
    await ann.order("attack Corvane: by night, through the pass")
    await server.resolve()
    queue = await server.moderator("mod queue")
    assert "Aurelia's Attack (Corvane)" in queue
    assert "`-upkeep - 0 / navies`" in queue
    await server.moderator.confirmed("mod amend", file=upload(FILES["territory"]))
    assert_only_in("navies", queue, not_in=await server.moderator("mod queue"))
    await server.moderator("mod rule", ruling="1", answer="victory", story="The pass was unguarded.")
    await server.moderator("turn publish")
    assert re.search("Aurelia.*Corvane", server.game.news("news", server.read("announcements")))
    assert "The pass was unguarded" in bob.sees
    assert_only_seen_by("by night", ann)
    await assert_verifies(server)


async def test_a_purchase_can_be_made_by_tapping(server):
    ann, _ = await server.play("homebrew")
    kinds = await ann("order form")
    impossible = await ann.press("Not possible now", await ann("order form"))
    assert_only_in("Riders", impossible, not_in=kinds)
    assert "4 Gold" in await ann.choose("Buy Farm", kinds)


async def test_last_turn_s_orders_can_be_repeated_after_an_amendment_gave_one_a_new_blank(server):
    ann, _ = await server.play("homebrew")
    await ann.order("buy pikemen", "buy farm")
    await server.resolve()
    stricter = STARTER.replace("[purchases.farm]", "[purchases.farm]\napproval = true")
    await server.moderator.confirmed("mod amend", file=("mine.toml", stricter.encode()))
    await ann("order repeat")
    assert server.game.orders(ann) == ["buy-pikemen"]


async def test_freeform_needs_no_file(server):
    ann, _ = await server.play("freeform")
    moderator = server.moderator
    await moderator.confirmed("mod stat", name="Stability", rungs="Shaky, Calm, Firm", start="calm", visible="public")
    await moderator.confirmed("mod stat", name="Doom", visible="moderator", start="3")
    await moderator.confirmed("mod stat", name="Credit", formula="treasury * stability")
    assert "`treasury`" in refusal(await moderator("mod stat", name="Tax", formula="tresury / 10"))
    status = await ann("status")
    assert "Calm" in status
    assert "200" in status
    assert_only_in("Doom", await moderator("rules", topic="Stats"), not_in=status)
    await ann.order("attempt: chart the coast beyond our borders")
    await server.resolve()
    assert "Attempt: " in ann.inbox
    assert_only_seen_by("Doom", moderator)


async def test_a_built_in_game_s_sheet_goes_out_and_comes_back(server):
    ann, _ = await server.play("nova-terra")
    book = load_workbook(io.BytesIO(await contents_of(await server.moderator("mod sheet"))))
    column = [cell.value for cell in book["Factions"][2]].index("Funds dollars")
    book["Factions"][3][column].value = 4321
    book.save(file := io.BytesIO())

    preview = await server.moderator("mod sheet", file=("edited.xlsx", file.getvalue()))
    assert "Aurelia, Funds dollars: 0 → 4,321" in question(preview)
    assert "4,321" not in await ann("status")
    assert "1 change" in success(await server.moderator.press("Confirm", preview))
    assert "4,321" in await ann("status")
    assert "0 → 4,321" in await server.moderator("mod audit")
    assert "rule file" in refusal(await server.moderator("mod amend"))
    unchanged = await contents_of(await server.moderator("mod sheet", format="csv"))
    assert success(await server.moderator("mod sheet", file=("same.csv", unchanged)))


async def test_a_preview_that_has_gone_stale_is_shown_again(server):
    ann, _ = await server.play("homebrew")
    preview = await server.moderator("mod sheet", file=("gold.csv", b"Nation,Gold\nAurelia,1"))
    await server.resolve()
    again = await server.moderator.press("Confirm", preview)
    assert "turn 2" in question(again)
    assert "Aurelia, Gold: 16 → 1" in again
    await ann.order("buy farm")
    await server.moderator.press("Confirm", again)
    assert "will fail" in ann.inbox


async def test_a_long_preview_is_attached_in_full(server):
    await server.create("homebrew", factions=40)
    sheet = (await contents_of(await server.moderator("mod sheet", format="csv"))).replace(b",10,", b",11,")
    preview = await server.moderator("mod sheet", file=("all.csv", sheet))
    assert "10 more" in preview
    assert (await contents_of(preview)).decode().count("10 → 11") == 40


async def test_players_can_neither_read_nor_change_the_books(server):
    ann, _ = await server.play("homebrew")
    for command, options in (
        ("mod sheet", {}),
        ("mod sheet", {"file": ("gold.csv", b"Nation,Gold\nAurelia,999")}),
        ("mod amend", {}),
        ("mod amend", {"file": ("mine.toml", STARTER.encode())}),
        ("mod stat", {"name": "Luck"}),
    ):
        assert "moderator" in refusal(await ann(command, **options))


def run(*arguments):
    result = CliRunner().invoke(app, list(map(str, arguments)))
    assert result.exit_code == 0, result.output
    return result.stdout


def test_the_command_line_takes_a_rule_file_and_a_sheet():
    rules = FILES["territory"]
    sheet = FILES["territory"].with_suffix(".csv")
    assert json.loads(run("simulate", rules, "--turns", 2, "--json"))["orders"]["claim-claim"] > 0
    assert "It costs 4 EP" in run("rules", rules, "army")
    assert "Upkeep" in json.loads(run("check", rules, "--json"))["stats"]
    assert json.loads(run("check", sheet, "--json"))["Aurelia"]["Points"] == 1250.5
    assert "Income: 15" in run("check", sheet, "--rules", rules)
