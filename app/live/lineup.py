"""Who takes part in a race or an experiment, and on which cities."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Self

from pydantic import Field

from solvers.experiments import Contender
from solvers.hopfield.abd.parameters import PAPER_20
from solvers.problems.cities import Cities
from solvers.problems.presets import classic
from solvers.registry import DEFAULT_SOLVER
from solvers.runs.revisions import acting
from solvers.runs.run import Run, Seed, fits, new_run
from solvers.text import Text
from solvers.validation import Model

LETTERS = "ABCD"
MOST_CONTENDERS = len(LETTERS)
Contenders = Annotated[tuple[Contender, ...], Field(min_length=1, max_length=MOST_CONTENDERS)]


class Lineup(Model):
    problem: Cities = Field(default_factory=classic)
    contenders: Contenders
    seed: Seed = 0

    def runs(self) -> list[Run]:
        return [new_run(self.problem, each.solver, each.settings, self.seed) for each in self.contenders]

    def changed(self, **fields: object) -> Self:
        return self.checked({**dict(self), **fields})

    def renewed(self) -> Self:
        """Without the settings that have been retired since a tab stored it."""
        entries = [_entry(each.solver, acting(each.solver, each.settings)) for each in self.contenders]
        return self.changed(contenders=entries)

    def fitted(self) -> Self:
        """With the default solver in place of any that cannot take these cities."""
        able = [
            each if fits(self.problem, each.solver) else _entry(DEFAULT_SOLVER) for each in self.contenders
        ]
        return self.changed(contenders=able)


def _entry(solver: str, settings: Mapping[str, object] = {}) -> Contender:
    return Contender.checked({"solver": solver, "settings": settings})


@dataclass(frozen=True)
class Match:
    title: Text
    contenders: tuple[Contender, ...]


MATCHES = {
    "learning": Match(
        Text("Learning: off, as published, per term", "学习：不学习、论文方法、逐项学习"),
        (_entry("hopfield"), _entry("hopfield-abd"), _entry("hopfield-learning")),
    ),
    "paper-20": Match(
        Text("The paper's settings for 20 cities, and per term", "论文的 20 城市设置对逐项学习"),
        (_entry("hopfield-abd", PAPER_20), _entry("hopfield-learning")),
    ),
    "moves": Match(
        Text("Swap against 2-opt", "交换对 2-opt"),
        (_entry("local-search", {"moves": "swap"}), _entry("local-search", {"moves": "2-opt"})),
    ),
    "updating": Match(
        Text("Synchronous against asynchronous", "同步对异步"),
        (
            _entry("hopfield-binary", {"update": "synchronous"}),
            _entry("hopfield-binary", {"update": "random"}),
        ),
    ),
    "families": Match(
        Text("Ring, network and search", "弹性环、网络与搜索"),
        (_entry("elastic"), _entry("hopfield-learning"), _entry("local-search")),
    ),
    "escapes": Match(
        Text("Noise, chaos and annealing", "噪声、混沌与退火"),
        (_entry("boltzmann"), _entry("chaotic"), _entry("mean-field"), _entry("annealing")),
    ),
}
