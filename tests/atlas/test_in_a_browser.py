"""Reading an atlas, on a phone and at a desk."""

from functools import cache

import pytest
from playwright.sync_api import expect

from bot.atlas import document
from bot.atlas.model import MODERATORS_COPY, PUBLIC, Edition
from bot.render.updates import Passage, PassageKind
from rules.core.balance.simulation import simulate, started
from rules.core.history.resolve import Outcome, copy_of
from rules.core.turns.events import Event, Weight, everyone, only
from rules.homebrew import REALMS
from rules.registry import RULE_SETS
from tests.atlas.making import atlas_of
from tests.atlas.visiting import grid_game, open_tab, picture_of_map, search, tap_square
from tests.chromium import IN_A_BROWSER
from tests.maps.drawn import GRID, numbers

pytestmark = IN_A_BROWSER

NATIONS = ("</script><img src=x onerror=alert(1)>", "__proto__ $& ${alert(2)} (\\ \u202e" + "W" * 28)
STORY = '<!--<script></title><script>alert(3)</script> <a href="javascript:alert(4)">\u2028 $style ' + "x" * 400


@cache
def conquest(*names, story=""):
    """Two turns on the grid map. In the second, the first nation takes C2."""
    picture, start = grid_game()
    first = copy_of(start.state)
    second = copy_of(start.state)
    for state in (first, second):
        for faction, name in zip(state.seats, names, strict=True):
            state.factions[faction].name = name
    second.turn += 1
    second.board().give(str(numbers(REALMS.map_rules.atlas_of(second))["C2"]), second.seats[0])
    news = Event(everyone(), "taken", story or "War", f"{names[0]} took C2.", Weight.MAJOR, quote=story)
    outcomes = [Outcome(first, start.record), Outcome(second, start.record.model_copy(update={"events": [news]}))]
    return atlas_of(REALMS, outcomes, PUBLIC, name=story or "Tides", story=story, files=picture.files)


def fits_the_screen(page):
    return page.evaluate("""[document.documentElement, ...document.querySelectorAll("#atlas, #panel, #card")]
        .every((part) => part.scrollWidth <= part.clientWidth)""")


def test_a_tap_tells_of_a_place_and_the_slider_of_its_past(opened):
    page = opened(conquest("Spain", "France"))
    card = page.get_by_role("complementary", name="Place")
    tap_square(page, "C2")
    expect(card.get_by_role("heading", level=2)).to_have_text("C2")
    expect(card.get_by_role("link")).to_have_text("Spain")
    expect(card.locator(".chips button")).to_have_text(["C1", "B2", "D2", "C3"])
    expect(card).to_contain_text("Spain took C2.")

    after = picture_of_map(page)
    page.get_by_role("slider").fill("0")
    expect(card.get_by_role("link")).to_have_count(0)
    assert picture_of_map(page) != after
    page.get_by_role("button", name="Play through the turns").click()
    card.get_by_role("link", name="Spain").click()
    expect(page.get_by_role("main").get_by_role("heading", level=2)).to_have_text("Spain")
    expect(page.get_by_role("figure").filter(has_text="Provinces").get_by_role("listitem")).to_have_text("Spain2")


def test_dragging_the_wheel_and_a_pinch_move_the_map_and_open_nothing(opened):
    page = opened(conquest("Spain", "France"))
    pictures = [picture_of_map(page)]
    page.mouse.move(200, 400)
    page.mouse.down()
    page.mouse.move(150, 350)
    page.mouse.up()
    pictures.append(picture_of_map(page))
    page.mouse.wheel(0, -300)
    pictures.append(picture_of_map(page))
    screen = page.context.new_cdp_session(page)
    for kind, reach in (("touchStart", 30), ("touchMove", 60), ("touchMove", 90)):
        fingers = [{"x": 190 - reach, "y": 400}, {"x": 190 + reach, "y": 400}]
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    pictures.append(picture_of_map(page))
    assert len(set(pictures)) == len(pictures)
    expect(page.locator("#card")).to_be_hidden()


def test_it_works_by_keyboard_alone(opened):
    page = opened(conquest("Spain", "France"))
    place = page.locator("#card h2")
    keys = page.keyboard
    for _ in range(3):
        keys.press("Tab")
    keys.press("Enter")
    expect(place).to_have_text("D3")
    keys.press("Escape")
    expect(place).to_be_hidden()

    keys.type("/b2\n")
    expect(place).to_have_text("B2")
    for key in ("ArrowRight", "ArrowRight", "ArrowRight", "Enter"):
        keys.press(key)
    expect(place).to_have_text("C2")
    keys.press("[")
    expect(page.get_by_role("slider")).to_have_value("0")
    keys.type("/took\n")
    expect(page.get_by_role("slider")).to_have_value("1")
    expect(page.get_by_role("main")).to_be_focused()
    expect(page.get_by_role("main")).to_contain_text("Spain took C2.")


def test_it_follows_the_systems_theme_until_the_button_is_pressed(opened):
    page = opened(conquest("Spain", "France"))

    def look():
        return picture_of_map(page), page.evaluate("getComputedStyle(document.body).backgroundColor")

    light = look()
    page.emulate_media(color_scheme="dark")
    button = page.get_by_role("button", name="Light theme")
    expect(button).to_be_visible()
    assert not set(look()) & set(light)
    button.click()
    assert look()[1] == light[1]


