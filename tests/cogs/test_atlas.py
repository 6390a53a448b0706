"""`/game atlas`, and the same atlas from an export."""

from base64 import b64encode

import pytest
from typer.testing import CliRunner

from benchmarks.sample_maps import saved
from bot import limits
from bot.cli import app
from rules.core.errors import Refused
from tests.atlas.making import contents_of, nations_by_turn
from tests.maps.drawn import GRID, NAMES_CSV, SQUARES
from tests.shown import assert_only_in, file_names, refusal


async def atlas(person, edition=None):
    options = {"edition": edition} if edition else {}
    name, page = await (await person("game atlas", **options)).file()
    assert name.endswith(".html")
    return page


async def is_given(person, edition):
    return bool(file_names(await person("game atlas", edition=edition)))


async def exported(server, folder):
    name, data = await (await server.moderator("game export")).file()
    (folder / name).write_bytes(data)
    return folder / name


def from_the_command_line(export, *options):
    out = export.parent / "new folder" / "atlas.html"
    CliRunner().invoke(app, ["atlas", str(export), "--out", str(out), *options], catch_exceptions=False)
    return out.read_bytes()


async def test_each_edition_is_only_for_its_readers(server):
    ann, _ = await server.play("freeform")
    people = {"spectator": server.person("Sam"), "player": ann, "moderator": server.moderator}

    async def given(edition):
        return [who for who, person in people.items() if await is_given(person, edition)]

    assert await given("public") == ["spectator", "player", "moderator"]
    assert await given("faction") == ["player"]
    assert await given("everything") == []
    audit_before = await server.moderator("mod audit")
    assert await given("moderator") == ["moderator"]
    assert_only_in("/game atlas", await server.moderator("mod audit"), not_in=audit_before)

    await server.moderator.confirmed("game end")
    assert await given("everything") == ["spectator", "player", "moderator"]
    assert await given("moderator") == ["moderator"]


async def test_an_export_gives_the_same_atlases_and_a_secret_is_only_in_its_own(server, tmp_path):
    ann, ben = await server.play(factions=3)
    await ann.order("transfer $47.31 to Meridia")
    await server.resolve()
    export = await exported(server, tmp_path)
    pages = {
        (): await atlas(ann),
        ("--faction", "aurelia"): await atlas(ann, "faction"),
        ("--faction", "Corvane"): await atlas(ben, "faction"),
        ("--moderator",): await atlas(server.moderator, "moderator"),
    }
    assert [b"47.31" in page for page in pages.values()] == [False, True, False, True]
    for options, page in pages.items():
        assert contents_of(from_the_command_line(export, *options)) == contents_of(page)


async def test_a_part_of_an_update_and_its_picture_are_only_in_its_readers_atlases(server, tmp_path):
    ann, ben = await server.play("freeform")
    spy = saved(GRID.draw())
    reader = (await server.state()).name_of((await server.state()).seats[0])
    story = f"# The long winter\n\n{{to: {reader}}}\nYour spy is dead.\n\n![His map](spy.png)\n{{end}}\n"
    await server.moderator("mod update", file=("update.md", story.encode()), picture=("spy.png", spy))

    def found_in(page):
        return [piece in page for piece in (b"The long winter", b"Your spy is dead", b"His map", b64encode(spy))]

    assert found_in(await atlas(ann, "faction")) == [False] * 4
    await server.resolve()
    assert found_in(await atlas(ann)) == found_in(await atlas(ben, "faction")) == [True, False, False, False]
    assert found_in(await atlas(ann, "faction")) == [True] * 4
    assert found_in(from_the_command_line(await exported(server, tmp_path), "--moderator")) == [True] * 4


