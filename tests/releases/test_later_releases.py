"""A later release makes an ordinary change to a small game. What was stored before it opens, plays and verifies."""

import json
import zlib

import pytest
from sqlmodel import select
from typer.testing import CliRunner

from bot.cli import app
from bot.games.storage.stored import CHANGES, RECORDS
from bot.games.storage.stored_messages import MESSAGES
from bot.store import tables
from rules.core.contract.upgrades import Converted
from rules.homebrew import proofreading
from tests.releases.frozen import GAMES, PLUG_IN, reopen

FIRST_RELEASE = {game.rules_id: game for game in GAMES if game.release.name.endswith("8a9c412")}
TUG = FIRST_RELEASE[PLUG_IN]

# The manual's game has no proposal and no money, so this release adds them.
PACT = '''
from typing import Annotated
from rules.core.api import *

COINS = Currency("coins", "{} coins")

class Pact(Proposal):
    """Pull together."""

    kind = subject = "pact"
    form = "pact with {to}"
    example = "pact with Team 2"

    to: Annotated[str, Name("team", lambda draft: draft.view.others)]
    # More terms

    def check(self, draft):
        return Quote("A pact.")

    def terms(self, draft, proposer):
        return Quote("A pact.")

def settle(turn):
    for given in turn.orders(Pact):
        if turn.agreed(given):
            roll = turn.dice.roll(f"pact/{given.fingerprint}", 10**9)
            ruling = Ruling(key=f"pact/{given.fingerprint}", question="Is it fair?", audience=MODERATORS, default="yes")
            turn.earn(given.faction, COINS, roll.total, turn.ask(ruling))

def set_up('''
WITH_PACTS = {"def set_up(": PACT, "[Pull]": "[Pull, Pact]", "free_orders, pull]": "free_orders, pull, settle]"}


def declaring(declaration):
    return {
        "from rules.core.topics": "from rules.core.api import *\nfrom rules.core.topics",
        "    state_type=Green,": f"    state_type=Green,\n    {declaration},",
    }


@pytest.fixture
def verified(tmp_path):
    """What `turnkeeper verify` prints about an export that it passes."""

    def verified(export):
        file = tmp_path / "game.json"
        file.write_bytes(export)
        result = CliRunner().invoke(app, ["verify", str(file)])
        assert result.exit_code == 0, result.exception
        return result.output

    return verified


async def publish(old):
    """The turn's entry in the history."""
    await old.resolve()
    if json.loads(await old.export())["phase"] == "held":
        await old.moderator("turn publish")
    return json.loads(await old.export())["history"][-1]


def pulls(entry):
    return {roll["label"].removeprefix("pull/"): roll for roll in entry["record"]["rolls"]}


def gained(entry, faction, field="yards"):
    before = json.loads(TUG.export("open"))["history"][-1]["state"]["factions"][faction]["yards"]
    return entry["state"]["factions"][faction][field] - before


WIND = {"die: int = 6": "die: int = 6\n    wind: int = 3", "+= roll.total": "+= roll.total + turn.state.house.wind"}


@pytest.mark.parametrize(
    "changes",
    [
        pytest.param([{'"The rope"': '"The hawser"', "pulled.": "heaved."}], id="rewords a heading"),
        pytest.param([{"in turn.orders(Pull)": "in list(turn.orders(Pull))[::-1]"}], id="tells it in another order"),
        pytest.param([{"die: int = 6": "die: int = 20"}], id="changes a default"),
        pytest.param(
            [{"yards: int = 0": "yards: int = 5"}, declaring('upgrades=[NewDefault("factions.*.yards")]')],
            id="changes how a faction starts",
        ),
        pytest.param([WIND, {"wind: int = 3": "wind: int = 0"}], id="adds a house rule that is off"),
        pytest.param([WIND, declaring('upgrades=[Added("house.wind", 0)]')], id="adds a house rule that is on"),
    ],
)
async def test_a_running_game_keeps_its_figures_and_every_turn_replays(server, release, verified, changes):
    release(*changes)
    assert "Replayed 3 of 3 turns" in verified(TUG.export("ended"))
    old = await reopen(server, TUG, "open")
    played = await publish(old)
    roll = pulls(played)["team-1"]
    assert (roll["sides"], gained(played, "team-1")) == (6, roll["faces"][0])
    assert "Replayed 3 of 3 turns" in verified(await old.export())


