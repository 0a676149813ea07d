"""Reading and writing the files that the user named."""

import errno
import os
import secrets
import shutil
import sys
from collections.abc import Collection
from contextlib import suppress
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

_OPEN_FILES = (10_240, 4096, 1024)  # macOS refuses more than the first, even where it reports no hard limit
# The folder is closed to us, or the file is mounted by itself into a container.
_NOT_REPLACEABLE = (errno.EACCES, errno.EPERM, errno.EROFS, errno.EBUSY)


def allow_many_open_files() -> None:
    """Each phone holds several sockets, and macOS starts a program with a limit of 256."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        for wanted in (min(each, hard) if hard >= 0 else each for each in _OPEN_FILES):
            with suppress(ValueError, OSError):
                if 0 <= soft < wanted:  # Linux reports no limit as -1
                    resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
                return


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
    if not os.path.exists(path):
        _write_and_rename(path, data)
    elif stream := _standard_stream(path):
        with open(stream, "wb", closefd=False) as file:
            file.write(data)
    elif not os.path.isfile(path):  # a pipe or a device cannot be replaced
        Path(path).write_bytes(data)
    else:
        open(path, "ab").close()  # renaming would overwrite a read-only file
        try:
            _write_and_rename(path, data)
        except OSError as error:
            if error.errno not in _NOT_REPLACEABLE:
                raise
            _write_in_place(path, data)


def _standard_stream(path: str | Path) -> int | None:
    """/dev/stdout may lead to a file that the shell has opened, and that the rest of the output follows."""
    for descriptor in (1, 2):
        with suppress(OSError):  # it is closed
            if os.path.samestat(os.stat(path), os.fstat(descriptor)):
                return descriptor
    return None


def _write_and_rename(path: str | Path, data: bytes) -> None:
    target = Path(os.path.realpath(path))  # a symbolic link stays one
    draft = target.with_name(f".{secrets.token_hex(8)}.tmp")
    try:
        with draft.open("xb") as file:
            if target.exists():
                _copy_access(target, draft)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def _copy_access(source: Path, copy: Path) -> None:
    """As far as the user's rights and the file system allow."""
    with suppress(OSError):
        shutil.copymode(source, copy)
        if sys.platform != "win32":
            os.chown(copy, -1, source.stat().st_gid)
            os.chown(copy, source.stat().st_uid, -1)


def _write_in_place(path: str | Path, data: bytes) -> None:
    """The file grows first, so that a full disk shows before any old byte is overwritten."""
    old_size = os.path.getsize(path)
    try:
        with open(path, "ab") as file:
            file.write(memoryview(data)[old_size:])
    except OSError:
        os.truncate(path, old_size)
        raise
    with open(path, "r+b") as file:
        file.write(data)
        file.truncate()
