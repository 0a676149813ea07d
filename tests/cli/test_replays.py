"""`solve --html` and `publish`."""

from app.replay import site
from tests.commands import printed_object
from tests.replay.reading import frames_of

LESSON = """```toml
format = 1
```
@en
# Mine
```toml
example = "three-neurons"
```
@en
## Look
![A dot](pictures/dot.svg)
"""


def test_the_replay_ends_at_the_printed_result(tourscape, cities, tmp_path):
    done = tourscape("solve", cities, "--solver", "local-search", "--json", "--html", tmp_path / "run.html")
    last = frames_of((tmp_path / "run.html").read_text("utf-8"))[-1]
    assert (last["step"], last["best"]["length"]) == tuple(map(printed_object(done).get, ("steps", "length")))


def test_a_replay_must_be_named_html(tourscape, cities, tmp_path):
    done = tourscape("solve", cities, "--html", tmp_path / "run.json")
    assert done.returncode == 2
    assert ".html" in done.stderr


def test_a_faulty_lesson_costs_the_site_no_other(tourscape, tmp_path, monkeypatch):
    own, out = tmp_path / "own", tmp_path / "deep/site"
    (own / "pictures").mkdir(parents=True)
    files = {"mine.md": LESSON, "broken.md": "nothing", "pictures/dot.svg": "<svg/>", "marks.csv": "private"}
    for name, text in files.items():
        (own / name).write_text(text)
    monkeypatch.setattr(site, "BUILT_IN", tmp_path / "none")
    done = tourscape("publish", out, "--lessons", own)
    assert done.returncode == 1
    assert "broken.md: Line 1" in done.stderr
    assert {file.relative_to(out).as_posix() for file in out.rglob("*.*")} == {
        ".nojekyll",
        "index.html",
        "lessons/mine.1.html",
        "lessons/images/pictures/dot.svg",
        "replays/mine.1.html",
    }
