"""A moderator's own map, through the real commands."""

import csv
import io
import json
from collections import Counter

import numpy as np
import pytest
from PIL import Image, ImageColor, ImageDraw
from sqlmodel import select

from benchmarks.sample_maps import BLACK, saved
from bot.games.record import verification
from bot.games.record.archive import read_archive
from bot.maps.drawing.marking import read_mark
from bot.store.tables import MapFile, Phase
from rules.core.errors import Refused
from rules.core.turns.post_rulings import poster_of
from rules.registry import find_rules
from tests.maps.drawn import GRID, LAND, NAMES_CSV, SQUARES, by_name, colours_in, filled, name_at, opened, point, spot
from tests.shown import NewMessages, assert_only_in, attached, buttons, channel_names, refusal

RED = (200, 30, 30)
GREEN = (40, 160, 60)
MAP = ("map.png", saved(GRID.draw()))
NAMES = ("places.csv", NAMES_CSV.encode())


def places_file(*lines):
    return "places.csv", "\n".join(lines).encode()


def owned_by(**owners):
    """The file of names, with some owners."""
    head, *rows = NAMES_CSV.splitlines()
    return places_file(f"{head},owner", *(f"{row},{owners.get(row[:2], '')}" for row in rows))


TWO_NATIONS = {"map": MAP, "places": owned_by(B2="Spain", F4="France")}


async def atlas_of(server, game_id=1):
    return await server.bot.games.read(game_id, lambda campaign: campaign.rules.map_rules.atlas_of(campaign.state))


async def owners(server):
    return {place.name: place.owner for place in (await atlas_of(server)).places.values() if place.owner}


async def stored_files(server):
    return await server.bot.games.read(1, lambda campaign: campaign.session.stored(select(MapFile.data)))


async def last_map(messages):
    pictures = [opened(data) for name, data in await attached(messages) if name == "picture.png"]
    return [one for one in pictures if read_mark(np.asarray(one))][-1]


def redrawn():
    """The map's file, with a new line through D3."""
    image = GRID.draw()
    ImageDraw.Draw(image).line([(232, 220), (322, 220)], BLACK, 2)
    return "revised.png", saved(image)


async def test_the_tutorial_goes_from_a_picture_to_a_battle(server):
    moderator = server.moderator
    created = await server.create("realms", factions=2, map=MAP)
    assert sorted(dict(await attached(created))) == ["places.png", "places.xlsx"]

    atlas = await atlas_of(server)
    state = await server.state()
    ours = state.name_of(state.seats[0])
    [theirs] = set(atlas.owners) - {ours}
    given = dict(await attached((await moderator("mod map", format="csv")).messages))["places.csv"]
    rows = list(csv.DictReader(io.StringIO(given.decode("utf-8-sig"))))
    changes = {"C3": ("Castile", ours, 4), "D3": ("Lisbon", theirs, 1)}
    for square, (name, owner, infantry) in changes.items():
        [row] = [one for one in rows if one["name"] == name_at(atlas, *point(square))]
        row.update(name=name, owner=owner, Infantry=infantry)
    text = io.StringIO()
    writer = csv.DictWriter(text, list(rows[0]))
    writer.writeheader()
    writer.writerows(rows)
    await moderator.confirmed("mod map", file=("places.csv", text.getvalue().encode()))

    player = server.person("Ana")
    await player("game join")
    await moderator("game start")
    # A second person, so that the defenders stay where they are.
    await server.person("Ben")("game join")
    await player.order(f"declare war against {theirs}", "move 4 infantry to Lisbon")
    await server.resolve()
    looks = await server.bot.games.read(1, lambda one: one.rules.map_rules.overview(one.state, False).looks)
    assert [(await atlas_of(server)).places[key].name for key, look in looks.items() if look.battle] == ["Lisbon"]
    assert (await last_map(player.home.history())).width > 1000


async def test_a_painted_copy_and_a_sheet_bring_a_running_game_in(server):
    painted = ("painted.png", saved(filled(B2=RED, C2=RED, F4=GREEN)))
    await server.play("freeform", map=MAP, places=owned_by(B2="Spain"), painted=painted)
    assert await owners(server) == {"B2": "Spain", "C2": "Spain", "F4": "Green"}
    update = await last_map(server.channel("announcements").history())
    assert [colours_in(update, name)[0] for name in ("C2", "F4")] == [RED, GREEN]

    await server.moderator.confirmed("mod map", file=("later.png", saved(filled(B2=RED, C2=GREEN, F4=GREEN))))
    assert await owners(server) == {"B2": "Spain", "C2": "Green", "F4": "Green"}
    files = await stored_files(server)
    assert MAP[1] in files
    assert sum(data.startswith(b"\x89PNG") for data in files) == 1


