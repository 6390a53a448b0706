"""What a reader does with an atlas in a browser, and a small game on a known map."""

from functools import cache

from benchmarks.sample_maps import saved
from bot.maps.jobs import take_in
from bot.maps.uploads import MapUpload
from bot.messages import File
from rules.core.dice import Dice, Secrets
from rules.core.history.changes import SetUp
from rules.core.history.resolve import Inputs, resolve
from rules.homebrew import REALMS
from tests.maps.drawn import GRID, NAMES_CSV, point


def open_tab(page, name):
    """Go to a tab. At a desk the map is always there, and has none."""
    link = page.get_by_role("navigation").get_by_role("link", name=name)
    if name != "Map" or link.is_visible():
        link.click()


def search(page, words):
    page.get_by_role("combobox", name="Search").fill(words)
    page.keyboard.press("Enter")


def picture_of_map(page):
    return page.evaluate("""async () => {
        await new Promise(requestAnimationFrame);
        await new Promise(requestAnimationFrame);
        return document.getElementById("canvas").toDataURL();
    }""")


def tap_square(page, name):
    """Tap the square of the grid map that has that name."""
    page.get_by_role("button", name="Show the whole map").click()
    box = page.locator("#canvas").bounding_box()
    width, height = GRID.draw().size
    scale = min(box["width"] / width, box["height"] / height)
    x, y = point(name)
    across = box["width"] / 2 + (x - width / 2) * scale
    down = box["height"] / 2 + (y - height / 2) * scale
    page.locator("#canvas").click(position={"x": across, "y": down})


@cache
def grid_game():
    """The uploaded map, and the start of a game on it in which Spain has B2 and France F4. B2 has a strait to D4."""
    head, *rows = NAMES_CSV.splitlines()
    cells = {"B2": "Spain,D4", "F4": "France,"}
    sheet = "\n".join([f"{head},owner,add borders", *(f"{row},{cells.get(row[:2], ',')}" for row in rows)])
    upload = MapUpload(File("map.png", saved(GRID.draw())), File("places.csv", sheet.encode()), None)
    intake = take_in(upload, None, None)
    dice = Dice(Secrets.from_seed("atlas"))
    set_up = SetUp(scenario=REALMS.starter.read_text(encoding="utf-8"), seats=2, atlas=intake.atlas)
    return intake.picture, resolve(REALMS, set_up.apply(REALMS, None, dice).state, Inputs(), dice)
