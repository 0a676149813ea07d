"""The web application, put together."""

import asyncio
import mimetypes
import threading
from collections.abc import AsyncIterator
from contextlib import ExitStack, asynccontextmanager
from pathlib import Path

from fastapi import FastAPI, Request, Response
from fastapi.middleware.gzip import GZipMiddleware
from fastapi.staticfiles import StaticFiles

from app.algorithms import AlgorithmFolder
from app.guard import Guard
from app.live.protocol.wire import to_json
from app.live.rooms.kernels import prepare
from app.live.rooms.memory import return_freed_memory
from app.live.rooms.registry import Rooms
from app.live.stages.examples import OPENING_SOLVER
from app.routes import animation, joining, lessons, pages, replays, socket, uploads
from app.settings import ServerSettings
from solvers.experiments import engine
from solvers.text import InputError

_TIDY_SECONDS = 30
# Windows' registry may say otherwise, and a browser refuses a script or a style of the wrong type.
_STATIC_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}


def create_app(settings: ServerSettings) -> FastAPI:
    for ending, kind in _STATIC_TYPES.items():
        mimetypes.add_type(kind, ending)
    # FastAPI's own docs pages load from a CDN.
    app = FastAPI(lifespan=_lifespan, docs_url=None, redoc_url=None, openapi_url=None)
    app.state.settings, app.state.resources = settings, ExitStack()
    # Now, so that a cluster that does not answer is refused before the server starts.
    app.state.engine = app.state.resources.enter_context(
        engine(scheduler=settings.scheduler, background=True)
    )
    for module in (pages, uploads, animation, replays, joining, lessons, socket):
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
    threading.Thread(target=prepare, args=(OPENING_SOLVER, lambda: None), daemon=True).start()
    tasks = [asyncio.create_task(_free_idle_rooms(rooms))]
    if app.state.settings.algorithms:
        folder = AlgorithmFolder(app.state.settings.algorithms)
        await asyncio.to_thread(folder.refresh)
        tasks.append(asyncio.create_task(folder.follow(rooms.wake)))
    with app.state.resources:
        yield
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)
        rooms.close()


async def _free_idle_rooms(rooms: Rooms) -> None:
    while True:
        await asyncio.sleep(_TIDY_SECONDS)
        rooms.free_idle()
        await asyncio.to_thread(return_freed_memory)
