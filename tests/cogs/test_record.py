"""Export, import, verification, the check of open dice, and the chronicle."""

import gzip
import hashlib
import json
import lzma
import re

import pytest
from sqlmodel import select
from typer.testing import CliRunner

from bot import limits
from bot.cli import app
from bot.games.record import archive_files, archive_format
from bot.games.record.archive import read_archive, write_archive
from bot.games.record.export import LEFT_OUT
from bot.games.record.verification import verify
from bot.render import parts
from bot.store import tables
from rules.core.errors import Refused
from rules.core.turns.events import FOR_THE_RECORD
from rules.registry import RULE_SETS
from tests.exports import another_server, assert_verifies, export
from tests.prepared_games import prepared
from tests.shown import assert_only_in, attached, refusal, success

SECRET = "[0-9a-f]{64}"


@prepared
async def eventful_game(server):
    """Play until turn 2 is open, after an edit, a ruling and a rollback."""
    ann, ben = await server.play("homebrew", factions=3)
    moderator = server.moderator
    await ann("roll", server.channel("talk"), dice="2d6")
    await ann("pm", message="Between us only")
    await ann.order("raid Corvane", "secret: poison the wells")
    await moderator("mod edit", path="corvane gold", value="+3", reason="A refund")
    await server.resolve()
    await moderator("turn publish")
    await moderator.confirmed("turn rollback")
    await moderator("mod rule", ruling="1", answer="done", story="The water turns green", effects="corvane unrest +1")
    await moderator("turn publish")
    await ann.order("buy pikemen")
    await ann("diplomacy propose", faction="Corvane", treaty="truce")
    return ann, ben


def edited(data, change, *, sealed=False):
    """Make a change to an export. With `sealed`, as a forger would leave it: with a checksum that fits."""
    document = json.loads(data)
    change(document)
    if sealed:
        head = {key: value for key, value in document.items() if key not in ("history", "checksum")}
        pieces = (json.dumps(one, ensure_ascii=False, separators=(",", ":")) for one in (head, *document["history"]))
        document["checksum"] = hashlib.sha256("".join(pieces).encode()).hexdigest()
    return json.dumps(document).encode()


@pytest.mark.parametrize("ruleset", RULE_SETS)
async def test_every_rule_set_is_judged_previewed_rolled_back_verified_and_moved(server, ruleset):
    ann, _ = await server.play(ruleset)
    moderator = server.moderator
    await ann.order("free: hold a festival")
    await server.resolve()
    [ruling] = await moderator.suggestions("mod rule", "ruling", "festival")
    [money, *_] = await moderator.actor.autocomplete(moderator.home, "mod edit", "path", "")
    effects = f"{money['value']} +1"
    assert "→" in await moderator("mod rule", ruling=ruling, answer="done", story="Much dancing", effects=effects)
    assert "→" in success(await moderator("mod edit", path=money["value"], value="+1", reason="A gift"))
    [name, *_] = await moderator.suggestions("turn preview", "faction")
    previews = [(await moderator("turn preview", **options)).text for options in ({}, {"faction": name})]
    await moderator("turn publish")
    gazette, report = (text.rpartition("This is a preview")[0].rstrip("-#* \n") for text in previews)
    assert "Gazette" in gazette
    assert gazette in server.read("announcements")
    assert "Much dancing" in report
    assert report in ann.inbox

    await moderator.confirmed("turn rollback")
    await moderator("turn publish")
    file = await export(moderator)
    assert len(list(verify(read_archive(file[1])))) == 5
    other, [moved] = await another_server(server, ann)
    assert success(await other.moderator("game import", file=file))
    assert (await moved("status")).text == (await ann("status")).text