async def test_a_new_game_takes_the_new_house_rule(server, release):
    release(WIND, declaring('upgrades=[Added("house.wind", 0)]'))
    await server.play(PLUG_IN)
    [*_, now] = json.loads((await (await server.moderator("game export")).file())[1])["history"]
    assert (now["version"], now["state"]["house"]["wind"]) == (2, 3)


async def test_a_rule_fixed_mid_campaign_verifies_under_both_releases(server, release, verified):
    release({"+= roll.total": "+= 2 * roll.total"}, declaring("revision=2"))
    old = await reopen(server, TUG, "open")
    played = await publish(old)
    assert gained(played, "team-1") == 2 * pulls(played)["team-1"]["faces"][0]
    export = await old.export()
    assert [entry["revision"] for entry in json.loads(export)["history"]][-2:] == [1, 2]
    assert json.loads(export)["release"]
    assert "Replayed 1 of 3 turns" in verified(export)
    assert "revision 1 of Tug of War" in verified(export)
    release()
    assert "Replayed 2 of 3 turns" in verified(export)
    assert "revision 2" in await server.moderator("game import", server.lobby, file=("game.json", export))


METRES = [
    {"    yards: int = 0": "    metres: int = 0", "team.yards": "team.metres", "[faction].yards": "[faction].metres"},
    declaring('upgrades=[Renamed("factions.*.yards", to="metres")]'),
]


async def test_a_renamed_state_field_is_upgraded_with_the_verdict_that_names_it(server, release, verified):
    release(*METRES)
    old = await reopen(server, TUG, "held")
    await old.moderator("turn publish")
    played = json.loads(await old.export())["history"][-1]
    assert gained(played, "team-1", "metres") == pulls(played)["team-1"]["faces"][0] + 1
    for _ in range(2):
        await old.moderator.confirmed("turn rollback")
    await old.moderator("turn publish")
    assert "Replayed 4 of 4 turns" in verified(await old.export())


HEAVE = {'kind = form = example = "pull"': 'kind = form = example = "heave"'}


async def test_a_renamed_order_kind_on_an_open_sheet_is_carried_out(server, release, verified):
    release(HEAVE, declaring('upgrades=[RenamedOrder("pull", to="heave")]'))
    old = await reopen(server, TUG, "open")
    assert "heave" in await old.member("Ann")("order list")
    assert pulls(await publish(old)).keys() == {"team-1", "team-3", "team-5"}
    assert "Replayed 3 of 3 turns" in verified(await old.export())


async def test_an_orders_steps_are_taken_once_and_only_by_older_orders(server, release, verified):
    hands = {"    one_per = ()": "    one_per = ()\n    hands: int = 1"}
    release(hands, {"+= roll.total": "+= 100 * given.order.hands"})
    ann, ben = await server.play(PLUG_IN, factions=3)
    await ann.order("pull")
    in_fingers = {"hands: int = 1": "hands: int = 5", "+= roll.total": "+= 20 * given.order.hands"}
    release(hands, in_fingers, declaring('upgrades=[InOrder("pull", Converted("hands", lambda hands: 5 * hands))]'))
    await server.restart()
    await ben.order("pull")
    await server.resolve()
    export = (await (await server.moderator("game export")).file())[1]
    played = json.loads(export)["history"][-1]
    assert {played["state"]["factions"][faction]["yards"] for faction in pulls(played)} == {100}
    assert pulls(played).keys() > {"team-1", "team-2"}
    assert "Replayed 1 of 1 turn" in verified(export)


