"""A folder of lessons. A file is read again when it changes, and a faulty one harms no other."""

import os
import re
import threading
from pathlib import Path
from typing import TypeAlias

from app.lessons.images import image_file
from app.lessons.lesson import Lesson
from app.lessons.parser import parse_lesson
from solvers import limits
from solvers.text import InputError, Message, Text

NO_FOLDER = Text("There is no folder “{name}”.", "没有文件夹“{name}”。")
CANNOT_READ = Text("Cannot read the file: {reason}.", "无法读取文件：{reason}。")
TOO_MANY = Text("Only the first {limit} lessons of a folder are read.", "每个文件夹只读取前 {limit} 节课。")

BUILT_IN = Path(__file__).with_name("texts")
Entry: TypeAlias = Lesson | Message  # or what is wrong with its file


def existing(path: Path) -> Path:
    if not os.path.isdir(path):
        raise InputError(NO_FOLDER(name=path))
    return path


class Folder:
    def __init__(self, path: Path) -> None:
        self._path, self._lock = path, threading.Lock()
        self._read: dict[str, tuple[bytes, Entry]] = {}

    def entries(self) -> dict[str, Entry]:
        """By the files' names, without “.md”."""
        files = self._files()
        entries = {name: self._entry(name, file) for name, file in list(files.items())[: limits.LESSON_FILES]}
        return entries | dict.fromkeys(
            list(files)[limits.LESSON_FILES :][:1], TOO_MANY(limit=limits.LESSON_FILES)
        )

    def entry(self, name: str) -> Entry | None:
        files = self._files()
        return self._entry(name, files[name]) if name in list(files)[: limits.LESSON_FILES] else None

    def image(self, name: str) -> Path | None:
        """Only one that a lesson shows: the folder's other files stay private."""
        lessons = (entry for entry in self.entries().values() if isinstance(entry, Lesson))
        if not any(name in prose.images for lesson in lessons for prose in lesson.passages):
            return None
        try:
            return image_file(self._path, name)
        except InputError:
            return None

    def _files(self) -> dict[str, Path]:
        found = (file for file in sorted(self._path.glob("[!.]*.md"), key=_by_number) if os.path.isfile(file))
        return {file.stem.encode(errors="replace").decode(): file for file in found}

    def _entry(self, name: str, file: Path) -> Entry:
        try:
            with file.open("rb") as opened:
                data = opened.read(limits.LESSON_FILE_BYTES + 1)
        except OSError as error:
            return CANNOT_READ(reason=error.strerror)
        with self._lock:
            if name not in self._read or self._read[name][0] != data:
                self._read[name] = data, _lesson_or_fault(data)
            return self._read[name][1]


def _by_number(file: Path) -> tuple[str, str]:
    """So that 10 follows 9."""
    return re.sub("[0-9]+", lambda digits: digits[0].zfill(12), file.name), file.name


def _lesson_or_fault(data: bytes) -> Entry:
    try:
        return parse_lesson(data)
    except InputError as error:
        return error.message