@pytest.mark.parametrize(
    ("ruleset", "options", "cause"),
    [
        ("realms", {"map": ("map.png", b"not a picture")}, "not a picture"),
        ("realms", {"map": ("blank.png", saved(Image.new("RGB", (200, 200))))}, "no borders"),
        ("realms", {"places": NAMES}, "picture of the map"),
        ("realms", {"map": MAP, "places": places_file("name,x,y", "Far,9000,1")}, "outside the picture"),
        ("shiva", {"map": MAP}, "map of its own"),
    ],
)
async def test_a_bad_map_is_refused_and_makes_no_game(server, ruleset, options, cause):
    assert cause in refusal(await server.create(ruleset, **options))
    assert channel_names(server) == [server.lobby.name]


async def test_a_picture_can_take_the_place_of_a_generated_map(server):
    await server.create("realms", factions=2)
    await server.moderator.confirmed("mod map", file=places_file("number,name", "1,Firstland"))
    assert (await atlas_of(server)).places["1"].name == "Firstland"
    await server.moderator.confirmed("mod map", file=MAP, places=NAMES)
    assert by_name(await atlas_of(server)).keys() == SQUARES.keys()
    assert list(Counter((await owners(server)).values()).values()) == [3, 3]


async def test_a_revised_map_is_previewed_rolled_back_exported_and_verified(server):
    spain, _ = await server.play("realms", **TWO_NATIONS)
    moderator = server.moderator
    await server.resolve()
    preview = await moderator("mod map", file=redrawn())
    assert len((await atlas_of(server)).places) == len(SQUARES)
    assert len(await stored_files(server)) == 2
    await moderator.press("Confirm", preview)
    assert len((await atlas_of(server)).places) == len(SQUARES) + 1
    assert await owners(server) == {"B2": "Spain", "F4": "France"}

    async def has_new_line():
        image = await last_map((await spain("map", name="world")).messages)
        x, y = spot(image, "D3", -28, 20)
        return bool(np.asarray(image)[y - 5 : y + 5, x].min() < 60)

    assert await has_new_line()
    exported = await (await moderator("game export")).file()
    await moderator.confirmed("turn rollback", reopen=True)
    assert not await has_new_line()

    archive = read_archive(exported[1])
    assert [one.why_not_replayed for one in verification.verify(archive)] == [None] * len(archive.history)
    await moderator("game import", server.lobby, file=exported, name="Again")
    copied = await server.bot.games.read(2, lambda one: one.session.rows(MapFile, game_id=2))
    assert {MAP[1], redrawn()[1]} < {row.data for row in copied}

    document = json.loads(exported[1])
    document["map_files"][0]["data"] = document["map_files"][1]["data"]
    with pytest.raises(Refused, match="map's file"):
        read_archive(json.dumps(document).encode())


async def test_maps_past_the_games_allowance_change_nothing(server, monkeypatch):
    await server.create("realms", **TWO_NATIONS)
    monkeypatch.setattr("bot.limits.MAP_FILE_BYTES", sum(map(len, await stored_files(server))) + 100)
    assert "MB" in refusal(await server.moderator.confirmed("mod map", file=redrawn()))
    assert len((await atlas_of(server)).places) == len(SQUARES)


async def test_map_zooms_and_only_moderators_cede(server):
    spain, _ = await server.play("realms", **TWO_NATIONS)
    assert "D3" in await spain.suggestions("map", "name", "d3")
    assert await server.moderator.suggestions("mod cede", "place") == LAND
    assert "moderator" in refusal(await spain("mod cede", place="D3", to="Spain"))
    assert await owners(server) == {"B2": "Spain", "F4": "France"}
    await server.moderator("mod cede", place="d3", to="spain")
    await server.moderator("mod cede", place="D2", to="France")
    await server.moderator("mod cede", place="D2", to="nobody")
    assert await owners(server) == {"B2": "Spain", "D3": "Spain", "F4": "France"}

    by_its_name, by_number = [await last_map((await spain("map", name=name)).messages) for name in ("D3", "18")]
    assert by_its_name == by_number
    assert ImageColor.getrgb((await atlas_of(server)).colours["Spain"]) in colours_in(by_number, "D3")[:2]


async def test_claims_are_painted_on_the_bots_picture(server):
    spain, _ = await server.play("freeform", **TWO_NATIONS)
    image = await last_map((await spain("map")).messages)
    assert "paint" in await spain("order upload", file=("claims.png", saved(image)))
    assert server.game.orders(spain) == []
    for name in ("C2", "B3"):
        ImageDraw.Draw(image).circle(spot(image, name, 0, 20), 15, GREEN)
    painted = ("claims.jpg", saved(image, "JPEG"))
    await spain("order add", text="We shall march along the marked line.", picture=painted)
    assert "C2" not in await spain("order list")
    await spain("order upload", file=painted)
    assert "C2" in await spain("order list")
    await server.moderator.insisting("turn publish")
    assert await owners(server) == {"B2": "Spain", "C2": "Spain", "B3": "Spain", "F4": "France"}
    assert "fresh" in await spain("order upload", file=painted)
    assert server.game.orders(spain) == []


