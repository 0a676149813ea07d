"""A saved run's own tour belongs to that run, through Undo and Redo."""

from app.live.protocol.commands.run import Open
from app.live.stages.opening import open_stage
from solvers import stored
from tests.live.stages.driver import SERVICES, posted, say
from tests.stored.fixtures import link


def test_undo_and_redo_bring_back_each_saved_runs_own_tour():
    links = [link("hopfield-learning-2"), link("hopfield-learning-2-edited")]
    stage = None
    for each in links:
        stage = open_stage(stage, Open(type="open", stored=each), SERVICES)
        posted(stage)
    first, second = map(stored.from_link, links)
    assert first != second
    for command, result in (("undo", first), ("redo", second)):
        say(stage, command)
        page = posted(stage)
        assert page["recorded"]["tour"] == result.tour
        assert stored.from_file(page["stored"].encode()) == result
