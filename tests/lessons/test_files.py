"""A teacher's own lesson: reading it, checking it, and being told what is wrong."""

import subprocess
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.lessons.embed_link import commands
from app.lessons.expressions import Expression
from app.lessons.folder import Folder
from app.lessons.parser import parse_lesson
from app.lessons.prose import Prose, written
from solvers import limits, solve
from solvers.problems.presets import classic
from solvers.stored import to_link
from solvers.text import InputError
from tests.servers import ROOT, TOURSCAPE

SOURCE = Path(__file__).with_name("format-1.md").read_text("utf-8")
LINES = SOURCE.split("\n")


def changed(old, new):
    assert old in SOURCE
    return SOURCE.replace(old, new, 1).encode()


def line_of(words):
    return SOURCE[: SOURCE.index(words)].count("\n") + 1


def faults(data):
    return [str(fault) for step in parse_lesson(data).steps for fault in step.faults()]


@pytest.mark.parametrize(
    "data", [SOURCE.encode(), SOURCE.replace("\n", "\r\n").encode("utf-8-sig")], ids=["plain", "windows"]
)
def test_format_1_still_reads(data):
    lesson = parse_lesson(data)
    step = lesson.steps[0]
    assert lesson.covers["zh"].title == "格式 1 的课程"
    assert [tuple(each.wordings) for each in lesson.steps] == [("en", "zh"), ("en",), ("zh",), ("en",)]
    assert step.answer == 1
    assert "It saves 4, since <span" in step.wordings["en"].explanation.filled(step.facts)
    assert faults(data) == []


def test_the_manuals_example_holds():
    example = (ROOT / "docs/lessons.md").read_text("utf-8").split("````")[1].removeprefix("markdown")
    assert faults(example.encode()) == []


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("format = 1", "format = 2", "newer Tourscape"),
        ("```toml", "Hello", "begins with"),
        ("seed = 7", "seed = ", "not valid TOML"),
        ("seed = 7", "seed = -1", "at least 0"),
        ("seed = 7", "sead = 7", "no setting called “sead”"),
        ('solver = "local-search"', 'solver = "magic"', "no solver “magic”"),
        ('{ start = "file" }', '{ begin = "file" }', "no parameter “begin”"),
        ('"step 0"', '"halfway"', "no place in a run"),
        ('"finish"', '"finnish"', "no control “finnish”"),
        ("parameter:moves", "parameter:mood", "no parameter “mood”"),
        ('"circle"', '"Paris"', "no cities called"),
        ("count = 8", "count = 1000000000", "at most 1000"),
        ("tours == 3", "end.colour == 3", "no fact “end.colour”"),
        ("tours == 3", "print(tours)", "Cannot read"),
        ("tours == 3", "9 ** 9 ** 9", "Cannot read"),
        ("{{ end.curve }}", "{{ finish.curve }}", "no fact “finish.curve”"),
        ("[valid|optimum]", "[green|optimum]", "no colour “green”"),
        (r"\textcolor{added}", r"\colour{added}", "cannot use"),
        ("{5 + 5}$", "{5 + 5} x^$", "Cannot read the formula"),
        ("- [ ] Nothing", "- [x] Nothing", "two or more choices"),
        ("- [ ] 不变\n", "- [ ] 不变\n- [ ] 更长\n", "same choices"),
        ("@zh", "@fr", "“@en” or “@zh”"),
        ("## A rectangle", "A rectangle", "title"),
    ],
)
def test_a_fault_is_named_with_its_line(old, new, cause):
    with pytest.raises(InputError, match=f"^Line {line_of(old)}: .*{cause}"):
        parse_lesson(changed(old, new))


def test_a_file_that_is_too_large_or_not_utf_8_is_refused():
    with pytest.raises(InputError, match="larger than 256 KB"):
        parse_lesson(SOURCE.encode() + b" " * limits.LESSON_FILE_BYTES)
    with pytest.raises(InputError, match=f"Line {line_of('格式')}: Save the file as UTF-8"):
        parse_lesson(SOURCE.encode("gbk"))


@given(st.integers(0, len(LINES)), st.integers(0, 6), st.sampled_from(LINES) | st.text(max_size=20))
def test_any_slip_is_read_or_refused_with_a_line(start, length, put):
    try:
        parse_lesson("\n".join([*LINES[:start], put, *LINES[start + length :]]).encode())
    except InputError as error:
        refusal = str(error)
    else:
        return
    assert refusal.startswith("Line ")


