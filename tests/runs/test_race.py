from app.live.protocol.lineup import Lineup
from app.live.stages.comparison.matches import MATCHES
from solvers import solve
from solvers.clock import REST, STEP, WORK
from solvers.problems import presets
from solvers.problems.binary.queens import Queens
from solvers.runs.playhead import Playhead
from solvers.runs.race import Race, work_by
from tests.runs.test_timeline import go
from tests.states import fingerprint

RUNS = Lineup(problem=presets.uniform(9), contenders=MATCHES["families"].contenders, seed=3).runs()


def test_at_any_lap_each_lane_has_done_the_stated_work_however_it_got_there():
    race = Race(RUNS)
    for lap in (120, 300, 40, 0, 299, 301):
        go(race, STEP, lap)
        for lane, run in zip(race.lanes, RUNS, strict=True):
            alone = Playhead(run)
            alone.advance({WORK: work_by(lap), REST: 1})
            assert fingerprint(lane.playhead) == fingerprint(alone)


def test_a_finished_race_gives_each_solver_its_own_result():
    race = Race(RUNS)
    go(race, REST, 1)
    for index, run in enumerate(RUNS):
        alone = solve(run.problem, run.solver, seed=run.seed)
        assert race.lanes[index].playhead.best_length == alone.length
        assert abs(race.trace.curve(index)["value"][-1] - alone.length) < 1e-5


def test_every_ready_made_match_can_be_run():
    for match in MATCHES.values():
        race = Race(
            Lineup(
                problem=presets.classic() if match.for_tours else Queens(), contenders=match.contenders
            ).runs()
        )
        go(race, STEP, 50)
        assert race.lap == 50 or race.ended