def test_hostile_names_and_stories_stay_text_and_fit_the_screen(opened):
    page = opened(conquest(*NATIONS, story=STORY))
    panel = page.get_by_role("main")
    assert page.locator("h1").text_content() == STORY
    tap_square(page, "C2")
    assert page.locator("#card a").text_content() == NATIONS[0]
    assert fits_the_screen(page)

    open_tab(page, "Update")
    assert panel.locator("blockquote").text_content() == STORY
    assert fits_the_screen(page)
    for tab in ("Nations", "Charts"):
        open_tab(page, tab)
        expect(page.locator("#atlas")).to_have_attribute("data-tab", tab.lower())
        assert all(name in panel.text_content() for name in NATIONS)
        assert fits_the_screen(page)
    for name in NATIONS:
        search(page, name[:14])
        assert panel.locator("h2").text_content() == name
        assert fits_the_screen(page)
    assert page.locator("script").count() == 2
    assert page.locator("img, a:not([href^='#'])").count() == 0


def test_a_moderators_update_has_its_markdown_picture_map_and_table_and_no_html_of_its_own(opened):
    picture, start = grid_game()
    hostile = f"{STORY} [run](javascript:alert(5)) ![](https://example.org/pixel.png)"
    passages = [
        Passage(everyone(), PassageKind.TEXT, "# The long winter"),
        Passage(everyone(), PassageKind.TEXT, f"*Cold*. {hostile}"),
        Passage(everyone(), PassageKind.PICTURE, "port.png", NATIONS[0]),
        Passage(everyone(), PassageKind.PICTURE, "lost.png", "The lost fleet"),
        Passage(everyone(), PassageKind.MAP),
        Passage(only("spain"), PassageKind.STATS),
    ]
    told = Outcome(start.state, start.record.model_copy(update={"events": [one.event for one in passages]}))
    page = opened(
        atlas_of(REALMS, [told], Edition("spain"), files=picture.files, pictures={"port.png": picture.picture})
    )
    search(page, "long winter")
    story = page.locator(".story")
    expect(story.get_by_role("heading", level=1)).to_have_text("The long winter")
    expect(story.locator("em")).to_have_text("Cold")
    expect(story).to_contain_text("<script>alert(3)</script>")
    expect(story.locator("img")).to_have_js_property("naturalWidth", GRID.draw().width)
    expect(story.locator("figcaption")).to_have_text(NATIONS[0])
    expect(story).to_contain_text("The lost fleet")
    expect(story.locator("canvas")).to_be_visible()
    expect(story.locator("aside").get_by_role("link")).to_have_count(2)
    assert [link.get_attribute("href") for link in story.locator("p a").all()] == ["https://example.org/pixel.png"]
    assert fits_the_screen(page)


def test_a_world_belongs_to_its_ruler_and_not_to_one_whose_name_is_the_end_of_that(opened):
    rules = RULE_SETS["star-powers"]
    last = two_turns(rules)[-1]
    state = copy_of(last.state)
    short, long, _ = sorted(state.seats)
    state.factions[short].name = "Korea"
    state.factions[long].name = "North Korea"
    shapes = rules.whole_map(state, with_secrets=True).shapes
    world = next(one.label for one in shapes if getattr(one, "note", "").endswith("North Korea"))
    page = opened(atlas_of(rules, [Outcome(state, last.record)], MODERATORS_COPY))
    search(page, world)
    expect(page.locator("#card .owner")).to_have_text("North Korea")


def test_a_large_atlas_is_packed_and_opens_the_same(opened, monkeypatch):
    plain = conquest("Spain", "France")
    monkeypatch.setattr(document, "_PLAIN_UP_TO", 0)
    packed = conquest.__wrapped__("Spain", "France")
    assert b"Spain" in plain
    assert b"Spain" not in packed
    assert picture_of_map(opened(packed)) == picture_of_map(opened(plain))


@cache
def two_turns(rules):
    return [played.outcome for played in simulate(rules, started(rules, 3, 1), 2, 1)]


@pytest.mark.parametrize("rules", RULE_SETS.values(), ids=RULE_SETS)
def test_every_part_of_every_games_atlas_opens(opened, rules):
    outcomes = two_turns(rules)
    state = outcomes[-1].state
    for edition in (Edition(state.seats[0]), MODERATORS_COPY):
        page = opened(atlas_of(rules, outcomes, edition))
        if page.locator("#canvas").is_visible():
            page.keyboard.type("/a")
            page.get_by_role("option").filter(has=page.get_by_text("On the map")).first.click()
            expect(page.locator("#card h2")).to_contain_text("a", ignore_case=True)
        for tab in ("Update", "Charts", "Nations"):
            open_tab(page, tab)
            expect(page.locator("#atlas")).to_have_attribute("data-tab", tab.lower())
            assert fits_the_screen(page)
        page.get_by_role("main").get_by_role("link", name=state.name_of(state.seats[0])).click()
        expect(page.locator(".banner h2")).to_have_text(state.name_of(state.seats[0]))
