"""Cities from a path or a link."""

from pathlib import Path

from solvers import stored
from solvers.formats.detection import read_cities
from solvers.formats.options import ReadOptions
from solvers.problems.cities import Cities
from solvers.runtime.files import read_file
from solvers.text import tidy


def load(source: str | Path, **options: object) -> Cities:
    """The cities in a file, a saved run or a link. The options are those of `ReadOptions`."""
    checked = ReadOptions.checked(options)
    if stored.is_link(source):
        return stored.from_link(str(source)).cities
    if stored.is_saved_run(data := read_file(source)):
        return stored.from_file(data).cities
    cities = read_cities(data, checked).cities
    return cities.model_copy(update={"title": cities.title or tidy(Path(source).stem)})
