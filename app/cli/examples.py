"""`tourscape examples`"""

from importlib.resources import files
from pathlib import Path
from typing import Annotated

import typer

from app.cli.terminal import show, words
from solvers.text import InputError, Text

HELP = Text(
    "Copy short example algorithms into a folder, to read and change.",
    "把简短的示例算法复制到文件夹中，供阅读和修改。",
)
FOLDER_HELP = Text("Where to put them. It is made if need be.", "存放示例的文件夹，不存在时会新建。")
KEPT = Text("{file} is there already, and was left as it is.", "{file} 已存在，保持不变。")
NO_FOLDER = Text("Cannot make the folder “{folder}”: {reason}.", "无法创建文件夹“{folder}”：{reason}。")


def examples(folder: Annotated[Path, typer.Argument(metavar="FOLDER", help=words(FOLDER_HELP))]) -> None:
    from solvers.runtime.files import write_file

    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(NO_FOLDER(folder=folder, reason=error.strerror)) from None
    for example in sorted(files("solvers.own.examples").iterdir(), key=lambda each: each.name):
        if example.name.startswith("_"):
            continue
        if (path := folder / example.name).exists():
            show(KEPT(file=path))
        else:
            write_file(path, example.read_bytes())
            show(str(path))