def test_a_false_claim_is_reported_with_the_true_value():
    assert faults(changed("start.best == 18", "start.best == 17")) == [
        f"Line {line_of('claims')}: The claim “start.best == 17” is false: start.best = 18."
    ]


def test_marking_the_wrong_answer_is_reported():
    unmarked, marked = faults(changed("- [x] Yes\n- [ ] No", "- [ ] Yes\n- [x] No"))
    assert "is not the marked one" in unmarked
    assert "is false: end.status = finished" in marked


@pytest.mark.parametrize(
    ("number", "cause"),
    [("end.best", "has no “end.best”"), ("1 / end.curve", "divides by zero"), ("end.state * 9", "words")],
)
def test_a_number_that_the_run_cannot_supply_is_reported(number, cause):
    [fault] = faults(changed("{{ end.curve }}", "{{ " + number + " }}"))
    assert cause in fault


def test_a_step_that_takes_too_long_is_given_up(monkeypatch):
    monkeypatch.setattr(limits, "LESSON_SECONDS", 0)
    assert "need more than 0 seconds" in faults(SOURCE.encode())[0]


def test_a_share_link_opens_where_it_was_made():
    result = solve(classic(), "local-search", seed=3, steps=9)
    link = f'link = "http://localhost:8000/{to_link(result)}"'
    step = parse_lesson(changed('example = "three-neurons"', link)).steps[1]
    [opening] = commands(step, started=False)
    assert (opening["run"], opening["step"]) == (result.run.model_dump(mode="json"), 9)
    assert step.facts("start.best") == result.length


def test_a_position_by_counter_becomes_that_step():
    step = parse_lesson(changed('"step 0"', '"minimum 1"')).steps[0]
    assert commands(step, started=False)[0]["step"] == step.facts("end.steps") > 0


def test_lengths_that_differ_by_rounding_are_equal():
    assert Expression("0.1 + 0.2 == 0.3 and not 0.3 < 0.1 + 0.2 and 1 < 2 <= 2 != -3", ())(None)


def test_numbers_are_written_as_on_the_page():
    numbers = (2.69067, -1.5, 181440, 4.42e30, float("inf"))
    assert [written(each) for each in numbers] == ["2.691", "−1.5", "181,440", "4.4 × 10³⁰", "—"]


@pytest.mark.parametrize(
    "source",
    [
        "<script>alert(1)</script>",
        "[state|<script>]",
        "{{ '<script>' }}",
        r"$\text{<script>}$",
        r"$\text{&lt;script&gt;}$",
    ],
)
def test_html_stays_text(source):
    html = Prose(source).filled(None)
    assert "<script" not in html
    assert "&lt;script&gt;" in html


def test_a_formula_keeps_its_colour_and_nothing_else():
    html = Prose(r"$\textcolor{row}{\href{/a}{x}} \style{color:red}{y} \class{unseen}{z}$").filled(None)
    assert 'class="role-row"' in html
    assert not any(each in html for each in ("href", "style=", "unseen"))


def test_a_folder_follows_its_files(tmp_path):
    folder, file = Folder(tmp_path), tmp_path / "mine.md"
    file.write_bytes(SOURCE.encode())
    first = folder.entry("mine")
    assert folder.entry("mine") is first
    file.write_bytes(changed("A lesson", "My lesson"))
    assert folder.entry("mine").covers["en"].title == "My lesson in format 1"
    file.unlink()
    assert folder.entries() == {}


@pytest.mark.slow
def test_the_command_checks_each_file(tmp_path):
    def check():
        command = [*TOURSCAPE, "lessons", str(tmp_path)]
        return subprocess.run(command, cwd=ROOT, capture_output=True, encoding="utf-8")

    assert check().returncode == 2
    (tmp_path / "good.md").write_bytes(SOURCE.encode())
    assert check().returncode == 0
    (tmp_path / "bad.md").write_bytes(changed("tours == 3", "tours == 4"))
    done = check()
    assert done.returncode == 1
    assert f"bad.md: Line {line_of('claims')}: The claim “tours == 4” is false" in done.stdout
    assert "good.md: all 9 claims hold" in done.stdout
