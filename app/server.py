"""The web application, put together."""

import asyncio
import mimetypes
from collections.abc import AsyncIterator
from contextlib import ExitStack, asynccontextmanager
from pathlib import Path

from fastapi import FastAPI, Request, Response
from fastapi.middleware.gzip import GZipMiddleware
from fastapi.staticfiles import StaticFiles

from app.guard import Guard
from app.live.protocol.wire import to_json
from app.live.rooms.kernels import compile_ahead
from app.live.rooms.memory import return_freed_memory
from app.live.rooms.registry import Rooms
from app.live.stages.examples import OPENING_SOLVER
from app.routes import animation, joining, lessons, pages, socket, uploads
from app.settings import ServerSettings
from solvers.experiments import engine
from solvers.text import InputError

_TIDY_SECONDS = 30


def create_app(settings: ServerSettings) -> FastAPI:
    mimetypes.add_type("text/javascript", ".js")  # Windows' registry may call it plain text
    # FastAPI's own docs pages load from a CDN.
    app = FastAPI(lifespan=_lifespan, docs_url=None, redoc_url=None, openapi_url=None)
    app.state.settings, app.state.resources = settings, ExitStack()
    # Now, so that a cluster that does not answer is refused before the server starts.
    app.state.engine = app.state.resources.enter_context(
        engine(scheduler=settings.scheduler, background=True)
    )
    for module in (pages, uploads, animation, joining, lessons, socket):
        app.include_router(module.router)
    app.mount("/static", StaticFiles(directory=Path(__file__).with_name("static")))
    app.add_middleware(GZipMiddleware, compresslevel=4)
    app.add_middleware(Guard, settings=settings)

    @app.get("/healthz")
    async def health() -> dict[str, str]:
        return {"status": "ok"}

    @app.exception_handler(InputError)
    async def refuse(request: Request, error: InputError) -> Response:
        body = to_json({"error": error.message, "detail": str(error)})
        return Response(body, status_code=422, media_type="application/json")

    return app


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    rooms = app.state.rooms = Rooms(app.state.engine)
    chores = [
        asyncio.create_task(_free_idle_rooms(rooms)),
        asyncio.create_task(compile_ahead(OPENING_SOLVER)),
    ]
    with app.state.resources:
        yield
        for chore in chores:
            chore.cancel()
        await asyncio.gather(*chores, return_exceptions=True)
        rooms.close()


async def _free_idle_rooms(rooms: Rooms) -> None:
    while True:
        await asyncio.sleep(_TIDY_SECONDS)
        rooms.free_idle()
        await asyncio.to_thread(return_freed_memory)
