"""Writing an export to the file that the user named."""

import os
from collections.abc import Collection
from pathlib import Path

from solvers.text import InputError, Text

WRONG_EXTENSION = Text(
    "“{path}” must end in one of: {endings}.", "“{path}”的扩展名必须是以下之一：{endings}。"
)
NO_FOLDER = Text(
    "Cannot write “{path}”: its folder does not exist.", "无法写入“{path}”：所在的文件夹不存在。"
)
IS_FOLDER = Text("Cannot write “{path}”: it is a folder.", "无法写入“{path}”：这是一个文件夹。")
UNWRITABLE = Text("Cannot write “{path}”: {reason}.", "无法写入“{path}”：{reason}。")

FIGURE_ENDINGS = (".png", ".svg", ".pdf")


def check_destination(path: Path, endings: Collection[str] = ()) -> None:
    """Refuse what is sure to fail, before any work is spent on it."""
    if endings and path.suffix.lower() not in endings:
        raise InputError(WRONG_EXTENSION(path=path, endings=", ".join(endings)))
    if not os.path.isdir(path.parent):
        raise InputError(NO_FOLDER(path=path))
    if os.path.isdir(path):
        raise InputError(IS_FOLDER(path=path))


def write_file(path: str | Path, data: bytes) -> None:
    try:
        Path(path).write_bytes(data)
    except OSError as error:
        raise InputError(UNWRITABLE(path=path, reason=error.strerror)) from None