async def test_an_imported_game_goes_on_exactly_as_the_original_does(server):
    ann, ben = await eventful_game(server)
    await server.moderator("game settings", hold="2h", graces=5)
    file = await export(server.moderator)
    assert file[0] == "game.json"
    other, [new_ann, new_ben] = await another_server(server, ann, ben)
    assert "Manage Server" in refusal(await new_ann("game import", file=file))
    await other.moderator("game import", file=file)
    assert "Tides" in refusal(await other.moderator("game import", file=file))

    assert not new_ben.can_read(new_ann.home)
    for command in ("order list", "report", "news", "turn rolls", "game settings", "turn status", "chart"):
        assert (await new_ann(command)).text == (await ann(command)).text, command
    assert "Between us only" in await other.moderator("mod queue")
    assert "A refund" in await other.moderator("mod audit")
    for place, player in ((server, ben), (other, new_ben)):
        await player("diplomacy respond", answer="accept", proposal="Aurelia")
        assert place.game.orders(player)[-1] == "accept"
        await place.resolve()
    assert (await new_ben("report")).text == (await ben("report")).text
    await other.moderator.confirmed("turn rollback")
    await assert_verifies(other, states=6)


async def test_a_held_turn_is_still_held_after_an_import(server):
    ann, _ = await server.play("homebrew")
    await ann.order("free: hold a festival")
    await server.resolve()
    other, [moved] = await another_server(server, ann)
    await other.moderator("game import", file=await export(server.moderator), name="Second Tides")
    await other.moderator.press("Publish", await other.moderator.press("It is done"))
    assert_only_in("carried out", moved.inbox, not_in=ann.inbox)
    assert server.game.is_held


# They belong to one server, or an import works them out again.
UNEXPORTED = {
    tables.Card,
    tables.Proposed,
    tables.Figure,
    tables.DiscordPlace,
    tables.PlannedDiscordPlace,
    tables.Grant,
    tables.Outgoing,
}


@pytest.mark.parametrize("table", [table for table in tables.TableRow.__subclasses__() if table not in UNEXPORTED])
def test_each_table_and_column_is_exported_or_knowingly_left_out(table):
    model = getattr(archive_format, "Archived" + re.sub("^Logged|Row$", "", table.__name__))
    assert table.model_fields.keys() - model.model_fields.keys() - {"game_id"} == LEFT_OUT.get(table, set())


async def test_a_player_exports_only_their_own_view_until_the_end(server):
    ann, ben = await eventful_game(server)
    own, rivals = [(await export(player))[1].decode() for player in (ann, ben)]
    for secret in ("poison the wells", "The water turns green", "Pikemen`"):
        assert_only_in(secret, own, not_in=rivals)
    assert_only_in("unrest", server.moderator.inbox, not_in=own + rivals)
    assert not re.search(SECRET, own)
    assert_only_in("Ledger", own, not_in=(await export(server.person("Onlooker")))[1].decode())
    await server.resolve()
    assert server.game.event_kinds
    assert FOR_THE_RECORD not in server.game.event_kinds

    await server.moderator.confirmed("game end")
    _, whole = await export(ben)
    assert list(verify(read_archive(whole)))
    assert b"poison the wells" in whole
    assert re.search(SECRET, whole.decode())
    assert_only_in("Between us only", server.moderator.inbox, not_in=whole.decode())


async def test_the_end_brings_standings_secrets_and_a_chronicle(server):
    ann, ben = await eventful_game(server)
    await server.moderator.confirmed("game end")
    last = server.channel("announcements").history()[-1]
    sealed = re.findall(r"\t(\w{64})\n", (await last.attachments[0].read()).decode())[-1]
    assert hashlib.sha256(sealed.encode()).hexdigest() in server.read("announcements")
    assert re.search(r"Tides is over.*1\. \w+:\*\* a score of", server.read("announcements"), re.S)

    name, data = await (await ben.press("Read the chronicle", server.channel("announcements"))).file()
    story = data.decode()
    assert name == "chronicle.txt"
    for words in ("Six crowns share one river", "> A refund", "> The water turns green", "Aurelia: Player 1"):
        assert words in story
    assert story.count("Turn 1, Year 1201") == 1
    assert "rolled back" in story
    assert_only_in("came to nothing", ann.inbox, not_in=story)


