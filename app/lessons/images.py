"""The images that a lesson may show: files in its own folder, and nothing else."""

import os
from pathlib import Path

from solvers import limits
from solvers.text import InputError, Text

OUTSIDE = Text(
    "The image “{name}” is not in the lesson's folder. Copy it there.",
    "图片“{name}”不在课程的文件夹中。请把它复制进去。",
)
MISSING = Text("The image “{name}” is missing.", "找不到图片“{name}”。")
NOT_AN_IMAGE = Text(
    "An image's name must end in one of {names}: “{name}”.", "图片名必须以 {names} 之一结尾：“{name}”。"
)
TOO_LARGE = Text("The image “{name}” is larger than {limit} MB.", "图片“{name}”超过了 {limit} MB。")

MEDIA_TYPES = {
    ".png": "image/png",
    ".jpg": "image/jpeg",
    ".jpeg": "image/jpeg",
    ".gif": "image/gif",
    ".webp": "image/webp",
    ".svg": "image/svg+xml",
}


def image_file(folder: Path, name: str) -> Path:
    if ":" in name or "\0" in name or ".." in Path(name).parts or Path(name).anchor:
        raise InputError(OUTSIDE(name=name))
    file = Path(os.path.realpath(folder / name))
    if not file.is_relative_to(os.path.realpath(folder)):
        raise InputError(OUTSIDE(name=name))
    if file.suffix.lower() not in MEDIA_TYPES:
        raise InputError(NOT_AN_IMAGE(name=name, names=" ".join(MEDIA_TYPES)))
    if not os.path.isfile(file):
        raise InputError(MISSING(name=name))
    if file.stat().st_size > limits.LESSON_IMAGE_BYTES:
        raise InputError(TOO_LARGE(name=name, limit=limits.LESSON_IMAGE_BYTES // 2**20))
    return file