async def test_the_bots_own_steps_reach_old_changes_records_and_messages_once(server, release, verified, monkeypatch):
    def mark(text):
        return f"{text} (old)"

    for form, path in (CHANGES, "reason"), (RECORDS, "events.*.text"), (MESSAGES, "text"):
        monkeypatch.setattr(form, "upgrades", [Converted(path, mark)])
    release()
    old = await reopen(server, TUG, "open")
    ann = old.member("Ann")
    assert "(old)" in await ann("report")
    await old.wait(minutes=31)
    await publish(old)
    assert old.read("announcements").count("(old)") == 1
    assert "(old)" not in await ann("report")

    await server.moderator("game import", server.lobby, file=("game.json", await old.export()))
    again = (await (await server.moderator("game export")).file())[1]
    assert b"A refund (old)" in again
    assert b"(old) (old)" not in again
    assert "Replayed 3 of 3 turns" in verified(again)

    monkeypatch.setattr(RECORDS, "upgrades", [])
    assert "newer Turnkeeper" in await ann("report")


@pytest.mark.parametrize("spoiled", [b"rot", zlib.compress(b'{"ping": "Cho"}'), zlib.compress(b'{"version":9}')])
async def test_a_waiting_message_that_cannot_be_read_does_not_stop_forget(server, release, caplog, spoiled):
    release()
    old = await reopen(server, TUG, "open")
    await spoil(old, tables.Outgoing, part=spoiled)
    cho = old.member("Cho")
    assert str(cho.id).encode() in await old.export()
    assert spoiled in await old.bot.database.values(select(tables.Outgoing.part))
    await cho.confirmed("forget")
    assert str(cho.id).encode() not in await old.export()
    assert spoiled not in await old.bot.database.values(select(tables.Outgoing.part))
    await old.wait(minutes=31)
    assert "damaged in storage" in old.read("announcements")
    caplog.clear()


async def test_a_standing_order_outlives_the_renaming_of_its_kind(server, release):
    release()
    ann, _ = await server.play(PLUG_IN)
    await ann("order add", text="pull", standing=True)
    release(HEAVE, declaring('upgrades=[RenamedOrder("pull", to="heave")]'))
    await server.restart()
    await server.resolve()
    assert "heave" in await ann("order list")


async def test_an_order_that_will_not_load_is_a_refused_entry_that_can_be_cancelled(server, release, verified):
    release(HEAVE, declaring("revision=2"))
    old = await reopen(server, TUG, "open")
    ann = old.member("Ann")
    cho = old.member("Cho")
    assert "You have gained" in await ann("status")
    assert "pull" in await ann("order list")
    await ann("order cancel", order="1")
    await old.moderator("mod order", faction="Team 3", text="heave")
    played = await publish(old)
    kinds = {faction: [order["kind"] for order in orders] for faction, orders in played["change"]["orders"].items()}
    assert (kinds["team-1"], kinds["team-3"]) == ([], ["pull", "heave"])
    assert pulls(played).keys() == {"team-3", "team-5"}
    assert played["record"]["refused"] == {"unreadable": 1}
    assert "pull" in await cho("report")
    assert "Replayed 1 of 3 turns" in verified(await old.export())


@pytest.mark.parametrize(
    "changes",
    [
        pytest.param([{"# More terms": "turns: int = 3"}], id="gains an optional field"),
        pytest.param(
            [
                {'kind = subject = "pact"': 'kind = subject = "league"'},
                declaring('upgrades=[RenamedOrder("pact", "league")]'),
            ],
            id="is renamed",
        ),
        pytest.param(
            [{"# More terms": "turns: int"}, declaring('upgrades=[InOrder("pact", Added("turns", 3))]')],
            id="gains a required field",
        ),
    ],
)
async def test_accepts_buttons_verdicts_and_dice_stay_put_when_a_proposal(server, release, verified, changes):
    release(WITH_PACTS)
    ann, ben, cho, dev = await server.play(PLUG_IN, players=4)
    await ann.order("pact with Team 2")
    await ben.press("Accept")
    await cho.order("pact with Team 4")
    await server.moderator("turn preview")
    await server.moderator("mod rule", ruling="1", answer="A fair pact")
    await server.resolve()
    [*_, before] = json.loads((await (await server.moderator("game export")).file())[1])["history"]
    await server.moderator.confirmed("turn rollback", reopen=True)

    release(WITH_PACTS, *changes)
    await server.restart()
    await dev.press("Accept")
    await server.moderator.confirmed("turn publish")
    export = (await (await server.moderator("game export")).file())[1]
    record = json.loads(export)["history"][-1]["record"]
    assert {line["faction"]: line["reason"] for line in record["ledger"]} == {"team-1": "A fair pact", "team-3": "yes"}
    assert before["record"]["rolls"][0]["label"] in [roll["label"] for roll in record["rolls"]]
    assert "Replayed 2 of 2 turns" in verified(export)


