"""Two to four runs side by side, under one set of controls."""

from app.live.protocol.commands import Command
from app.live.protocol.commands.comparison import TakeResults
from app.live.protocol.lineup import LETTERS, Lineup
from app.live.protocol.replies import Reply
from app.live.protocol.topics import Topics
from app.live.stages import describe, tours
from app.live.stages.comparison.stage import ComparisonStage
from app.live.stages.curves import CurveFeed
from app.live.stages.memory import timeline_bytes
from app.live.stages.player import Player
from app.live.stages.stage import Services
from solvers.clock import ROUND, WORK
from solvers.roles import Role
from solvers.runs.race import Race, lap_of, work_by
from solvers.runs.scoring import Measure, Score
from solvers.runs.solving import result_of
from solvers.runs.timeline import Timeline
from solvers.solver import Chart, Series, Unit
from solvers.stored import to_file
from solvers.text import InputError, Message, Text

LAP = Unit(ROUND, Text("lap", "回合"), pace=14)
LANES = [Text(letter, letter) for letter in LETTERS]
LANE_COLOURS = (Role.ROW, Role.DISTANCE, Role.COLUMN, Role.PULL)  # the terms are not drawn on this page
NO_SUCH_LANE = Text("There is no lane {index}.", "没有第 {index} 条赛道。")
_POWERS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


class RaceStage(ComparisonStage):
    player: Player

    def __init__(self, lineup: Lineup, services: Services) -> None:
        self._curves = CurveFeed("curves")
        super().__init__(lineup, services)

    @property
    def units(self) -> tuple[Unit]:
        return (LAP,)

    def begin(self, lineup: Lineup) -> None:
        for contender in lineup.contenders:
            self.services.prepare(contender.solver)
        speed = self.player.speed if self.player else 0.0
        self.race = Race(lineup.runs())
        self.player = Player(self.race, LAP)
        self.player.set_pace(LAP, speed)

    def fit_memory(self, checkpoint_bytes: int) -> int:
        for lane in self.race.lanes:
            lane.fit(checkpoint_bytes // len(self.race.lanes))
        return sum(map(timeline_bytes, self.race.lanes))

    def reset(self) -> None:
        self.begin(self.lineup)

    def handle(self, command: Command) -> Message | Reply | None:
        match command:
            case TakeResults(what="lane", contender=index):
                if index >= len(self.race.lanes):
                    raise InputError(NO_SUCH_LANE(index=index))
                return Reply("handover", to_file(result_of(self.race.lanes[index].playhead)))
            case _:
                return super().handle(command)

    def publish(self, topics: Topics) -> None:
        super().publish(topics)
        race, controls = self.race, self.player.controls
        topics.publish_if_new("controls", controls, lambda: controls)
        topics.publish_if_new(
            "setup", (len(race.lanes), race.measure), lambda: _setup(len(race.lanes), race.measure)
        )
        self._curves.publish(topics, race.trace, self.player.moving)
        lanes = [
            _lane(lane, score, race.measure) for lane, score in zip(race.lanes, race.scores, strict=True)
        ]
        position = {"step": race.lap, "count": race.lap, "frontier": race.frontier, "work": work_by(race.lap)}
        levels = {index: lane["score"] for index, lane in enumerate(lanes) if lane["score"] is not None}
        topics.publish("frame", {**position, "lanes": lanes, "levels": levels})


def _lane(lane: Timeline, score: Score, measure: Measure) -> dict[str, object]:
    frame = describe.frame(lane, LAP, None)
    standing = {"score": measure.of(score), "broken": score.broken, "work": lane.count(WORK)}
    return {**frame, **tours.best(lane.playhead), **standing, "detail": (), "levels": {}}


def _setup(lanes: int, measure: Measure) -> dict[str, object]:
    """As a solver describes its chart, so that the same view draws this one."""
    return {
        "units": [LAP],
        "measure": {"key": measure.key, "title": measure.title, "sign": measure.sign},
        "series": [Series(LANES[lane], LANE_COLOURS[lane], "stairs") for lane in range(lanes)],
        "charts": [Chart(measure.title, measure.question, list(range(lanes)))],
        "ticks": [(lap_of(10**power), "10" + str(power).translate(_POWERS)) for power in range(2, 14)],
    }
