"""Open questions, tables and images, and the slips that the checker names in a lesson that still opens."""

import pytest
from fastapi.testclient import TestClient

from app.lessons.folder import BUILT_IN, Folder
from app.lessons.parser import parse_lesson
from app.lessons.prose import Prose
from app.server import create_app
from app.settings import ServerSettings
from solvers.text import InputError
from tests.lessons.test_files import LINES, SOURCE, changed, line_of

SVG = '<svg xmlns="http://www.w3.org/2000/svg"><script>alert(1)</script></svg>'


def lesson(text):
    cover = "```toml\nformat = 1\n```\n@en\n# Mine\n"
    return f'{cover}```toml\nexample = "three-neurons"\n```\n@en\n## Step\n{text}'.encode()


def checked(data, folder=BUILT_IN):
    return [str(fault) for fault in parse_lesson(data).faults(folder)]


@pytest.mark.parametrize(
    ("text", "kind", "has_task", "has_explanation"),
    [
        ("Why?\n\n- [?]\n\nLook.\n\n---\n\nBecause.", "open", True, True),
        ("Why?\n- [?]", "open", False, False),
        ("Look.\n\n---\n\nBecause.", "none", False, True),
        ("Look.", "none", False, False),
    ],
)
def test_a_step_may_ask_an_open_question_or_none(text, kind, has_task, has_explanation):
    [step] = parse_lesson(lesson(text)).steps
    words = step.wordings["en"]
    assert (step.question_kind, step.answer, words.choices) == (kind, None, ())
    assert (bool(words.task), bool(words.explanation)) == (has_task, has_explanation)


@pytest.mark.parametrize("slip", ["-[x] Yes\n-[ ] No", "* [x] Yes\n* [ ] No", "- [?] Why"])
def test_mistyped_choices_do_not_pass_for_no_question(slip):
    with pytest.raises(InputError, match=r"^Line 11: Begin a choice"):
        parse_lesson(lesson(slip))


@pytest.mark.parametrize("row", [row for row, line in enumerate(LINES) if row and line.startswith("```")])
@pytest.mark.parametrize("slip", ["``{}", "````{}", "~~~{}", "'''{}", "```{}l"])
def test_a_mistyped_fence_is_blamed_on_its_own_line(row, slip):
    lines = [*LINES[:row], slip.format(LINES[row][3:]), *LINES[row + 1 :]]
    with pytest.raises(InputError, match=f"^Line {row + 1}: A block opens"):
        parse_lesson("\n".join(lines).encode())


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("{5 + 5}$", "{5 + 5} = {{ start.best }}$", "inside a formula"),
        ("{{ end.curve }}", "{{ end.curve", "not paired"),
        ("{{ end.curve }}", "{ end.curve }}", "not paired"),
        ("chart = 1", "chart = 7", "has 1"),
        ("chart = 1", "curve = 2", "has 1"),
        ("panel = 1", "panel = 3", "has 1"),
        ("runs = 5", "panel = 9", "too high"),
        ("runs = 5", 'unit = "step"', "no “unit”"),
        ('"finish"', '"lineup"', "no “lineup”"),
    ],
)
def test_the_checker_names_a_slip_with_its_line(old, new, cause):
    [fault] = checked(changed(old, new))
    assert fault.startswith(f"Line {line_of(old)}: ")
    assert cause in fault


def test_a_unit_that_the_solver_lacks_is_named():
    [fault] = checked(lesson("Look.").replace(b"example", b'unit = "minimum"\nexample'))
    assert "cannot go by “minimum”" in fault


def test_sound_lessons_have_no_slips():
    assert checked(SOURCE.encode()) == checked(lesson(r"$x^{{2}} \frac{a}{b_{i}}$ `{{` \{\{")) == []
    for entry in Folder(BUILT_IN).entries().values():
        assert [str(fault) for prose in entry.passages for fault in prose.faults(BUILT_IN)] == []


def test_a_table_holds_numbers_and_needs_no_inline_style():
    html = Prose("| a |\n| --: |\n| {{ 1 + 1 }} |").filled(None)
    assert '<td class="align-right">2</td>' in html


@pytest.fixture
def folder(tmp_path):
    folder = tmp_path / "lessons"
    (folder / "figures").mkdir(parents=True)
    for file in (folder / "figures/图 1.svg", folder / "unused.svg", tmp_path / "outside.svg"):
        file.write_text(SVG)
    (folder / "link.svg").symlink_to(tmp_path / "outside.svg")
    return folder


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("gone.png", "“gone.png” is missing"),
        ("../outside.svg", "not in the lesson's folder"),
        ("link.svg", "not in the lesson's folder"),
        ("https://example.org/a.png", "not in the lesson's folder"),
        ("mine.md", "must end in"),
        ("two words.png", "Cannot read the image"),
    ],
)
def test_an_image_that_cannot_be_shown_is_named_and_never_fetched_from_elsewhere(folder, name, cause):
    data = lesson(f"![A figure]({name})")
    [fault] = checked(data, folder)
    assert fault.startswith("Line 11: ")
    assert cause in fault
    html = parse_lesson(data).steps[0].wordings["en"].question.filled(None)
    assert html.count("src=") == html.count('src="../lessons/images/')


def test_only_the_images_that_a_lesson_shows_from_its_folder_are_served(folder):
    (folder / "mine.md").write_bytes(lesson("![A](<./figures/图 1.svg>) ![B](link.svg) ![C](../outside.svg)"))
    app = create_app(ServerSettings(lessons=folder))
    with TestClient(app, base_url="http://localhost") as client:
        source = client.get("/lessons/mine").text.split('<img src="../lessons/images/')[1].partition('"')[0]
        image = client.get(f"/lessons/images/{source}")
        assert (image.text, image.headers["content-type"]) == (SVG, "image/svg+xml")
        assert image.headers["content-security-policy"].startswith("sandbox; default-src 'none'")
        for name in ("unused.svg", "link.svg", "..%2Foutside.svg", "mine.md"):
            assert client.get(f"/lessons/images/{name}").status_code == 404