async def test_anyone_checks_a_turns_open_dice_with_one_button(server):
    ann, ben = await server.play("nova-terra")
    await server.resolve()
    await server.resolve()
    await ann("roll", server.channel("talk"), dice="3d20")
    await ann("roll", dice="1d7", secret=True)
    await server.resolve()
    checked = await ben.press("Check the dice", server.channel("announcements"))
    assert "every die came out the same" in checked
    assert "`global trend`" in checked
    assert "Player 1's `3d20`" in checked
    assert_only_in("1d7", server.moderator.inbox, not_in=checked)
    digest = re.search(SECRET, checked.text)[0]
    assert re.findall(r"SHA-256 of the open secret `(\w+)`", server.read("announcements"))[2] == digest

    with server.bot.database.changing() as session:
        session.exec(select(tables.LoggedRoll).where(tables.LoggedRoll.number == 1)).one().total = "99"
    assert "as 99" in await ben.press("Check the dice", server.channel("announcements"))


def last(document):
    return document["history"][-1]


def change_a_die(document):
    last(document)["record"]["rolls"][0]["faces"] = [99]


def change_a_balance(document):
    last(document)["state"]["factions"]["aurelia"]["funds"]["gold"] = "999"


def change_an_edit(document):
    document["history"][2]["change"]["edits"][0]["value"] = "+4"


TAMPERINGS = {
    r"Turn 1 \(attempt 2\): the roll “.*” is recorded as \[99\]": change_a_die,
    r"state.factions.aurelia.funds.gold is recorded as 999": change_a_balance,
    r"Turn 1, in an edit: state.factions.corvane.funds.gold": change_an_edit,
    r"attempt 2\): state.*unrest": lambda game: last(game)["change"].update(answers={}),
    "its secrets do not match": lambda game: game["turns"][1].update(sealed_secret="0" * 64),
    r"Roll 1 \(2d6\) is recorded as 13": lambda game: game["rolls"][0].update(total="13"),
    "it cannot be replayed": lambda game: last(game)["change"]["orders"].update(nobody=[{"kind": "x", "fields": {}}]),
    "does not match its checksum": lambda game: game["tickets"][0].update(text="Something else"),
}

FORGERIES = {
    "needs a newer Turnkeeper": lambda game: game.update(version=3, novelty=True),
    "saved by a newer Turnkeeper": lambda game: last(game).update(version=99),
    "no rule set called “chess”": lambda game: game.update(rules_id="chess"),
    "follows no earlier state": lambda game: game["history"][0].update(parent_id=last(game)["id"]),
    "present state or turn is missing": lambda game: game.update(turn_id=10**6),
    "is there twice": lambda game: game["members"].append(game["members"][0]),
    "members.1.user_id": lambda game: game["members"][0].update(user_id=2**70),
    "a player has no seat": lambda game: game["members"][0].update(faction="atlantis"),
    "is not a schedule": lambda game: game.update(schedule="whenever"),
    "a turn that the game never had": lambda game: game["history"][0]["state"].update(turn=10**30),
    "can read. factions": lambda game: last(game)["state"].update(factions=7),
}


