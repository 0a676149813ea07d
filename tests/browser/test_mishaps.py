"""When something goes wrong, nothing is lost and the page says what happened. Restarts are tested by page."""

from contextlib import suppress

import psutil
from playwright.sync_api import expect

from tests.browser.actions import expect_cities, named, press, upload, visit
from tests.browser.test_files_page import saved
from tests.browser.test_workers import start_long_experiment, wait_for_more_runs
from tests.servers import Server

SQUARE = "x,y\n0,0\n30,40\n30,0\n0,40\n"


def two_steps_on_a_square(page, server):
    upload(visit(page, server.url), SQUARE)
    expect_cities(page, 4)
    press(page, "Step", "Step")
    expect(named(page, "Step count")).to_have_text("2")


class Line:
    """A page's socket, relayed to the server for as long as the network is up."""

    def __init__(self, socket, up):
        self.socket, self.up, self.unanswered = socket, up, False
        if up:
            self.far_end = socket.connect_to_server()
            self.far_end.on_message(self.answer)
            socket.on_message(self.say)

    def say(self, text):
        self.unanswered |= "ping" in text
        if self.up:
            self.far_end.send(text)

    def answer(self, data):
        self.unanswered = False
        if self.up:
            self.socket.send(data)


def wait_until(page, holds):
    for _ in range(600):
        page.wait_for_timeout(50)
        if holds():
            return
    raise TimeoutError


def test_a_line_that_goes_dead_without_closing_is_noticed_and_replaced(page, server):
    lines = []
    page.clock.install()
    page.route_web_socket("**/socket", lambda socket: lines.append(Line(socket, up=len(lines) != 1)))
    two_steps_on_a_square(page, server)
    for _ in range(6):  # a quiet line that answers is kept
        page.clock.run_for(4000)
        wait_until(page, lambda: not lines[0].unanswered)
    assert len(lines) == 1

    lines[0].up = False
    page.clock.run_for(30_000)
    expect(page.locator("#waiting")).to_contain_text("connection was lost")
    press(page, "Step")
    wait_until(page, lambda: len(lines) == 2)
    lines[1].socket.close()  # that try failed, and the network is back for the next
    expect(named(page, "Step count")).to_have_text("3")
    expect(page.locator("#waiting")).to_be_empty()
    expect_cities(page, 4)


def test_a_duplicated_tab_shares_the_run_and_both_say_so(page, server):
    two_steps_on_a_square(page, server)
    with page.expect_popup() as opened:
        page.evaluate("open(location.href)")
    twin = opened.value
    for each in (page, twin):
        expect(each.locator("#notices")).to_contain_text("another tab")
    press(twin, "Step")
    expect(named(twin, "Step count")).to_have_text("3")
    twin.close()
    expect(named(page, "Step count")).to_have_text("3")
    expect_cities(page, 4)


def test_an_experiment_outlives_its_workers_and_says_so(page):
    with Server() as server:
        start_long_experiment(page, server)
        for child in psutil.Process(server.process.pid).children():
            with suppress(psutil.NoSuchProcess):
                if "popen_loky" in " ".join(child.cmdline()):
                    child.kill()
        expect(page.locator("#progress-text")).to_contain_text("a worker stopped")
        wait_for_more_runs(page)
        press(page, "Cancel")
        expect(page.locator("#progress-text")).to_contain_text("cancelled")
        assert "failed" not in saved(page, "CSV").read_text("utf-8-sig")


def test_a_tab_without_animation_frames_keeps_up_with_its_room(page, server):
    """As in the background, where it is still the keeper of its class's boards and polls."""
    visit(page, server.url)
    page.evaluate("void (window.requestAnimationFrame = () => 0)")
    for count in range(1, 5):  # more than the server sends without an acknowledgement
        page.keyboard.press("ArrowRight")
        expect(named(page, "Step count")).to_have_text(str(count))
