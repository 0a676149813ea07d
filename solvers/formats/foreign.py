"""Files that are not read, refused by what they are."""

import re
from collections.abc import Iterator
from typing import NoReturn

from solvers.formats.options import ReadOptions
from solvers.formats.source import Source
from solvers.text import InputError, Text

COPY_TABLE = Text(
    "This is {kind}. Copy its table of cities and paste that, or save the table as CSV.",
    "这是{kind}。请复制其中的城市表格再粘贴，或将表格另存为 CSV。",
)
UNPACK = Text(
    "This is {kind}. Unpack it, and open the file inside.", "这是{kind}。请先解压，再打开其中的文件。"
)
EXPORT = Text(
    "This is {kind}, which cannot be read. Give the cities as CSV.",
    "这是{kind}，无法读取。请以 CSV 格式提供城市。",
)

_ZIP = rb"PK\x03\x04"
_XML = rb"(?:\xef\xbb\xbf)?\s*+"
# How each kind starts. The first that fits names the file.
_KINDS = [
    (rb"%PDF-\d", COPY_TABLE, Text("a PDF", " PDF 文件")),
    (_ZIP + rb".*word/document\.xml|\{\\rtf", COPY_TABLE, Text("a Word document", " Word 文档")),
    (
        _ZIP + rb".*ppt/presentation\.xml",
        COPY_TABLE,
        Text("a PowerPoint presentation", " PowerPoint 演示文稿"),
    ),
    (_ZIP + rb".{26}mimetype", COPY_TABLE, Text("an OpenDocument file", " OpenDocument 文件")),
    (_ZIP + rb".{26}Index/", COPY_TABLE, Text("a Numbers or Pages document", " Numbers 或 Pages 文稿")),
    (_ZIP + rb".{26}doc\.kml", UNPACK, Text("a KMZ file, which is zipped KML", " KMZ 文件，即压缩的 KML")),
    (_ZIP + rb".{26}\w+\.npy", UNPACK, Text("a ZIP archive of NumPy arrays", " NumPy 数组的 ZIP 压缩包")),
    (_ZIP + rb"(?!.*(?:xl/|_rels/)).*PK\x05\x06", UNPACK, Text("a ZIP archive", " ZIP 压缩包")),
    (
        rb"\x1f\x8b|BZh\d1AY|\xfd7zXZ|7z\xbc\xaf|Rar!\x1a|.{257}ustar *\0",
        UNPACK,
        Text("an archive", "压缩包"),
    ),
    (
        rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*|BM.{4}\0{4}|RIFF.{4}WEBP|.{4}ftyp(?:hei|avi)",
        EXPORT,
        Text("a picture", "图片"),
    ),
    (rb"\x80[\x02-\x05].*\.\Z", EXPORT, Text("a Python pickle", " Python pickle 文件")),
    (rb"SQLite format 3", EXPORT, Text("an SQLite database", " SQLite 数据库")),
    (rb"PAR1.*PAR1\Z", EXPORT, Text("a Parquet file", " Parquet 文件")),
    (rb"\x89HDF", EXPORT, Text("an HDF5 file", " HDF5 文件")),
    (rb"\0\0\x27\x0a", EXPORT, Text("a shapefile", " Shapefile 文件")),
    (
        rb'\{\s*"cells": ?\[\s*\{[^\]]{0,200}"cell_type"',
        COPY_TABLE,
        Text("a Jupyter notebook", " Jupyter 笔记本"),
    ),
    (_XML + rb"<(?i:!doctype html|html|table)\b", COPY_TABLE, Text("a web page", "网页")),
    (
        _XML + rb"<(?!.{0,5000}?(?:kml|gpx)[\s>])(?:\?xml|svg)",
        EXPORT,
        Text("XML other than KML or GPX", " KML 和 GPX 以外的 XML"),
    ),
]


def recognises(source: Source) -> bool:
    return any(_fitting(source))


def read(source: Source, options: ReadOptions) -> NoReturn:
    advice, kind = next(_fitting(source))
    raise InputError(advice(kind=kind))


def kind_of(source: Source) -> Text | None:
    return next((kind for _, kind in _fitting(source)), None)


def _fitting(source: Source) -> Iterator[tuple[Text, Text]]:
    return ((advice, kind) for start, advice, kind in _KINDS if re.match(start, source.data, re.DOTALL))
