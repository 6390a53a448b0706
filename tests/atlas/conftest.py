import pytest
from playwright.sync_api import expect

from tests.chromium import DESK, PHONE, chromium


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture(params=[PHONE, DESK], ids=["phone", "desk"])
def screen(request):
    return request.param


@pytest.fixture
def opened(browser, screen, tmp_path):
    """Opens an atlas from a file. Afterwards: it asked for nothing else, and raised no error and no dialog."""
    context = browser.new_context(viewport=screen, has_touch=screen is PHONE, reduced_motion="reduce")
    page = context.new_page()
    file = tmp_path / "atlas.html"
    troubles = []
    page.on("pageerror", troubles.append)
    page.on("dialog", lambda dialog: (troubles.append(dialog.message), dialog.dismiss()))
    page.on("console", lambda message: message.type == "error" and troubles.append(message.text))
    page.on("request", lambda asked: asked.url.startswith((file.as_uri(), "data:")) or troubles.append(asked.url))

    def open_(atlas):
        file.write_bytes(atlas)
        page.goto("about:blank")
        page.goto(file.as_uri())
        expect(page.locator("#atlas")).to_be_visible()
        return page

    yield open_
    context.close()
    assert troubles == []
