"""Recording a page's run or race as a replay. It is played afresh, so its room goes on undisturbed."""

import threading
from typing import Self

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse
from pydantic import ValidationError, model_validator
from starlette.concurrency import run_in_threadpool

from app.live.protocol.commands.run import Open
from app.routes.uploads import bounded_body
from solvers import limits
from solvers.runs.run import Step
from solvers.text import InputError, Text
from solvers.validation import Model, input_error

BUSY = Text("Another replay is being recorded. Try again in a moment.", "正在录制另一个回放，请稍后再试。")
NO_SUBJECT = Text("A replay is of one run or one race.", "回放的对象是一次运行或一场比赛。")

router = APIRouter()
_recording = threading.Lock()


class Wanted(Model):
    opening: Open
    last: Step  # the furthest step that the page has reached; at 0, the solver's own rule decides

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.opening.experiment or bool(self.opening.run) == bool(self.opening.race):
            raise InputError(NO_SUBJECT())
        return self


@router.post("/api/replay")
async def replay(request: Request) -> HTMLResponse:
    return HTMLResponse(await run_in_threadpool(_recorded, await bounded_body(request)))


def _recorded(body: bytes) -> str:
    from app.replay import document

    try:
        wanted = Wanted.model_validate_json(body)
    except ValidationError as error:
        raise input_error(error) from None
    if not _recording.acquire(blocking=False):
        raise InputError(BUSY())
    try:
        opening = wanted.opening.model_copy(update={"step": 0})
        return document.replay(opening, wanted.last or None, limits.REPLAY_SECONDS)
    finally:
        _recording.release()
