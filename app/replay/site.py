"""The lessons as a static site. Its links are relative and name files, so it works anywhere, even from disk.

index.html               the list of lessons
lessons/NAME.STEP.html   a step, with its explanation
lessons/images/          the images that the lessons show
replays/NAME.STEP.html   its recorded run; for an experiment also NAME.STEP.run.html, with the result
"""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import quote, urlencode

from app.embedding import Framing
from app.lessons.embed_link import view_options
from app.lessons.folder import BUILT_IN, Entry, Folder
from app.lessons.images import image_file
from app.lessons.lesson import Lesson, in_language
from app.lessons.source_lines import AT_LINE
from app.replay.inlining import one_file
from app.replay.lesson_step import replay_of
from app.templating import filled
from solvers.runtime.files import UNWRITABLE, write_file
from solvers.text import InputError, Language


def publish(site: Path, own: Path | None = None) -> Iterator[tuple[str, Entry]]:
    """Write each lesson and yield it, or what is wrong with it. A faulty one harms no other."""
    shelves = [Folder(path).entries() if path else {} for path in (BUILT_IN, own)]
    for name, entry in shelves[1].items():
        if isinstance(entry, Lesson):  # it stands in for a built-in lesson of that name
            shelves[0].pop(name, None)
    _write(site / ".nojekyll", b"")  # or GitHub Pages would leave out the names that begin with "_"
    for folder, shelf in zip((BUILT_IN, own), shelves, strict=True):
        for name, entry in shelf.items():
            if folder and isinstance(entry, Lesson):
                shelf[name] = _publish_lesson(site, name, entry, folder)
            yield name, shelf[name]
    listed = {"built_in": shelves[0], "own": own and shelves[1]}
    index = one_file(lambda language: _page("lessons.html", language, root="./", **listed))
    _write(site / "index.html", index.replace('<img src="../', '<img src="').encode())


def _publish_lesson(site: Path, name: str, lesson: Lesson, folder: Path) -> Entry:
    files: dict[str, bytes] = {}
    for number, step in enumerate(lesson.steps, 1):
        try:
            files |= _step_files(name, lesson, number)
        except InputError as error:
            return AT_LINE(line=step.line, cause=error.message)
    for image in (image for prose in lesson.passages for image in prose.images):
        with suppress(InputError):  # as on a server, the page shows the image's text instead
            files[f"lessons/images/{image}"] = image_file(folder, image).read_bytes()
    for path, content in files.items():
        _write(site / path, content)
    return lesson


def _step_files(name: str, lesson: Lesson, number: int) -> dict[str, bytes]:
    step = lesson.steps[number - 1]
    replays = {f"replays/{name}.{number}.html": replay_of(step, started=False)}
    if step.config.experiment:
        replays[f"replays/{name}.{number}.run.html"] = replay_of(step, started=True)
    context = {"name": name, "lesson": lesson, "number": number, "faults": list(step.faults())}

    def page(language: Language) -> str:
        query = urlencode(view_options(step.config) | {"lang": language})
        views = [f"{quote(path)}?{query}" for path in replays]
        return _page("lesson.html", language, root="../", views=views, **context)

    pages = {f"lessons/{name}.{number}.html": one_file(page), **replays}
    return {path: html.encode() for path, html in pages.items()}


def _page(template: str, language: Language, **context: Any) -> str:
    link = partial(_link, language)
    return filled(template, language, Framing.replaying(), link=link, in_language=in_language, **context)


def _link(language: Language, name: str | None = None, step: int = 1) -> str:
    """From the site's root."""
    return (f"lessons/{quote(name)}.{step}.html" if name else "index.html") + f"?lang={language}"


def _write(path: Path, content: bytes) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(UNWRITABLE(path=path, reason=error.strerror)) from None
    write_file(path, content)
