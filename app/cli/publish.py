"""`tourscape publish`"""

from pathlib import Path
from typing import Annotated

import typer

from app.cli.lessons import FAULTY
from app.cli.options import option
from app.cli.terminal import note, show, words
from solvers.text import Message, Text

HELP = Text(
    "Write the lessons as a static site, with their runs recorded.", "把课程连同录制好的运行写成静态网站。"
)
SITE = Text("Where to write the site.", "网站的写入位置。")
RECORDED = Text("Recorded {name}.md.", "已录制 {name}.md。")
START = Text("The site starts at {path}", "网站的首页是 {path}")

OwnLessons = Annotated[
    Path | None,
    option("--lessons", "FOLDER", "Also publish the lessons in this folder.", "同时发布这个文件夹中的课程。"),
]


def publish(folder: Annotated[Path, typer.Argument(help=words(SITE))], lessons: OwnLessons = None) -> None:
    from app.lessons.folder import existing
    from app.replay import site

    sound = True
    for name, entry in site.publish(folder, existing(lessons) if lessons else None):
        faulty = isinstance(entry, Message)
        note(FAULTY(name=name, fault=entry) if faulty else RECORDED(name=name))
        sound = sound and not faulty
    show(START(path=folder / "index.html"))
    if not sound:
        raise typer.Exit(1)