async def test_the_command_line_names_what_is_wrong(server, tmp_path):
    await server.play()
    export = await exported(server, tmp_path)
    for options, cause in {
        ("--everything",): "--moderator",
        ("--faction", "Aurelai"): "Aurelia",
        ("--faction", "Aurelia", "--moderator"): "cannot go with",
        ("--out", str(export)): "the export itself",
        ("--out", str(tmp_path)): "Cannot write",
    }.items():
        with pytest.raises(Refused, match=cause):
            from_the_command_line(export, *options)
    export.write_bytes(export.read_bytes().replace(b"Tides", b"Tiles"))
    with pytest.raises(Refused, match="checksum"):
        from_the_command_line(export)


async def test_a_hidden_faction_is_nowhere_in_the_public_file(server):
    ann, _ = await server.play("star-powers", factions=3)
    await server.resolve()
    state = await server.state()

    def named_in(page):
        names = {key: state.name_of(key) for key in state.seats}
        return [key for key, name in names.items() if name.encode() in page or f'"{key}"'.encode() in page]

    assert named_in(await atlas(ann)) == []
    assert named_in(await atlas(ann, "faction")) == state.seats[:1]
    assert named_in(await atlas(server.moderator, "moderator")) == state.seats


async def test_the_slider_has_the_lobby_then_each_turn_that_stands_then_later_edits(server):
    async def stops():
        return [frame["turn"] for frame in contents_of(await atlas(server.moderator))["frames"]]

    await server.create(factions=2)
    assert await stops() == [None]
    await server.person("Ann")("game join")
    await server.moderator("game start")
    await server.resolve()
    await server.resolve()
    assert await stops() == [0, 1, 2]
    await server.moderator.insisting("turn rollback", reopen=True)
    assert await stops() == [0, 1]
    await server.moderator("mod edit", path="aurelia money", value="+1", reason="A gift")
    assert await stops() == [0, 1, None]


async def test_nations_are_born_renamed_and_retired_and_keep_their_numbers(server):
    ann, ben = await server.play("realms")
    state = await server.state()
    cy = server.person("Cy")
    first, second = map(state.name_of, state.seats)
    await server.moderator.insisting("mod nation add", name="Newland", player=cy)
    await server.moderator.insisting("mod nation rename", faction=first, name="Empire")
    await server.resolve()
    await server.moderator.insisting("mod nation retire", faction=second)

    start, middle, now = nations_by_turn(await atlas(ann))
    numbers = {name: number for number, name in (*start.items(), *middle.items())}
    assert set(start.values()) == {first, second}
    assert set(middle.values()) == {"Empire", second, "Newland"}
    assert now == {numbers[first]: "Empire", numbers["Newland"]: "Newland"}

    def stops_with_its_page(page):
        contents = contents_of(page)
        return [str(contents["reader"]) in frame["pages"] for frame in contents["frames"]]

    assert stops_with_its_page(await atlas(cy, "faction")) == [False, True, True]
    assert stops_with_its_page(await atlas(ben, "faction")) == [True, True, False]


async def test_each_turn_has_the_uploaded_map_of_its_day(server):
    ann, _ = await server.play("realms", map=("map.png", saved(GRID.draw())), places=("places.csv", NAMES_CSV.encode()))
    await server.moderator.confirmed("mod map", file=("places.csv", b"name,x,y\nLisbon,120,120"))
    contents = contents_of(await atlas(ann))
    shelf = contents["shelf"]
    lands = [shelf[frame["maps"][0]["land"]] for frame in contents["frames"]]
    before, after = ({shelf[place]["name"]: shelf[place]["outline"] for place in land["places"]} for land in lands)
    assert before.keys() == SQUARES.keys()
    assert after.keys() ^ before.keys() == {"B2", "Lisbon"}
    assert after["Lisbon"] == before["B2"]
    assert all(shelf[outline] for outline in before.values())
    assert lands[0]["backdrop"] == lands[1]["backdrop"] is not None


async def test_an_atlas_that_discord_would_refuse_points_to_the_command_line(server, monkeypatch):
    ann, _ = await server.play("freeform")
    monkeypatch.setattr(limits, "UPLOAD_BYTES", 1000)
    assert "`turnkeeper atlas`" in refusal(await ann("game atlas"))
