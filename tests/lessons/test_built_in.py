"""The built-in lessons say only what their runs bear out."""

import json
import re
from urllib.parse import unquote

import pytest

from app.catalogue import page_words
from app.embedding import CONTROLS
from app.lessons.embed_link import address
from app.lessons.folder import BUILT_IN, Folder
from app.lessons.lesson import Lesson
from app.lessons.page_faults import page_faults
from app.live.protocol.commands import parse
from solvers.text import LANGUAGES

LESSONS = Folder(BUILT_IN).entries()
STEPS = {
    f"{name}-{number}": step
    for name, lesson in LESSONS.items()
    for number, step in enumerate(getattr(lesson, "steps", ()), 1)
}
every_step = pytest.mark.parametrize("step", STEPS.values(), ids=STEPS)


def test_there_are_ten_in_order_and_in_both_languages():
    assert [int(name.partition("-")[0]) for name in LESSONS] == list(range(1, 11))
    for lesson in LESSONS.values():
        assert isinstance(lesson, Lesson), str(lesson)
        assert 3 <= len(lesson.steps) <= 6
        assert all(tuple(each) == LANGUAGES for each in (lesson.covers, *(s.wordings for s in lesson.steps)))


@every_step
def test_every_claim_holds_and_only_the_marked_answer_is_true(step):
    assert step.config.choices
    assert [str(fault) for fault in step.faults()] == []


@every_step
def test_the_live_page_understands_the_step(step):
    assert [str(fault) for _, fault in page_faults(step.config)] == []
    commands = json.loads(unquote(address(step, "en", started=True).partition("#open=")[2]))
    kinds = [parse(json.dumps(command)).type for command in commands]
    assert kinds == (["open", "start"] if step.config.experiment else ["open"])


@every_step
@pytest.mark.parametrize("language", LANGUAGES)
def test_a_button_that_the_task_names_is_shown(step, language):
    keys = {"new-seed" if control == "seed" else control: control for control in CONTROLS}
    controls = {page_words()[key][language]: keys[key] for key in keys.keys() & page_words()}
    named = re.findall("<strong>(.*?)</strong>", step.wordings[language].task.filled(step.facts))
    assert {controls[name] for name in named if name in controls} <= set(step.config.show)


@every_step
def test_no_markup_is_left_showing(step):
    for words in step.wordings.values():
        for prose in (words.question, *words.choices, words.task, words.explanation):
            assert not re.search(r"[*$\\]|\{\{|\[\w+\||—%", prose.filled(step.facts))