async def test_a_posted_piece_of_advice_is_still_taken_when_its_order_gains_a_field(server, release):
    release({"    one_per = ()": "    one_per = ()\n    hands: int = 2"})
    old = await reopen(server, TUG, "open")
    await old.press(old.member("Ben"), "advice")
    assert "team-2" in pulls(await publish(old))


async def test_an_imported_game_keeps_its_versions_and_revisions(server, release, verified):
    release(*METRES, {"    id=": "    revision=2,\n    id="})
    old = await reopen(server, TUG, "open")
    await publish(old)
    export = await old.export()
    await server.moderator("game import", server.lobby, file=("game.json", export))
    again = (await (await server.moderator("game export")).file())[1]
    stored = [
        [(entry["version"], entry["revision"], entry["state"]) for entry in json.loads(file)["history"]]
        for file in (export, again)
    ]
    assert stored[0] == stored[1]
    assert "Replayed 1 of 3 turns" in verified(again)


async def test_a_newly_reserved_word_stops_only_new_rule_files(server, verified, monkeypatch):
    monkeypatch.setattr(proofreading, "RESERVED", (*proofreading.RESERVED, "farms"))
    old = await reopen(server, FIRST_RELEASE["homebrew"], "open")
    moderator = old.moderator
    assert "Edited" in await moderator("mod edit", path="house.ending.turn", value="40", reason="A longer game")
    assert "nonsense" in await moderator("mod edit", path="house.ending.score", value="nonsense", reason="A slip")
    played = await publish(old)
    assert (played["state"]["turn"], played["state"]["house"]["ending"]["score"] == "nonsense") == (3, False)
    assert "verified" in verified(await old.export())
    assert "stats.farms" in await old.create("homebrew", name="Anew")


async def test_an_upgrade_step_cannot_move_money(server, release, caplog):
    release(declaring('upgrades=[Converted("factions.*.funds", lambda funds: {"coins": 5})]'))
    old = await reopen(server, TUG, "open")
    assert "cannot read" in await old.member("Ann")("status")
    assert "changes a balance" in caplog.text
    caplog.clear()


async def spoil(server, table, **values):
    with server.bot.database.changing() as session:
        for row in session.exec(select(table)):
            row.sqlmodel_update(values)
    await server.restart()


@pytest.mark.parametrize(
    ("table", "values", "cause"),
    [
        pytest.param(tables.Game, {"rules_id": "star"}, "no rule set called “star”", id="its rule set is missing"),
        pytest.param(tables.Snapshot, {"version": 999}, "newer", id="its state is newer"),
        pytest.param(tables.Snapshot, {"revision": 9}, "revision 9", id="its rules were newer"),
        pytest.param(tables.Snapshot, {"state": zlib.compress(b"{}")}, "cannot read", id="its state is not valid"),
        pytest.param(tables.Snapshot, {"state": b"rot"}, "cannot read", id="its state is damaged"),
    ],
)
async def test_a_game_that_cannot_be_played_is_exported_forgotten_and_deleted(server, caplog, table, values, cause):
    old = await reopen(server, FIRST_RELEASE["star-powers"], "open")
    await spoil(old, table, **values)
    cho = old.member("Cho")
    assert cause in await cho("status")
    await old.wait(days=3)
    assert str(cho.id).encode() in await old.export()
    assert json.loads(await old.export())["turns"][-1]["number"] == 2
    caplog.clear()

    await cho.confirmed("forget")
    export = await old.export()
    assert str(cho.id).encode() not in export
    assert len(json.loads(export)["history"]) == 5

    await old.moderator.confirmed("game delete")
    assert [channel.name for channel in old.offline.text_channels()] == ["general"]
    with old.bot.database.reading() as session:
        assert session.exec(select(tables.Game)).all() == []
