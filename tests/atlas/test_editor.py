"""The moderator's copy edits the places sheet, and `/mod map` reads what it saves."""

from playwright.sync_api import expect

from bot.atlas.model import EVERYTHING, MODERATORS_COPY
from bot.maps.jobs import take_in
from bot.maps.uploads import MapUpload
from bot.messages import File
from rules.core.balance.simulation import simulate, started
from rules.core.history.edits import apply_edits
from rules.homebrew import REALMS
from tests.atlas.making import atlas_of, contents_of
from tests.atlas.visiting import grid_game, open_tab, search, tap_square
from tests.chromium import IN_A_BROWSER
from tests.maps.drawn import SQUARES, by_name, neighbours

pytestmark = IN_A_BROWSER

NEW_NAME = '=Côte "d\'Or", <b>;'


def press(page, label):
    page.get_by_role("main").get_by_role("button", name=label).click()


def rename(page, name):
    page.get_by_label("Name of place").fill(name)
    page.keyboard.press("Enter")


def after_saving(page, state, picture):
    """The map, once the saved sheet has been taken in."""
    with page.expect_download() as download:
        press(page, "Save the sheet")
    sheet = File(download.value.suggested_filename, download.value.path().read_bytes())
    intake = take_in(MapUpload(None, sheet, None), REALMS.map_rules.atlas_of(state), picture)
    return REALMS.map_rules.atlas_of(
        apply_edits(REALMS, state, REALMS.map_rules.amend(state, intake.atlas).edits).state
    )


def test_naming_joining_painting_and_borders_reach_an_uploaded_map(opened):
    picture, start = grid_game()
    assert contents_of(atlas_of(REALMS, [start], EVERYTHING, files=picture.files))["editor"] is None
    page = opened(atlas_of(REALMS, [start], MODERATORS_COPY, files=picture.files))
    open_tab(page, "Edit")
    expect(page.locator(".editor")).to_be_visible()
    tap_square(page, "C3")
    rename(page, "d3")
    expect(page.get_by_role("alert")).to_contain_text("D3")
    rename(page, NEW_NAME)

    press(page, "Owner")
    page.get_by_label("New owner").select_option("France")
    for square in ("C3", "E3", "E2"):
        tap_square(page, square)
    press(page, "Undo")
    for tool, *squares in (("Join", "C4", "D4"), ("Border", "B2", "F3"), ("Border", "D2", "E2")):
        press(page, tool)
        for square in squares:
            tap_square(page, square)

    atlas = after_saving(page, start.state, picture)
    places = by_name(atlas)
    assert places.keys() == SQUARES.keys() - {"C3", "D4"} | {NEW_NAME}
    owners = {name: place.owner for name, place in places.items() if place.owner}
    assert owners == {"B2": "Spain", "F4": "France", NEW_NAME: "France", "E3": "France"}
    assert set(neighbours(atlas, "C4")) == {"B4", NEW_NAME, "C5", "D3", "D5", "E4", "B2"}
    assert set(neighbours(atlas, "B2")) == {"A2", "B1", "C2", "B3", "C4", "F3"}
    assert set(neighbours(atlas, "D2")) == {"C2", "D1", "D3"}


def test_a_map_that_the_rules_draw_takes_all_but_a_join(opened):
    [played] = simulate(REALMS, started(REALMS, 2, 1), 1, 1)
    before = REALMS.map_rules.atlas_of(played.outcome.state).places
    one = "1"
    other = next(key for key in before if key != "1" and key not in before["1"].borders)
    page = opened(atlas_of(REALMS, [played.outcome], MODERATORS_COPY))
    open_tab(page, "Edit")
    expect(page.get_by_role("group", name="Tools").get_by_role("button")).to_have_text(["Name", "Owner", "Border"])
    search(page, one)
    rename(page, "Lisbon")
    press(page, "Border")
    search(page, one)
    search(page, other)

    after = after_saving(page, played.outcome.state, None).places
    assert after[one].name == "Lisbon"
    assert set(after[one].borders) == {*before[one].borders, other}
    assert {key for key in before if after[key] != before[key]} == {one, other}
