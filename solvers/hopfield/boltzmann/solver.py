"""The Boltzmann machine as a solver."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from solvers import vocabulary
from solvers.clock import MINIMUM
from solvers.hopfield.binary.solver import GridSolver, GridState
from solvers.hopfield.boltzmann import dynamics, narration, sampling
from solvers.hopfield.boltzmann.parameters import BoltzmannParameters
from solvers.hopfield.display import labels, picture
from solvers.hopfield.display.faults import Decoding
from solvers.hopfield.engines.binary.grid import random_network
from solvers.parameters import Settings
from solvers.problems.cities import Cities
from solvers.roles import Role
from solvers.solver import Unit
from solvers.text import Message, Text
from solvers.trace import Trace, record
from solvers.view import Focus, View


@dataclass(kw_only=True)
class BoltzmannState(GridState):
    cooling: dynamics.Cooling


class Boltzmann(GridSolver[BoltzmannParameters, BoltzmannState]):
    title = Text("Boltzmann machine", "Boltzmann 机")
    parameters_model = BoltzmannParameters
    units = (
        replace(picture.UNITS[0], pace=60),
        picture.UNITS[1],
        Unit(MINIMUM, labels.ONE_COOLING, pace=1),
    )
    phases, series, charts = narration.PHASES, sampling.SERIES, narration.CHARTS

    @classmethod
    def defaults(cls, problem: Cities) -> Settings:
        """Fewer sweeps on a large grid, so that one cooling stays within about 20 million updates."""
        return {"sweeps": min(1000, 20_000_000 // len(problem) ** 2)}

    @property
    def schedule(self) -> dynamics.CoolingSchedule:
        p = self.parameters
        return dynamics.CoolingSchedule(p.temperature, p.temperature * p.final_share, p.sweeps)

    def start(self, rng: np.random.Generator, trace: Trace) -> BoltzmannState:
        network, cooling = random_network(self.grid, rng), dynamics.Cooling(temperature=self.schedule.hottest)
        state = BoltzmannState(rng=rng, best=np.arange(len(self.problem)), network=network, cooling=cooling)
        self.record(state, trace, Role.STATE)
        return state

    def advance(self, state: BoltzmannState, trace: Trace) -> None:
        network, cooling, rng, clock = state.network, state.cooling, state.rng, state.clock
        sampling.anneal(network, cooling, self.grid, self.schedule, state.best, rng, clock, trace)

    def adapt(self, state: BoltzmannState, previous: Self, trace: Trace) -> None:
        """The cooling stays as far along as it was, on the new schedule."""
        sweeps = int(state.cooling.sweeps) * self.parameters.sweeps // previous.parameters.sweeps
        dynamics.cool(state.cooling, self.schedule, sweeps)
        super().adapt(state, previous, trace)

    def disturb(self, state: BoltzmannState, trace: Trace) -> None:
        """An edited machine that had frozen settles again at T = 0 before it is heated."""
        state.cooling.frozen = False
        super().disturb(state, trace)

    def record(self, state: BoltzmannState, trace: Trace, role: Role) -> None:
        super().record(state, trace, role)
        record(trace, state.clock, sampling.TEMPERATURE, state.cooling.temperature, Role.HEAT.value)

    def narrate(self, state: BoltzmannState, decoded: Decoding) -> tuple[Message, int]:
        return narration.situation(state.network, state.cooling, decoded, state.clock)

    def explain(self, state: BoltzmannState, z: float) -> Message:
        return narration.chance_in_numbers(z, state.cooling.temperature)

    def observe(self, state: BoltzmannState, focus: Focus | None) -> View:
        view, temperature = super().observe(state, focus), float(state.cooling.temperature)
        facts = ((vocabulary.TEMPERATURE, temperature), (narration.UPHILL_FLIPS, str(state.cooling.uphill)))
        return replace(view, facts=facts, levels={**view.levels, sampling.TEMPERATURE: temperature})
