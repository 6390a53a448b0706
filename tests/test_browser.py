"""The sandbox in a real browser, at a phone's size."""

import re
import subprocess
import sys
from contextlib import suppress
from datetime import UTC, datetime
from subprocess import PIPE

import pytest
from playwright.sync_api import TimeoutError as PlaywrightTimeout
from playwright.sync_api import expect

from tests.chromium import IN_A_BROWSER, PHONE

pytestmark = IN_A_BROWSER


class Sandbox:
    """A running `turnkeeper sandbox`, and the addresses that it printed."""

    def __init__(self, process):
        self._process = process
        printed = b"".join(process.stdout.readline() for _ in range(3))
        self.game, self.seats = re.findall(r"http://\S+", printed.decode(errors="replace"))

    def skip(self, seconds):
        """Move its clock on, and wait until it has."""
        self._process.stdin.write(f"{seconds}\n".encode())
        self._process.stdin.flush()
        assert any(line.strip() == b"skipped" for line in self._process.stdout)


@pytest.fixture
def sandbox(request):
    command = [sys.executable, "-u", "-m", "tests.seeded_sandbox", "sandbox", *getattr(request, "param", ())]
    with subprocess.Popen(command, stdin=PIPE, stdout=PIPE, cwd=request.config.rootpath) as process:
        try:
            yield Sandbox(process)
        finally:
            process.terminate()
    assert process.returncode == 0


@pytest.fixture
def page(browser):
    with browser.new_context(viewport=PHONE, reduced_motion="reduce") as context:
        yield context.new_page()


def tap(page, label):
    page.get_by_role("button", name=label, exact=True).last.click()


def choose(page, menu, option):
    """The page redraws when a message arrives, which closes an open menu. So open it again, as a person would."""
    for _ in range(10):
        page.get_by_role("combobox", name=menu).last.click()
        with suppress(PlaywrightTimeout):
            page.get_by_role("option", name=option).first.click(timeout=3000)
            return
    pytest.fail(f"{menu} never offered {option}")


def finish_turn(page, number):
    """The last player to be ready is asked first if, say, the computer's proposal has no answer."""
    tap(page, "Ready")
    channel = page.locator("#channel-message-list")
    report = f"Aurelia · Turn {number}"
    question = f"so turn {number} would resolve at once"
    expect(channel).to_contain_text(re.compile(f"{report}|{question}"))
    if question in channel.inner_text():
        tap(page, "Confirm")
    expect(channel).to_contain_text(report)


def test_an_order_by_command_then_a_whole_turn_by_taps_then_the_moderators_seat(sandbox, page):
    page.goto(sandbox.game)
    channel = page.locator("#channel-message-list")
    expect(channel).to_contain_text("Good first orders")

    page.locator("#channel-composer-input").fill("/order add")
    page.get_by_role("option", name="/order add").click()
    page.keyboard.type("tax 2%")
    expect(page.get_by_role("option", name="tax 2%")).to_be_visible()
    tap(page, "Send")
    expect(channel).to_contain_text("Tax 2% a turn")
    finish_turn(page, 1)

    tap(page, "Add order")
    choose(page, "Covert operations", "Watch")
    choose(page, "Choose a nation", "Corvane")
    tap(page, "Give this order")
    expect(channel.get_by_text("Order noted")).to_have_count(2)
    finish_turn(page, 2)
    expect(channel).to_contain_text(re.compile("watch on Corvane|uncovered Corvane"))

    page.goto(sandbox.seats)
    page.get_by_role("link", name="#moderators-desk").click()
    expect(page.locator("#channel-message-list")).to_contain_text("Behind the screen")

    page.goto(sandbox.seats)
    page.get_by_role("link", name="The atlas, faction edition").click()
    expect(page.locator("#edition")).to_contain_text("Aurelia")
    expect(page.locator("#turn-name")).to_contain_text("Turn 2")


def run(page, command, *options):
    """Type a command, with its required options in order."""
    page.locator("#channel-composer-input").fill(command)
    page.get_by_role("option", name=command).first.click()
    for index, text in enumerate(options):
        if index:
            page.keyboard.press("Tab")
        page.keyboard.type(text)
    tap(page, "Send")


def test_the_clock_runs_and_a_turn_that_falls_due_shows_by_itself(sandbox, page):
    page.goto(sandbox.seats)
    page.get_by_role("link", name="#moderators-desk").click()
    channel = page.locator("#channel-message-list")
    run(page, "/turn schedule", "every 1m")
    expect(channel).to_contain_text(re.compile(r"in (1 minute|[3-6]\d seconds)"))
    due = datetime.fromisoformat(channel.locator("time", has_text=re.compile("^in ")).first.get_attribute("datetime"))

    sandbox.skip((due - datetime.now(UTC)).total_seconds() - 25)
    run(page, "/turn status")
    expect(channel).to_contain_text(re.compile(r"in [12]?\d seconds"))
    assert "Behind the screen" not in channel.text_content()
    sandbox.skip(25)
    expect(channel).to_contain_text("Behind the screen")


@pytest.mark.parametrize("sandbox", [["freeform"]], indirect=True)
def test_the_switcher_lists_each_games_channels_under_its_name(sandbox, page):
    page.goto(sandbox.seats)
    page.get_by_role("link", name="#moderators-desk").click()
    run(page, "/game create", "freeform", "Second")
    expect(page.locator("#channel-message-list")).to_contain_text("Second is ready")
    page.goto(sandbox.seats)
    page.get_by_role("list", name="Moderator in Second").get_by_role("link", name="#announcements").click()
    expect(page.locator("#channel-message-list")).to_contain_text("Second:")


@pytest.mark.parametrize("sandbox", [["star-powers"]], indirect=True)
def test_no_option_of_a_menu_is_ticked_by_the_menu_before_it(sandbox, page):
    page.goto(sandbox.game)
    tap(page, "Add order")
    choose(page, "Orders", "Send")
    for menu in ("Choose a ship", "Choose a world"):
        page.get_by_role("combobox", name=menu).last.click()
        options = page.get_by_role("listbox").last.get_by_role("option")
        expect(options.first).to_be_visible()
        expect(page.get_by_role("listbox").last.get_by_role("option", selected=True)).to_have_count(0)
        options.first.click()
    tap(page, "Give this order")
    expect(page.locator("#channel-message-list")).to_contain_text("Order noted")
