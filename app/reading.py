"""Reading a user's file for the page. Nothing in a room changes until the page sends it the cities."""

from fastapi import APIRouter, Request, Response
from starlette.concurrency import run_in_threadpool

from app.live.wire import to_json
from solvers import limits
from solvers.formats import ReadOptions, read_cities
from solvers.text import InputError, Text

TOO_BIG = Text("The upload is larger than the limit of {limit} MB.", "上传内容超过了 {limit} MB 的上限。")

router = APIRouter()


async def bounded_body(request: Request, limit: int = limits.FILE_BYTES) -> bytes:
    refusal = InputError(TOO_BIG(limit=limit // 2**20))
    if int(request.headers.get("content-length", 0)) > limit:
        raise refusal
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > limit:
            raise refusal
    return bytes(body)


@router.post("/api/read")
async def read(request: Request) -> Response:
    options = ReadOptions.checked(dict(request.query_params))
    answer = await run_in_threadpool(_understood, await bounded_body(request), options)
    return Response(answer, media_type="application/json")


def _understood(data: bytes, options: ReadOptions) -> str:
    reading = read_cities(data, options)
    return to_json(
        {"problem": reading.cities.model_dump(), "count": len(reading.cities), "notes": reading.notes}
    )
