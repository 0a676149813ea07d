"""The Boltzmann machine as a solver of binary problems."""

from dataclasses import dataclass, replace
from typing import Self

from solvers import vocabulary
from solvers.clock import MINIMUM, ROUND, STEP
from solvers.discrete.boltzmann import sampling
from solvers.discrete.rules import narration
from solvers.discrete.rules.sampling import FLIPPED, STAYED, STUCK
from solvers.discrete.rules.solver import RulesParameters, RulesSolver, RulesState
from solvers.hopfield.boltzmann.dynamics import Cooling, CoolingSchedule, cool
from solvers.hopfield.boltzmann.parameters import HOTTEST, LAST_SHARE, SWEEPS
from solvers.hopfield.display import labels
from solvers.parameters import Settings, parameter
from solvers.problems.binary.base import Formulated
from solvers.roles import Role
from solvers.solver import Chart, Unit
from solvers.text import Message, Text
from solvers.trace import Trace
from solvers.view import Focus, View

UPHILL = Text(
    "By [heat|chance], {neuron} flips and raises the [state|energy] by {rise}.",
    "由于[heat|偶然]，{neuron}翻转，[state|能量]上升 {rise}。",
)
STAYS = Text(
    "{neuron} fires with the chance σ(z / T), and stays as it is.",
    "{neuron}以 σ(z / T) 的概率激活，结果保持不变。",
)
COOL, STILL, SOLVED = range(3)


class BinaryBoltzmannParameters(RulesParameters):
    temperature: float = parameter(0.4, HOTTEST, (0.001, 10))
    sweeps: int = parameter(
        1000,
        replace(SWEEPS, help=Text("A slower cooling tends to end lower.", "降温越慢，最终的能量往往越低。")),
        (1, 1_000_000),
    )
    final_share: float = parameter(0.25, LAST_SHARE, (0.01, 1))


@dataclass(kw_only=True)
class BinaryBoltzmannState(RulesState):
    cooling: Cooling


class BinaryBoltzmann(RulesSolver[BinaryBoltzmannParameters, BinaryBoltzmannState]):
    title = Text("Boltzmann machine, for any problem", "Boltzmann 机（任意问题）")
    parameters_model = BinaryBoltzmannParameters
    units = (
        Unit(ROUND, labels.SWEEP, pace=60),
        Unit(STEP, labels.NEURON, pace=5),
        Unit(MINIMUM, labels.ONE_COOLING, pace=1),
    )
    phases = ((labels.COOL, Role.HEAT), labels.FROZEN, narration.SOLVED_PHASE)
    series = sampling.SERIES
    charts = (
        replace(
            narration.CHARTS[0],
            legend={Role.STATE: labels.DESCENT, Role.HEAT: Text("a flip uphill", "向上的翻转")},
        ),
        *narration.CHARTS[1:],
        Chart(vocabulary.TEMPERATURE, vocabulary.HOW_COLD_IS_IT, (sampling.TEMPERATURE,)),
    )

    @classmethod
    def defaults(cls, problem: Formulated) -> Settings:
        """With rules and a cost, it must start hot enough to pass between states that keep the rules."""
        chosen = super().defaults(problem)
        hot = {"temperature": min(10.0, 0.5 * float(chosen.get("penalty", 1))), "final_share": 0.05}
        sweeps = max(20, min(1000, 50_000_000 // max(len(problem.formulation), 1)))
        return {**chosen, **(hot if problem.has_cost else {}), "sweeps": sweeps}

    @property
    def schedule(self) -> CoolingSchedule:
        hottest = self.parameters.temperature * self.wiring.unit
        return CoolingSchedule(hottest, hottest * self.parameters.final_share, self.parameters.sweeps)

    def new_state(self, start: RulesState) -> BinaryBoltzmannState:
        return BinaryBoltzmannState(**vars(start), cooling=Cooling(temperature=self.schedule.hottest))

    def advance(self, state: BinaryBoltzmannState, trace: Trace) -> None:
        setup = self.wiring, self.problem.has_cost, self.schedule
        sampling.anneal(
            state.net, *setup, state.cooling, state.progress, state.best, state.rng, state.clock, trace
        )

    def adapt(self, state: BinaryBoltzmannState, previous: Self, trace: Trace) -> None:
        super().adapt(state, previous, trace)
        cool(
            state.cooling,
            self.schedule,
            int(state.cooling.sweeps) * self.parameters.sweeps // previous.parameters.sweeps,
        )

    def narrate(self, state: BinaryBoltzmannState) -> tuple[Message, int]:
        event, totals = int(state.progress.event), state.net.totals
        if event == STAYED or (event == FLIPPED and totals.change > 0):
            neuron = self.problem.neuron_name(int(self.wiring.places[totals.neuron]))
            return STAYS(neuron=neuron) if event == STAYED else UPHILL(
                neuron=neuron, rise=totals.change
            ), COOL
        phase = COOL if event != STUCK else STILL if totals.broken or self.problem.has_cost else SOLVED
        return narration.of_the_state(self.problem, state.net, self.wiring, event), phase

    def observe(self, state: BinaryBoltzmannState, focus: Focus | None) -> View:
        view, temperature = super().observe(state, focus), float(state.cooling.temperature)
        facts = [*view.facts[:-1], (vocabulary.TEMPERATURE, temperature)]
        return replace(view, facts=facts, levels={**view.levels, sampling.TEMPERATURE: temperature})
