from itertools import count

import pytest
from playwright.sync_api import expect

from tests.chromium import DESK, PHONE


@pytest.fixture(scope="module", params=[PHONE, DESK], ids=["phone", "desk"])
def tab(request, browser):
    """One tab serves all the tests on a screen, since opening it costs as much as a test."""
    screen = request.param
    with browser.new_context(viewport=screen, has_touch=screen is PHONE, reduced_motion="reduce") as context:
        yield context.new_page()


@pytest.fixture
def opened(tab, tmp_path):
    """Opens an atlas from a file. Afterwards: it asked for nothing else, and raised no error and no dialog."""
    files = (tmp_path / f"atlas-{number}.html" for number in count())
    own_addresses = ["data:"]
    troubles = []

    def note_error(error):
        troubles.append(error)

    def note_dialog(dialog):
        troubles.append(dialog.message)
        dialog.dismiss()

    def note_message(message):
        if message.type == "error":
            troubles.append(message.text)

    def note_request(request):
        if not request.url.startswith(tuple(own_addresses)):
            troubles.append(request.url)

    def open_(atlas):
        file = next(files)
        file.write_bytes(atlas)
        own_addresses.append(file.as_uri())
        tab.goto(file.as_uri())
        expect(tab.locator("#atlas")).to_be_visible()
        return tab

    listeners = {"pageerror": note_error, "dialog": note_dialog, "console": note_message, "request": note_request}
    for event, listener in listeners.items():
        tab.on(event, listener)
    tab.emulate_media(color_scheme="light")
    yield open_
    for event, listener in listeners.items():
        tab.remove_listener(event, listener)
    assert troubles == []
