"""Pages in a real Chromium. A test fails if its page throws an error or asks anything of another origin."""

import subprocess
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import sync_playwright

from tests.browser.actions import PATIENCE_MILLISECONDS
from tests.browser.chromium import launch
from tests.servers import ROOT, TOURSCAPE

PROJECTOR = {"width": 1366, "height": 768}


@pytest.fixture(scope="session", autouse=True)
def compiled():
    """So that no page waits for the compiler."""
    subprocess.run([*TOURSCAPE, "compile"], cwd=ROOT, check=True, capture_output=True)


@pytest.fixture(scope="module")
def browser():
    """Closed after each module: while Playwright is open, no other test can start an event loop."""
    with sync_playwright() as playwright, launch(playwright) as chromium:
        yield chromium


@pytest.fixture
def new_page(browser):
    """Opens pages that share nothing, like two people's. Keywords are those of `browser.new_context`."""
    contexts, faults = [], []

    def open_page(**options):
        context = browser.new_context(**{"viewport": PROJECTOR, "locale": "en-GB", **options})
        context.set_default_timeout(PATIENCE_MILLISECONDS)
        contexts.append(context)
        watch(context, faults)
        return context.new_page()

    yield open_page
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture
def page(new_page):
    return new_page()


def watch(context, faults):
    """The first address that a test opens is its server's, so a test may start a server of its own."""
    hosts = []

    def check_address(request):
        address = urlsplit(request.url)
        if address.scheme in ("http", "https", "ws", "wss"):
            hosts.append(address.netloc)
            if address.netloc != hosts[0]:
                faults.append(f"Request to another origin: {request.url}")

    def check_console(message):
        # A request that the page's own policy blocks is never reported as a request.
        if message.type == "error" and "Content Security Policy" in message.text:
            faults.append(message.text)

    context.on("request", check_address)
    context.on("page", lambda page: page.on("websocket", check_address))
    context.on("console", check_console)
    context.on("weberror", lambda thrown: faults.append(f"Page error: {thrown.error.stack or thrown.error}"))
