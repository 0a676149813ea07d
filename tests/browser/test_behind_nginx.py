"""A department's set-up and a classroom's. A name over plain HTTP makes each page an insecure context."""

import os
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser import nginx
from tests.browser.actions import button, expect_cities, named, press, upload, visit
from tests.browser.chromium import launch
from tests.browser.test_files_page import SQUARE, shared_link
from tests.browser.test_presenting_page import PHONE, present
from tests.live.client import Client
from tests.servers import Server

NAME = "tourscape.test"


@pytest.fixture(scope="module")
def browser():
    to_loopback = (f"--host-resolver-rules=MAP {NAME} 127.0.0.1", "--no-proxy-server")
    with sync_playwright() as playwright, launch(playwright, *to_loopback) as chromium:
        yield chromium


@pytest.fixture(scope="module")
def department(tmp_path_factory):
    if not nginx.on_path():
        give_up = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        give_up("nginx is not installed, and `make test` can only install it as root with apt.")
    port = nginx.free_port()
    root = f"http://{NAME}:{port}/tourscape/"
    with (
        Server("--public-url", root) as first,
        Server("--public-url", root) as second,
        nginx.proxying(tmp_path_factory.mktemp("nginx"), port, (first, second)),
    ):
        yield SimpleNamespace(root=root, url=f"http://127.0.0.1:{port}/tourscape", servers=(first, second))


def holders(department, room):
    """The servers on which this room is being presented."""

    def holds(server):
        with Client(server, {"room": room, "key": ""}) as follower:
            return "welcome" in follower.receive(credit=False)

    return [server for server in department.servers if holds(server)]


def teach(teacher, new_page, root):
    assert not visit(teacher, root).evaluate("isSecureContext")
    upload(teacher, SQUARE + (" " * 99 + "\n") * 20_000)  # more than nginx takes by default
    expect_cities(teacher, 4)
    teacher.keyboard.press("Escape")
    link = present(teacher)
    assert link.startswith(f"{root}j/")
    phone = visit(new_page(**PHONE), link)
    press(teacher, "Step", "Step")
    expect(named(phone, "Step count")).to_have_text("2")
    press(phone, "Try my own copy")
    expect(button(phone, "Play")).to_be_visible()
    expect(named(phone, "Step count")).to_have_text("2")
    press(phone, "Step")
    expect(named(phone, "Step count")).to_have_text("3")
    shared = shared_link(teacher)
    assert shared.startswith(f"{root}#")
    expect(named(visit(new_page(), shared), "Step count")).to_have_text("2")


def test_a_class_is_taught_over_plain_http(page, new_page):
    with Server("--public-url", f"http://{NAME}/") as server:
        teach(page, new_page, f"http://{NAME}:{server.port}/")


def test_a_class_is_taught_under_a_path_prefix(department, page, new_page):
    teach(page, new_page, department.root)


def test_rooms_are_spread_over_both_servers_and_followers_find_them(department):
    used = set()
    for _ in range(30):
        with Client(department) as presenter:
            presenter.open()
            presenter.present()
            with Client(department, {**presenter.ticket, "key": ""}) as follower:
                assert "welcome" in follower.receive(credit=False)
            [holder] = holders(department, presenter.ticket["room"])
            used.add(holder)
    assert used == set(department.servers)


def test_the_run_and_its_followers_outlive_their_server(department, page, new_page):
    link = present(visit(page, department.root))
    phone = visit(new_page(**PHONE), link)
    upload(page, SQUARE)
    expect_cities(page, 4)
    page.keyboard.press("Escape")
    press(page, "Step", "Step")
    expect(named(page, "Step count")).to_have_text("2")
    [holder] = holders(department, link.rpartition("/")[2])
    holder.kill()
    try:
        expect(page.get_by_text("restored")).to_be_visible()
        press(page, "Step")
        expect(named(phone, "Step count")).to_have_text("3")
        expect_cities(phone, 4)
    finally:
        holder.start()
