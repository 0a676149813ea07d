import os
import re

from playwright.sync_api import expect

from tests.browser.actions import named, press, visit
from tests.servers import Server


def test_a_typed_address_is_remembered_and_a_foreign_name_is_refused(page):
    with Server("--host", "0.0.0.0", env=os.environ | {"TOURSCAPE_CONTAINER": "1"}) as server:
        visit(page, server.url)
        press(page, "Present")
        expect(page.locator("#join-advice")).to_contain_text("Type the address")
        for typed, advice in (("192.0.2.7", ""), ("other.example", "does not answer")):
            named(page, "Another address").fill(typed)
            press(page, "Use this address")
            expect(page.locator("#join-advice")).to_have_text(re.compile(advice or "^$"))
        visit(page, server.url)
        press(page, "Present")
        expect(named(page, "Join link")).to_have_value(re.compile(f"^http://192.0.2.7:{server.port}/j/"))