async def test_a_damaged_forged_or_newer_file_is_refused_with_the_cause_and_changes_nothing(
    server, without_workers, monkeypatch
):
    await eventful_game(server)
    _, data = await export(server.moderator)
    monkeypatch.setattr(limits, "EXPORT_BYTES", 2**20)
    broken = {
        "cut short. It is not valid JSON": data[: len(data) // 2],
        "cannot be decompressed": gzip.compress(data)[:-20],
        "holds more than 1 MB": lzma.compress(b" " * 2**21),
        "nested too deeply": b'{"a":' * 100_000,
        "not a whole game": b"Tides: The River Kingdoms",
        "does not match its checksum": edited(data, change_a_die),
        **{cause: edited(data, change, sealed=True) for cause, change in FORGERIES.items()},
    }
    channels = len(server.offline.text_channels())
    for cause, file in broken.items():
        assert cause in refusal(await server.moderator("game import", file=("game.json", file), name="Copy")), cause
    assert len(server.offline.text_channels()) == channels
    assert server.game.all_names == ["Tides"]

    for cause, change in TAMPERINGS.items():
        with pytest.raises(Refused, match=cause):
            list(verify(read_archive(edited(data, change))))
    path = server.folder / "game.json"
    for file, code, words in ((data, 0, "Tides is verified: 5 states"), (data[:-9], 1, "cut short")):
        path.write_bytes(file)
        result = CliRunner().invoke(app, ["verify", str(path)])
        assert result.exit_code == code
        assert words in f"{result.output}{result.exception}"


async def test_a_file_reads_the_same_however_it_was_saved_and_a_large_one_is_compressed(
    server, without_workers, monkeypatch
):
    await eventful_game(server)
    _, data = await export(server.moderator)
    original = read_archive(data)
    indented = json.dumps(json.loads(data), indent=2).replace("\n", "\r\n")
    assert original.intact
    for saved in (indented.encode("utf-8-sig"), indented.encode("utf-16"), gzip.compress(data)):
        assert read_archive(saved) == original

    # As if it were large: compressed, and read a line at a time.
    monkeypatch.setattr(archive_files, "_PLAIN_UP_TO", 1000)
    monkeypatch.setattr(archive_files, "_CHUNK", 1000)
    monkeypatch.setattr(limits, "EXPORT_PIECE_BYTES", len(data) // 2)
    for most, name in ((len(data), "game.json.gz"), (len(gzip.compress(data, 6)) - 1, "game.json.xz")):
        monkeypatch.setattr(limits, "UPLOAD_BYTES", most)
        [file] = write_archive(original.game, json.loads(data)["history"])
        assert (file.name, read_archive(file.data)) == (name, original)
    monkeypatch.setattr(limits, "UPLOAD_BYTES", 100)
    assert "turnkeeper backup" in refusal(await server.moderator("game export"))


async def test_a_game_too_large_for_one_attachment_is_moved_and_verified_in_pieces(
    server, without_workers, monkeypatch
):
    ann, _ = await eventful_game(server)
    _, data = await export(server.moderator)
    size = len(lzma.compress(data, preset=2)) // 3 + 100
    monkeypatch.setattr(archive_files, "_PLAIN_UP_TO", 1000)
    monkeypatch.setattr(limits, "UPLOAD_BYTES", size)
    monkeypatch.setattr(parts, "MOST_FILE_BYTES", 2 * size)
    messages = (await server.moderator("game export")).messages
    assert [len(message.attachments) for message in messages] == [2, 1]
    first, second, third = await attached(messages)

    other, [moved] = await another_server(server, ann)
    assert "pieces" in refusal(await other.moderator("game import", file=first, file2=third))
    await other.moderator("game import", file=third, file2=first, file3=second)
    assert (await moved("status")).text == (await ann("status")).text
    for name, piece in (first, second, third):
        (server.folder / name).write_bytes(piece)
    assert CliRunner().invoke(app, ["verify", *map(str, server.folder.glob("game.json.xz.*"))]).exit_code == 0


async def test_the_newest_ticket_files_are_exported_and_reach_the_new_desk_until_they_are_erased(
    server, without_workers, monkeypatch
):
    ann, ben = await server.play("homebrew")
    monkeypatch.setattr(limits, "TICKET_FILE_BYTES", 600)
    picture = bytes(range(256))
    for player, name in ((ann, "old.png"), (ann, "closed.png"), (ben, "open.png")):
        await player("pm", message="See this", file=(name, picture))
    await server.moderator("mod reply", ticket="2", message="Seen")

    async def files(moderator):
        tickets = read_archive((await export(moderator))[1]).game.tickets
        return {file.name: file.data for ticket in tickets for file in ticket.files}

    other, _ = await another_server(server)
    await other.moderator("game import", file=await export(server.moderator))
    assert await files(other.moderator) == {"old.png": b"", "closed.png": picture, "open.png": picture}
    posted = [file for file in await attached(other.moderator.home) if file[0].endswith(".png")]
    assert posted == [("open.png", picture)]
    await ann.confirmed("forget")
    assert await files(server.moderator) == {"open.png": picture}
