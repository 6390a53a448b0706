"""A real browser, for the tests that need one."""

import shutil
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect, sync_playwright

_PROGRAM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)

_OPTIONS = ["--disable-background-networking", "--disable-gpu"]

IN_A_BROWSER = [pytest.mark.browser, pytest.mark.skipif(_PROGRAM is None, reason="needs Chromium on the PATH")]
PHONE = {"width": 390, "height": 844}
DESK = {"width": 1280, "height": 800}


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=_PROGRAM, args=_OPTIONS)
        expect.set_options(timeout=30_000)
        yield browser
        browser.close()
