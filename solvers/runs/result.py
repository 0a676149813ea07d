"""What a run came to."""

from functools import cached_property
from pathlib import Path
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any, Literal, Self

from pydantic import Field, SerializerFunctionWrapHandler, model_serializer, model_validator

from solvers.figures import notebook
from solvers.problems.binary.base import Formulated
from solvers.problems.cities import Cities
from solvers.problems.city_checks import checked_tour
from solvers.problems.editing import with_city_moved
from solvers.runs.curves import Curves
from solvers.runs.drawing import Drawing
from solvers.runs.ending import Ending, ending_of
from solvers.runs.revisions import rule_change
from solvers.runs.run import Edit, Run, Step, is_trivial
from solvers.runtime.files import write_file
from solvers.runtime.garbage import uncollected
from solvers.solver import Neurons
from solvers.text import InputError, Language, Text
from solvers.validation import Model

if TYPE_CHECKING:
    from matplotlib.figure import Figure

Outcome = Literal["finished", "invalid", "diverged", "cycling", "time-limit", "step-limit"]

# The views belong to the layer above, which is loaded by name, and only when a replay is asked for.
_REPLAY_WRITER = "app.replay.document:of_result"
REPLAY_ENDINGS = (".html", ".htm")

NOT_CITIES = Text("This problem is not a tour, and has no cities.", "这个问题不是回路问题，没有城市。")
ONLY_TOURS = Text(
    'plot draws tours, and this problem has no cities. For its picture, call save("run.html").',
    'plot 用于绘制回路，而这个问题没有城市。要得到它的图，请调用 save("run.html")。',
)
WRONG_NEURONS = Text(
    "This problem has {count} neurons, each 0 or 1.", "这个问题有 {count} 个神经元，每个取 0 或 1。"
)
NOT_REPEATABLE = Text(
    "A result's curves and neurons come from running it again, and this one does not repeat here. "
    "Use replay(result) for a new result that has them.",
    "结果的曲线和神经元要通过重新运行得到，而这次运行在这里无法重现。"
    "请用 replay(result) 得到一个带有它们的新结果。",
)
TOO_LONG_TO_SHOW = Text(
    'Recording so long a run takes a while. For its player, call save("run.html") on the result.',
    '录制这么长的运行需要一些时间。要得到它的播放器，请对结果调用 save("run.html")。',
)

_LISTED_RULES = 1000
_PLAYER_SECONDS = 3  # recording takes several times as long as solving, and a cell should not hang unasked


