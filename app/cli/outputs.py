"""The files that a command writes: checked before solving, and written so that one failure costs no other."""

import os
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TypeVar

from app.cli.options import option
from app.cli.terminal import language, note
from solvers.text import InputError, Text

if TYPE_CHECKING:
    from solvers.experiments import Experiment
    from solvers.runs.result import Result

SAME_FILE = Text(
    "“{path}” is already the input or another output: choose another name.",
    "“{path}”已是输入文件或另一个输出文件：请换一个名称。",
)
NO_TOUR_TO_WRITE = Text("There is no tour, so “{path}” was not written.", "没有回路，因此没有写入“{path}”。")
NO_FONT = Text(
    "The installed fonts lack some characters in “{path}”. Install Noto Sans CJK, or plot to an .svg file.",
    "已安装的字体缺少“{path}”中的某些字符。请安装 Noto Sans CJK，或改为输出 .svg 文件。",
)

Save = Annotated[
    Path | None,
    option(
        "--save", "FILE", "Save the run, to open or solve it again.", "保存这次运行，以便再次打开或求解。"
    ),
]
Plot = Annotated[
    Path | None,
    option("--plot", "FILE", "Draw the result: .png, .svg or .pdf.", "绘制结果：.png、.svg 或 .pdf。"),
]
TourOut = Annotated[
    Path | None,
    option(
        "--tour-out",
        "FILE",
        "Write the tour: .csv, or TSPLIB's .tour.",
        "写出回路：.csv，或 TSPLIB 的 .tour。",
    ),
]
Html = Annotated[
    Path | None,
    option("--html", "FILE", "Write a replay that needs no server: .html.", "写出无需服务器的回放：.html。"),
]
Made = TypeVar("Made")


@dataclass(frozen=True)
class Outputs:
    save: Path | None
    tour: Path | None
    plot: Path | None
    html: Path | None

    def check(self, source: str) -> None:
        from solvers.figures import FIGURE_ENDINGS
        from solvers.runs.result import REPLAY_ENDINGS

        wanted = [(self.save, ()), (self.tour, (".csv", ".tour")), (self.plot, FIGURE_ENDINGS)]
        check_outputs(source, [*wanted, (self.html, REPLAY_ENDINGS)])

    def write(self, result: "Result") -> bool:
        """Whether all went well."""
        jobs = ((_save, self.save), (_write_tour, self.tour), (plot_to, self.plot), (_save, self.html))
        outcomes = [attempt(writer, result, path) for writer, path in jobs if path]
        return all(outcomes)


def check_outputs(source: str, wanted: list[tuple[Path | None, tuple[str, ...]]]) -> None:
    """Each output comes with the endings that it may have."""
    from solvers.runtime.files import check_destination

    taken = [Path(source)]
    for path, endings in wanted:
        if path:
            check_destination(path, endings)
            if any(_same_file(path, other) for other in taken):
                raise InputError(SAME_FILE(path=path))
            taken.append(path)


def _same_file(one: Path, other: Path) -> bool:
    if os.path.exists(one) and os.path.exists(other):
        return one.samefile(other)
    return os.path.realpath(one) == os.path.realpath(other)


def attempt(writer: Callable[[Made, Path], None], result: Made, path: Path) -> bool:
    try:
        writer(result, path)
    except InputError as error:
        note(error.message)
        return False
    return True


def _save(result: "Result", path: Path) -> None:
    result.save(path)


def _write_tour(result: "Result", path: Path) -> None:
    from solvers.exports import tour_csv, tour_tsplib
    from solvers.runtime.files import write_file

    if result.tour is None:
        note(NO_TOUR_TO_WRITE(path=path))
        return
    write_file(path, (tour_csv if path.suffix.lower() == ".csv" else tour_tsplib)(result).encode())


def plot_to(result: "Result | Experiment", path: Path) -> None:
    with warnings.catch_warnings(record=True) as raised:  # matplotlib warns once for each missing character
        result.plot(path, language())
    if any("Glyph" in str(warning.message) for warning in raised):
        note(NO_FONT(path=path))
