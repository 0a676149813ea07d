from pathlib import Path

from playwright.sync_api import expect

from tests.browser.actions import button, named, press, visit
from tests.browser.test_presenting_page import PHONE, present
from tests.servers import Server

PROJECTOR = {"viewport": {"width": 1024, "height": 768}}


def shares(page):
    return page.locator(".poll-chart b")


def test_a_lessons_poll_shows_the_shift_and_outlasts_a_reload_and_a_restart(new_page):
    teacher, phone = new_page(**PROJECTOR), new_page(**PHONE)
    with Server() as server:
        teacher.goto(server.url + "/lessons/4-a-tour-as-a-matrix?step=2")
        link = present(teacher)
        phone.goto(link)
        phone.locator("#choices input").first.click()
        expect(teacher.locator("#poll-count")).to_have_text("Answered: 1")
        assert "data-answer" not in phone.content()
        phone.goto("about:blank")
        teacher.reload()
        expect(teacher.locator("#poll-count")).to_have_text("Answered: 1")
        server.restart()
        press(teacher, "Close the poll", "Reveal")
        expect(shares(teacher).first).to_have_text("100%")
        press(teacher, "Vote again")
        phone.goto(link)
        phone.locator("#choices input").nth(1).click()
        expect(teacher.locator("#poll-count")).to_have_text("Vote 2 · Answered: 1")
        press(teacher, "Close the poll", "Reveal")
        expect(shares(phone).first).to_have_text("100% → 0%")
        expect(phone.locator(".right")).to_have_count(0)
        press(teacher, "Show the explanation")
        expect(phone.locator(".right")).to_contain_text("a longer one")
        assert teacher.evaluate("document.documentElement.scrollHeight") == 768

        teacher.get_by_role("link", name="Next").click()
        expect(teacher.locator("#poll-count")).to_have_text("Answered: 0")
        teacher.go_back()
        expect(shares(teacher).first).to_have_text("100% → 0%")


def test_a_guessed_length_and_a_typed_question_that_follows_to_another_page(new_page, server):
    teacher = visit(new_page(**PROJECTOR), server.url)
    phone = visit(new_page(**PHONE), present(teacher))
    press(teacher, "Present", "Ask the class", "How long will the tour be?")
    named(phone, "Your answer").fill("3.5")
    press(phone, "Send")
    expect(phone.locator("#ballot")).to_contain_text("is counted")
    press(teacher, "Close the poll", "Reveal", "Finish")
    expect(phone.locator(".poll-truth")).to_be_visible()
    expect(teacher.locator(".poll-truth")).to_contain_text(named(teacher, "Best length").inner_text())

    press(teacher, "Polls…")
    teacher.get_by_label("Your question").fill("<b>Why?")
    press(teacher, "Ask")
    expect(phone.locator("#ballot summary")).to_have_text("<b>Why?")
    teacher.get_by_role("link", name="Race").click()
    expect(phone.get_by_text("Who leads?")).to_be_visible()
    named(phone, "Your answer").fill("=<i>luck")
    press(phone, "Send")
    expect(teacher.locator("#poll-count")).to_have_text("Answered: 1")
    press(teacher, "Close the poll", "Reveal", "Polls…")
    expect(teacher.locator(".poll-chart")).to_contain_text("=<i>luck")
    with teacher.expect_download() as saved:
        button(teacher, "Answers as CSV").click()
    assert '"<b>Why?",1,"\'=<i>luck"' in Path(saved.value.path()).read_text("utf-8")


def test_an_open_question_reaches_a_phone_that_slept_and_a_step_may_ask_nothing(new_page, tmp_path):
    step = '```toml\nexample = "three-neurons"\n```\n@en\n## Step\n'
    cover = "```toml\nformat = 1\n```\n@en\n# Mine\n"
    (tmp_path / "mine.md").write_text(f"{cover}{step}Look.\n{step}Why?\n\n- [?]\n\nTry it.\n", "utf-8")
    teacher, phone = new_page(**PROJECTOR), new_page(**PHONE)
    lines, asleep = [], []

    def connect(socket):
        lines.append(socket)
        if asleep:
            socket.close()
        else:
            socket.connect_to_server()

    phone.route_web_socket("**/socket", connect)
    with Server("--lessons", str(tmp_path)) as server:
        teacher.goto(server.url + "/lessons/mine")
        phone.goto(present(teacher))
        expect(phone.locator("#question")).to_have_text("Look.")
        expect(teacher.locator("#poll")).to_be_hidden()
        expect(button(teacher, "Show the explanation")).to_have_count(0)

        asleep.append(True)
        lines[-1].close()
        teacher.get_by_role("link", name="Next").click()
        expect(teacher.locator("#poll-count")).to_have_text("Answered: 0")
        expect(phone.locator("#question")).to_have_text("Look.")
        asleep.clear()
        named(phone, "Your answer").fill("It falls")
        press(phone, "Send")
        expect(teacher.locator("#poll-count")).to_have_text("Answered: 1")
        press(teacher, "Close the poll", "Reveal")
        expect(phone.locator(".poll-chart")).to_contain_text("It falls")
        expect(teacher.get_by_text("Try it.")).to_be_visible()
