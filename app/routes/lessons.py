"""The list of lessons, and each step's page."""

from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import quote, urlencode

from fastapi import APIRouter, HTTPException, Request
from fastapi.responses import FileResponse, HTMLResponse

from app.lessons.embed_link import address
from app.lessons.folder import BUILT_IN, Entry, Folder
from app.lessons.images import MEDIA_TYPES
from app.lessons.lesson import Lesson, in_language
from app.lessons.source_lines import AT_LINE
from app.routes.pages import language_of, render
from solvers.text import InputError, Message, Text

NO_SUCH_LESSON = Text("There is no such lesson or step.", "没有这节课或这一步。")

# An SVG that is opened by itself is a document, which could otherwise run scripts as this site.
_IMAGE_HEADERS = {
    "Content-Security-Policy": "sandbox; default-src 'none'; style-src 'unsafe-inline'; img-src data:",
}

router = APIRouter()
_folder = cache(Folder)


def _folders(request: Request) -> list[Folder]:
    """The built-in lessons, and then the teacher's own."""
    own: Path | None = request.app.state.settings.lessons
    return [_folder(path) for path in (BUILT_IN, own) if path]


def _render(request: Request, template: str, **context: Any) -> HTMLResponse:
    def link(name: str | None = None, step: int = 1) -> str:
        """From the server's root. A language that the address asks for is kept."""
        query = {"step": step if step > 1 else None, "lang": request.query_params.get("lang")}
        asked = urlencode({key: value for key, value in query.items() if value})
        return "lessons" + (f"/{quote(name)}" if name else "") + (f"?{asked}" if asked else "")

    return render(request, template, link=link, in_language=in_language, **context)


@router.get("/lessons")
def index(request: Request) -> HTMLResponse:
    return _index(request)


def _index(request: Request, fault: Message | None = None, status: int = 200) -> HTMLResponse:
    built_in, *own = (folder.entries() for folder in _folders(request))
    page = _render(request, "lessons.html", built_in=built_in, own=own[0] if own else None, fault=fault)
    page.status_code = status
    return page


def _find(request: Request, name: str) -> Entry:
    """A teacher's lesson stands in for a built-in one of the same name, unless it is faulty."""
    found = [entry for folder in _folders(request) if (entry := folder.entry(name))]
    return next((each for each in reversed(found) if isinstance(each, Lesson)), [*found, NO_SUCH_LESSON()][0])


@router.get("/lessons/images/{name:path}")
def image(request: Request, name: str) -> FileResponse:
    for folder in reversed(_folders(request)):
        if file := folder.image(name):
            return FileResponse(file, media_type=MEDIA_TYPES[file.suffix.lower()], headers=_IMAGE_HEADERS)
    raise HTTPException(404)


@router.get("/lessons/{name}")
def lesson_step(
    request: Request, name: str, step: str = "1", explained: bool = False, followed: bool = False
) -> HTMLResponse:
    """The explanation is fetched apart, since its numbers may take a moment to work out.

    So is the question alone, by those who follow a presenter.
    """
    lesson = _find(request, name)
    if not isinstance(lesson, Lesson):
        return _index(request, lesson, 404 if lesson.text is NO_SUCH_LESSON else 422)
    steps = {str(number): each for number, each in enumerate(lesson.steps, 1)}
    if step not in steps:
        return _index(request, NO_SUCH_LESSON(), 404)
    shown, language = steps[step], language_of(request)
    try:
        if explained:
            return _render(request, "lesson-explanation.html", step=shown, faults=list(shown.faults()))
        if followed:
            return _render(request, "lesson-followed.html", step=shown)
        views = [address(shown, language, started) for started in (False, True)]
        return _render(request, "lesson.html", name=name, lesson=lesson, number=int(step), views=views)
    except InputError as error:
        return _index(request, AT_LINE(line=shown.line, cause=error.message), 422)
