"""Takes the README's two pictures of the opening run: python -m benchmarks.pictures"""

from io import BytesIO
from pathlib import Path

from PIL import Image

from app.live.stages.examples import example
from benchmarks.browsing import chromium, opened, serving, step_to_paint
from solvers.clock import MINIMUM, ROUND
from solvers.runs.playhead import Playhead

FOLDER = Path(__file__).parent.parent / "docs" / "images"
MINIMA, SIZE = 3, (960, 540)
FRAME, STUCK, LAST = 130, 1200, 3000  # milliseconds


def main() -> None:
    playhead, frames, durations = Playhead(example()), [], []
    with serving() as address, chromium() as browser:
        page = opened(browser, address)
        while (minima := playhead.count(MINIMUM)) < MINIMA:
            playhead.advance({ROUND: playhead.count(ROUND) + 1})
            step_to_paint(page)
            frames.append(Image.open(BytesIO(page.screenshot())).convert("RGB").resize(SIZE))
            durations.append(STUCK if playhead.count(MINIMUM) > minima else FRAME)
        page.screenshot(path=FOLDER / "explore.png")
    first, *rest = (frame.quantize(64, Image.Quantize.FASTOCTREE) for frame in frames)
    first.save(
        FOLDER / "escape.gif", save_all=True, append_images=rest, duration=[*durations[:-1], LAST], loop=0
    )


if __name__ == "__main__":
    main()