async def test_a_rulings_effects_can_name_places(server):
    spain, _ = await server.play("realms", **TWO_NATIONS)
    await spain.order("free: We bribe the garrison of D3.")
    await server.resolve()
    await server.moderator("mod rule", ruling="1", answer="done", effects="D3 to Spain; +2 infantry in D3")
    await server.moderator.insisting("turn publish")
    place = by_name(await atlas_of(server))["D3"]
    assert (place.owner, place.columns["Infantry"]) == ("Spain", "2")


async def test_under_fog_no_picture_shows_what_its_reader_cannot_see(server):
    rules = find_rules("realms").starter.read_text(encoding="utf-8").replace("[map]\n", "[map]\nsight = 1\n")
    spain, _ = await server.play("realms", scenario=("fog.toml", rules.encode()), **TWO_NATIONS)
    french = ImageColor.getrgb((await atlas_of(server)).colours["France"])

    def shows_france(image):
        return french in [colour for _, colour in image.getcolors(10**6)]

    assert shows_france(await last_map(server.moderator.home.history()))
    assert not shows_france(await last_map((await spain("map", name="world")).messages))
    assert not shows_france(await last_map(spain.home.history()))
    announced = await attached(server.channel("announcements").history())
    assert all(read_mark(np.asarray(opened(data))) is None for _, data in announced)


async def test_a_place_that_is_named_by_a_number_is_found_by_its_name_first(server):
    spain, _ = await server.play("realms", **TWO_NATIONS)
    as_it_was = await last_map((await spain("map", name="C2")).messages)
    await server.moderator.confirmed("mod map", file=places_file("number,name", "10,18", "18,10"))
    await server.moderator.confirmed("mod map", file=places_file("name,terrain", "18,hills"))
    await server.moderator("mod cede", place="18", to="Spain")
    places = (await atlas_of(server)).places
    assert [(places[key].name, places[key].terrain, places[key].owner) for key in ("10", "18")] == [
        ("18", "hills", "Spain"),
        ("10", "", ""),
    ]
    for typed in ("18", "#10"):
        shown = await last_map((await spain("map", name=typed)).messages)
        assert read_mark(np.asarray(shown)).frame == read_mark(np.asarray(as_it_was)).frame


async def test_a_sheet_sent_back_in_the_lobby_brings_the_moderators_own_nations(server):
    await server.create("realms", factions=2, map=MAP, places=NAMES)
    rows = [f"{name},nobody" for name in LAND[3:]]
    ours = places_file("name,owner", "B2,Rome", "C2,Carthage", "D2,Egypt", *rows)
    await server.moderator.confirmed("mod map", file=ours)
    players = [server.person(name) for name in ("Ana", "Ben", "Cho")]
    for player in players:
        await player("game join")
    await server.moderator("game start")
    assert await owners(server) == {"B2": "Rome", "C2": "Carthage", "D2": "Egypt"}
    assert {player.home.name for player in players} == {"rome", "carthage", "egypt"}


async def test_both_sides_of_a_cession_are_told(server):
    players = await server.play("realms", map=MAP, places=owned_by(B2="Spain", F4="France", F3="France"))
    news = [NewMessages(player.home) for player in players]
    await server.moderator("mod cede", place="F3", to="Spain")
    assert ["F3" in told for told in news] == [True, True]


async def test_what_a_post_says_about_a_place_is_on_the_card_of_its_battle(server):
    places = owned_by(B2="Spain", C2="France")
    spain, france = await server.play("realms", map=MAP, places=(places[0], places[1].replace(b"C2,", b"Metz,")))
    post = (
        "declare war against France\nAttack Metz. If they are there in force, fall back.\n\nThe king is fond of figs."
    )
    await spain("order upload", file=("orders.txt", post.encode()))
    await france("order upload", file=("orders.txt", b"raise 1 infantry\nIf Spain attacks Metz, burn the bridges."))
    await server.resolve()
    card = await server.moderator.press("Judge")
    assert "Spain wins" in buttons(card)
    assert "fall back" in card
    assert "burn the bridges" in card
    assert_only_in("figs", await spain("order post"), not_in=card)


@pytest.mark.parametrize(("battle_is_judged", "phase"), [(True, Phase.OPEN), (False, Phase.HELD)])
async def test_a_battle_that_a_post_speaks_of_holds_its_turn_only_until_it_is_judged(server, battle_is_judged, phase):
    places = owned_by(B2="Spain", C2="France")
    spain, france = await server.play("realms", map=MAP, places=(places[0], places[1].replace(b"C2,", b"Metz,")))
    await spain.order("declare war against France", "attack Metz")
    await france("order upload", file=("orders.txt", b"raise 1 infantry\nIf Spain attacks Metz, burn the bridges."))
    await server.moderator("turn preview")
    cases = server.game.rulings.values()
    [battle] = [case for case in cases if case.ruling.scene]
    [post] = [case for case in cases if poster_of(case.ruling)]
    assert battle.waits

    await server.moderator("mod rule", ruling=str(post.number), story="The bridges burn.")
    if battle_is_judged:
        await server.moderator("mod rule", ruling=str(battle.number), story="The river runs red.")
    await server.resolve()
    assert await server.bot.games.read(1, lambda campaign: campaign.game.phase) is phase
