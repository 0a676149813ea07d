"""Reading a user's file for the page. Nothing in a room changes until the page sends it the cities."""

from contextlib import suppress
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect

from app.live.protocol.wire import to_json
from app.live.stages.explore.sharing import link_of, page_of
from solvers import limits
from solvers.formats import ReadOptions, preview_table, read_cities, read_tour
from solvers.formats.binary import read_problem
from solvers.formats.tours import is_tour
from solvers.stored import from_file, is_saved_run, to_file
from solvers.text import InputError, Text

TOO_BIG = Text("The upload is larger than the limit of {limit} MB.", "上传内容超过了 {limit} MB 的上限。")
CUT_SHORT = Text("The upload was cut short.", "上传被中断了。")

router = APIRouter()


async def bounded_body(request: Request, limit: int = limits.FILE_BYTES) -> bytes:
    refusal = InputError(TOO_BIG(limit=limit // 2**20))
    if int(request.headers.get("content-length", 0)) > limit:
        raise refusal
    body = bytearray()
    try:
        async for chunk in request.stream():
            body += chunk
            if len(body) > limit:
                raise refusal
    except ClientDisconnect:
        raise InputError(CUT_SHORT()) from None
    return bytes(body)


@router.post("/api/read")
async def read(request: Request, cities: Annotated[int, Query(ge=0, le=limits.CITIES)] = 0) -> Response:
    """`cities` is how many the page has now. The other query parameters are `ReadOptions`."""
    options = ReadOptions.checked(
        {name: value for name, value in request.query_params.items() if name != "cities"}
    )
    data = await bounded_body(request)
    answer = await run_in_threadpool(lambda: to_json(_understood(data, options, cities)))
    return Response(answer, media_type="application/json")


@router.post("/api/read-problem")
async def read_other_problem(request: Request, kind: str, colours: int | None = None) -> Response:
    """A saved run, or a problem of this kind that is not a tour."""
    data = await bounded_body(request)
    answer = await run_in_threadpool(lambda: to_json(_other_problem(data, kind, colours)))
    return Response(answer, media_type="application/json")


def _other_problem(data: bytes, kind: str, colours: int | None) -> dict[str, object]:
    if is_saved_run(data):
        return {"stored": to_file(from_file(data))}
    reading = read_problem(data, kind, colours)
    return {"problem": reading.problem.model_dump(), "notes": reading.notes}


def _understood(data: bytes, options: ReadOptions, cities: int) -> dict[str, object]:
    """Cities, a tour of the present ones, or a saved run. A table that is refused is still previewed."""
    if is_saved_run(data):
        result = from_file(data)
        return {"elsewhere": link_of(result)} if page_of(result) else {"stored": to_file(result)}
    if is_tour(data):
        return {"tour": read_tour(data, cities)}
    answer: dict[str, object] = {"rows": preview_table(data, options)}
    try:
        reading = read_cities(data, options)
    except InputError as error:
        with suppress(InputError):  # a list of city numbers may also be wrapped over several lines
            if cities and options == ReadOptions():
                return {"tour": read_tour(data, cities)}
        return answer | {"error": error.message, "averageable": _reads_when_averaged(data, options)}
    described = {
        "cities": reading.cities.model_dump(),
        "count": len(reading.cities),
        "left_out": [{"line": row.line, "text": row.text} for row in reading.left_out if row.restorable],
    }
    return answer | vars(reading) | described


def _reads_when_averaged(data: bytes, options: ReadOptions) -> bool:
    try:
        read_cities(data, options.model_copy(update={"asymmetric": "average"}))
    except InputError:
        return False
    return True
