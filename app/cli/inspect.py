"""`tourscape inspect`"""

from pathlib import Path
from typing import Annotated

from app.cli.cities_file import Source, reads_source
from app.cli.options import AsJson, option
from app.cli.terminal import show_json, show_table
from solvers import vocabulary
from solvers.text import Text

HELP = Text("Show how a file is read, and measure a tour.", "显示文件的读取结果，并测量一条回路。")
METRIC, NAMES = Text("Metric", "度量"), Text("Names", "名称")
IN_FILE_ORDER = Text("{length}, in the file's order", "{length}（按文件中的顺序）")
_MOST_LISTED = 20

TourFile = Annotated[
    Path | None,
    option(
        "--tour",
        "FILE",
        "Measure this tour instead of the file's order: TSPLIB, or a list of city numbers.",
        "测量这条回路，而不是文件中的顺序：TSPLIB 格式，或一列城市编号。",
    ),
]


@reads_source
def inspect(source: Source, tour_file: TourFile = None, as_json: AsJson = False) -> None:
    from app.cli.report import city_names, length_text
    from solvers.formats import read_tour
    from solvers.runtime.files import read_file

    cities = source.cities()
    tour = read_tour(read_file(tour_file), len(cities)) if tour_file else list(range(len(cities)))
    names, length = city_names(cities), cities.length(tour)
    if as_json:
        show_json({"cities": len(cities), "names": names, "metric": cities.metric, "length": length})
        return
    shown = length_text(cities, length)
    show_table(
        [
            (vocabulary.CITIES, f"{len(cities):,}"),
            (METRIC, cities.metric),
            (NAMES, ", ".join(names[:_MOST_LISTED] + ["…"] * (len(names) > _MOST_LISTED))),
            (vocabulary.LENGTH, shown if tour_file else IN_FILE_ORDER(length=shown)),
        ]
    )