class Result(Model):
    run: Run
    status: Outcome
    tour: list[int] | None  # the best valid tour, as 0-based positions in the input
    length: float | None
    final_state: list[int] | None = Field(default=None, alias="neurons")  # where the problem is not a tour
    steps: Step  # solving the same run for this many steps repeats the result
    seconds: float = 0.0
    drawing: Drawing | None = None
    fault: str | None = None  # why a user's algorithm has no tour

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.tour is not None:
            checked_tour(self.tour, len(self.run.problem))
        if self._binary and (
            len(self._binary[1]) != len(self._binary[0].formulation) or {*self._binary[1]} - {0, 1}
        ):
            raise InputError(WRONG_NEURONS(count=len(self._binary[0].formulation)))
        if self.drawing:
            self.drawing.check(len(self.run.problem))
        return self

    @model_serializer(mode="wrap")
    def _as_stored(self, serialise: SerializerFunctionWrapHandler) -> dict[str, Any]:
        """Only a run shared from the page can have a drawing, so other files and summaries name none."""
        fields = {
            name: value
            for name, value in serialise(self).items()
            if name not in ("drawing", "fault") or value
        }
        return {"neurons" if name == "final_state" else name: value for name, value in fields.items()}

    @property
    def edits(self) -> list[Edit]:
        """Those of the run's edits that had been applied by this step."""
        due = [edit for edit in self.run.edits if edit.step <= self.steps]
        return [] if is_trivial(self.run.problem) else due

    @property
    def cities(self) -> Cities:
        """Where they stand at this step: some may have been dragged on the way."""
        cities = self.run.problem
        if not isinstance(cities, Cities):
            raise InputError(NOT_CITIES())
        for edit in self.edits:
            if edit.move:
                cities = with_city_moved(cities, edit.move.city, edit.move.place)
        return cities

    @property
    def solution(self) -> object:
        """A binary problem's answer in its own terms, or None if a rule is broken. For cities, the tour."""
        return self._binary[0].solution(self._binary[1]) if self._binary else self.tour

    @property
    def value(self) -> float | None:
        """The weight cut, or the cost, of a binary problem's best state. For cities, the length."""
        return self._binary[0].value(self._binary[1]) if self._binary else self.length

    @property
    def broken(self) -> list[str]:
        """The names of the rules that a binary problem's best state still breaks."""
        if not self._binary:
            return []
        problem, neurons = self._binary
        return [str(problem.rule_name(rule)) for rule in problem.broken(neurons)]

    @property
    def _binary(self) -> tuple[Formulated, list[int]] | None:
        problem, neurons = self.run.problem, self.final_state
        return (problem, neurons) if isinstance(problem, Formulated) and neurons is not None else None

    @property
    def curves(self) -> Curves:
        """The steps and values of each curve, by key: `steps, values = result.curves["energy"]`."""
        return self._ending.curves

    @property
    def neurons(self) -> "Neurons | list[int] | None":
        """As they stood at the last step, or None if the solver has none."""
        neurons = self._ending.neurons if self.final_state is None else self.final_state
        return None if neurons is None else neurons.copy()

    @cached_property
    def _ending(self) -> Ending:
        if change := rule_change(self.run):
            raise InputError(change)
        ending = ending_of(self.run, self.steps)
        found = self.tour if self.final_state is None else self.final_state
        if (ending.step, ending.best) != (self.steps, found):
            raise InputError(NOT_REPEATABLE())
        return ending

    def summary(self) -> dict[str, Any]:
        """The object that `tourscape solve --json` prints."""
        return {
            "cities": len(self.run.problem),
            "solver": self.run.solver,
            "parameters": self.run.parameters,
            "seed": self.run.seed,
            **self.model_dump(exclude={"run", "final_state"} if self.final_state is None else {"run"}),
            **(self._binary_summary(*self._binary) if self._binary else {}),
        }

    def _binary_summary(self, problem: Formulated, neurons: list[int]) -> dict[str, Any]:
        broken, names = problem.broken(neurons), getattr(problem, "names", ())
        return {
            "solution": self.solution,
            "value": self.value,
            "broken": [str(problem.rule_name(rule)) for rule in broken[:_LISTED_RULES]],
            "broken_count": len(broken),
            **({"names": list(names)} if names else {}),
        }

    def save(self, path: str | Path) -> None:
        """Write the run and this result for `open_run`, `tourscape solve` or the page; or an .html replay."""
        is_replay = Path(path).suffix.lower() in REPLAY_ENDINGS
        write_file(path, (self.html() if is_replay else self.as_json()).encode())

    @uncollected()
    def as_json(self) -> str:
        return self.model_dump_json()

    def html(self, brief: bool = False) -> str:
        """A replay as one HTML document, which needs no server. `brief`: fewer frames, no landscapes."""
        document: str = resolve_name(_REPLAY_WRITER)(self, brief)
        return document

    def plot(self, path: str | Path, language: Language = "en") -> None:
        """Draw the tour as PNG, SVG or PDF, as the extension says."""
        from solvers.figures.rendering import write_figure

        if not isinstance(self.run.problem, Cities):
            raise InputError(ONLY_TOURS())
        write_figure(lambda: self._figure(language), Path(path))

    def _repr_html_(self) -> str:
        """What a notebook shows: the player, or where that cannot run, the still map."""
        svg, facts = self._repr_svg_(), repr(self)
        still = notebook.picture(svg.encode(), facts) if svg else notebook.paragraph(facts)
        still += notebook.paragraph(self.fault) if self.fault else ""
        if change := rule_change(self.run):
            return still + notebook.paragraph(str(change))
        if self.seconds > _PLAYER_SECONDS:
            return still + notebook.paragraph(str(TOO_LONG_TO_SHOW()))
        return notebook.player(self.html(brief=True), facts, still)

    def _repr_svg_(self) -> str | None:
        from solvers.figures.rendering import rendered

        return rendered(self._figure, "svg").decode() if isinstance(self.run.problem, Cities) else None

    def _figure(self, language: Language = "en") -> "Figure":
        from solvers.figures.tour import Solution, tour_figure

        solution = Solution(self.cities, self.tour, self.length, self.run.solver, self.run.seed, self.steps)
        return tour_figure(solution, language)

    def __repr_args__(self) -> list[tuple[str, object]]:
        """Without the cities and the tour, which may fill many screens."""
        facts = {"solver": self.run.solver, "size": len(self.run.problem), "status": self.status}
        outcome = ("value", self.value) if self._binary else ("length", self.length)
        return [*facts.items(), outcome, ("steps", self.steps)]
