"""Reading and writing the files that the user named."""

import os
import secrets
import shutil
from collections.abc import Collection
from pathlib import Path

from solvers import limits, vocabulary
from solvers.text import InputError, Text

UNREADABLE = Text("Cannot read “{path}”: {reason}.", "无法读取“{path}”：{reason}。")
WRONG_EXTENSION = Text(
    "“{path}” must end in one of: {endings}.", "“{path}”的扩展名必须是以下之一：{endings}。"
)
NO_FOLDER = Text(
    "Cannot write “{path}”: its folder does not exist.", "无法写入“{path}”：所在的文件夹不存在。"
)
IS_FOLDER = Text("Cannot write “{path}”: it is a folder.", "无法写入“{path}”：这是一个文件夹。")
UNWRITABLE = Text("Cannot write “{path}”: {reason}.", "无法写入“{path}”：{reason}。")


def read_file(path: str | Path) -> bytes:
    try:
        with Path(path).open("rb") as file:
            return within_limit(file.read(limits.FILE_BYTES + 1))
    except OSError as error:
        raise InputError(UNREADABLE(path=path, reason=error.strerror)) from None


def within_limit(data: bytes) -> bytes:
    if len(data) > limits.FILE_BYTES:
        raise InputError(vocabulary.FILE_TOO_LARGE(limit=limits.FILE_BYTES >> 20))
    return data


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
        replace_file(path, data)
    except OSError as error:
        raise InputError(UNWRITABLE(path=path, reason=error.strerror)) from None


def replace_file(path: str | Path, data: bytes) -> None:
    """All or nothing: if the disk is full or the program is stopped, what the file held before survives."""
    if os.path.exists(path) and not os.path.isfile(path):  # a pipe or a device cannot be replaced
        Path(path).write_bytes(data)
        return
    target = Path(os.path.realpath(path))  # a symbolic link stays one
    draft = target.with_name(f".{secrets.token_hex(8)}.tmp")
    try:
        with draft.open("xb") as file:
            if target.exists():
                target.open("ab").close()  # renaming would overwrite a read-only file
                shutil.copymode(target, draft)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
