"""Games that a release stored open under today's code, and go on. `freeze.py` says what was played in them."""

import json
import subprocess
import sys

from typer.testing import CliRunner

from bot.cli import app
from rules.registry import RULE_SETS
from tests.releases.freeze import SCRIPTS, seal
from tests.releases.frozen import GAMES, PLUG_IN, RELEASES, SETS, each, reopen
from tests.shown import question

WAITING_ANNOUNCEMENT = "A comet is seen"


def last_turn(export):
    return [entry for entry in json.loads(export)["history"] if entry["change"]["type"] == "turn"][-1]


def kinds_of_event(entry):
    return [event["kind"] for event in entry["record"]["events"]]


def assert_verifies(export, folder):
    file = folder / "game.json"
    file.write_bytes(export)
    result = CliRunner().invoke(app, ["verify", str(file)])
    assert result.exit_code == 0, (result.output, result.exception)


def test_no_set_has_been_edited():
    sealed = [line.split() for line in (SETS / "SEALS").read_text(encoding="utf-8").splitlines()]
    assert {release.name: seal(release) for release in RELEASES} == {name: digest for digest, name in sealed}


@each(GAMES)
async def test_an_open_turn_keeps_its_orders_buttons_and_waiting_message(server, game, rules):
    old = await reopen(server, game, "open")
    ben = old.member("Ben")
    dev = old.member("Dev")
    moderator = old.moderator
    assert "hold a festival" in await old.press(ben, "orders")
    published = [turn for turn in json.loads(game.export("open"))["turns"] if turn["result_id"]]
    assert published[-1]["open_hash"] in await old.press(ben, "dice", old.channel("announcements"))
    if game.rules_id != PLUG_IN:
        await old.press(dev, "accept")
    await old.press(moderator, "claim")
    assert json.loads(await old.export())["tickets"][0]["claimed_by"] == moderator.id

    await old.wait(minutes=31)
    [late] = [message for message in old.channel("announcements").history() if message.attachments]
    assert await late.attachments[0].read() == b"It was held up."

    await old.resolve()
    await moderator("turn publish")
    export = await old.export()
    played = last_turn(export)
    assert played["state"]["turn"] == 3
    assert WAITING_ANNOUNCEMENT in old.read("announcements")
    answers = [order for orders in played["change"]["orders"].values() for order in orders if order["kind"] == "accept"]
    assert len(answers) >= (0 if game.rules_id == PLUG_IN else 2)
    # Whatever was refused or declined now was so under the release too.
    for kind in ("order-failed", "proposal-declined"):
        assert kinds_of_event(played).count(kind) <= kinds_of_event(last_turn(game.export("ended"))).count(kind)
    assert_verifies(export, server.folder)


@each(GAMES)
async def test_a_held_turn_keeps_its_verdicts_and_can_be_judged_published_and_rolled_back(server, game, rules):
    old = await reopen(server, game, "held")
    ben = old.member("Ben")
    moderator = old.moderator
    before = json.loads(game.export("held"))["turns"][-1]["cases"]
    await old.press(moderator, "unsay")
    reply = await old.press(moderator, "rule", number=1)
    # A button that was posted by a later release than the first asks before it replaces an answer.
    if question(reply):
        await moderator.press("Confirm", reply)
    after = json.loads(await old.export())["turns"][-1]["cases"]
    assert [case["verdict"] for case in after] != [case["verdict"] for case in before]

    await old.press(moderator, "publish")
    assert "Much dancing" in await ben("report")
    assert WAITING_ANNOUNCEMENT not in old.read("announcements")
    assert "effect" in kinds_of_event(last_turn(await old.export()))

    for _ in range(2):
        await moderator.confirmed("turn rollback")
    await moderator("turn publish")
    export = await old.export()
    assert last_turn(export)["state"]["turn"] == 2
    assert_verifies(export, server.folder)


@each(GAMES)
async def test_a_game_in_its_lobby_starts(server, game, rules):
    old = await reopen(server, game, "lobby")
    await old.moderator("game start")
    assert last_turn(await old.export())["state"]["turn"] == 1


@each(GAMES)
async def test_an_export_verifies_and_can_be_imported_and_played_on(server, game, rules):
    assert_verifies(game.export("ended"), server.folder)
    await server.moderator("game import", server.lobby, file=("game.json", game.export("held")))
    await server.moderator("turn publish")
    played = last_turn(await (await server.moderator("game export")).messages[0].attachments[0].read())
    assert played["state"]["turn"] == 3
    assert "Much dancing" in [event["quote"] for event in played["record"]["events"]]


def test_every_rule_set_has_a_script_to_be_frozen_by():
    assert SCRIPTS.keys() == {*RULE_SETS, PLUG_IN}


def test_todays_code_can_be_frozen_when_it_is_released(tmp_path):
    command = (
        "import asyncio, pathlib, sys; from tests.releases import freeze; folder = pathlib.Path(sys.argv[1]);"
        f"freeze.LONG_GAME = 1; asyncio.run(freeze.freeze(folder / 'set', folder, [{PLUG_IN!r}]))"
    )
    subprocess.run([sys.executable, "-c", command, tmp_path], cwd=SETS.parents[2], check=True)
    made = {path.name for path in (tmp_path / "set" / PLUG_IN).iterdir()}
    released = {path.name for path in (RELEASES[-1] / PLUG_IN).iterdir()}
    assert made >= released
