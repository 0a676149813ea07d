"""Joining the pictures that a page has painted into one animated GIF, which any slide program plays."""

from base64 import b64decode
from io import BytesIO
from typing import Annotated

from fastapi import APIRouter, Request, Response
from pydantic import Field, ValidationError
from starlette.concurrency import run_in_threadpool

from app.routes.uploads import bounded_body
from solvers import limits
from solvers.text import InputError, Text
from solvers.validation import Model, input_error

BAD_PICTURE = Text(
    "An animation's frames must be PNG pictures of one size, with {limit} pixels at most.",
    "动画的各帧必须是大小相同的 PNG 图片，且不超过 {limit} 像素。",
)

_FRAME_MILLISECONDS, _LAST_MILLISECONDS = 120, 2000
router = APIRouter()


class Frames(Model):
    frames: Annotated[list[str], Field(min_length=1, max_length=limits.ANIMATION_FRAMES)]  # PNG in base64


@router.post("/api/animation")
async def animation(request: Request) -> Response:
    return Response(await run_in_threadpool(_joined, await bounded_body(request)), media_type="image/gif")


def _joined(body: bytes) -> bytes:
    from PIL import Image

    refusal = InputError(BAD_PICTURE(limit=limits.ANIMATION_PIXELS))
    try:
        encoded = Frames.model_validate_json(body).frames
        frames = [Image.open(BytesIO(b64decode(each)), formats=["PNG"]) for each in encoded]
        if (
            len({frame.size for frame in frames}) > 1
            or frames[0].width * frames[0].height > limits.ANIMATION_PIXELS
        ):
            raise refusal
        first, *rest = (frame.convert("RGB").quantize(method=Image.Quantize.FASTOCTREE) for frame in frames)
    except ValidationError as error:
        raise input_error(error) from None
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        raise refusal from None
    durations, output = [_FRAME_MILLISECONDS] * len(rest) + [_LAST_MILLISECONDS], BytesIO()
    first.save(output, "GIF", save_all=True, append_images=rest, duration=durations, loop=0)
    return output.getvalue()
