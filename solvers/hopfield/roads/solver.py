"""The network on the roads as a solver."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from solvers import vocabulary
from solvers.arrays import Ints
from solvers.clock import MINIMUM, ROUND, STEP, WORK, running, tick
from solvers.hopfield.display import labels, learning_step
from solvers.hopfield.display.picture import neuron_setting
from solvers.hopfield.readout import FIRING
from solvers.hopfield.roads import cycle, narration, sampling, worked_step
from solvers.hopfield.roads.candidates import FirstRoads, Pricing, first_roads, rewired, untaught
from solvers.hopfield.roads.dynamics import Network, Rates, energy_terms
from solvers.hopfield.roads.network import firing_pairs, road_keys
from solvers.hopfield.roads.parameters import FADING, RoadsParameters, defaults_for
from solvers.hopfield.roads.picture import MOST_IN_FULL, Picture
from solvers.hopfield.roads.places import places_of
from solvers.hopfield.roads.walls import rebuilt
from solvers.parameters import Settings
from solvers.problems.cities import Cities
from solvers.roles import Role
from solvers.search.neighbours.nearest import precompile_searches
from solvers.search.stepwise import Resumable
from solvers.solver import Action, Neurons, State, TourSolver, Unit
from solvers.text import InputError, Text
from solvers.trace import Trace, record
from solvers.view import Focus, View

NO_SUCH_ROAD = Text("A road needs two different places.", "道路的两端必须是不同的地点。")
NOT_WIRED = Text("The roads are still being chosen.", "道路还在挑选之中。")

_REWIRING_WORK, _REWIRING_WORK_A_CITY = 30_000, 400
_BETWEEN_PRICINGS = 2  # times the work of one
_THINNING = 0.15  # or this share of the run so far, if that is more


@dataclass(kw_only=True)
class RoadsState(State):
    net: Network | None  # None until the first roads have been chosen
    progress: cycle.Progress
    tour: Ints  # the latest that the neurons spelt
    pricing: Pricing | None = None


class HopfieldRoads(TourSolver[RoadsParameters, RoadsState]):
    title = Text("Hopfield network on the roads", "道路上的 Hopfield 网络")
    question = Text("Which roads are on?", "哪些道路被激活？")
    parameters_model = RoadsParameters
    units = (
        Unit(ROUND, Text("round", "一轮"), pace=8),
        Unit(STEP, labels.UPDATE, pace=4),
        Unit(MINIMUM, vocabulary.MINIMUM, pace=3),
    )
    phases, series, charts = narration.PHASES, sampling.SERIES, narration.CHARTS
    max_cities = 20_000

    @classmethod
    def defaults(cls, problem: Cities) -> Settings:
        return defaults_for(len(problem))

    def __init__(self, problem: Cities, parameters: RoadsParameters) -> None:
        super().__init__(problem, parameters)
        self.places, self.distinct = places_of(problem)
        self.wiring: Resumable[FirstRoads] = Resumable(first_roads(self.distinct))

    @cached_property
    def rule(self) -> cycle.Rule:
        p = self.parameters
        rates = Rates(p.penalty_rate, p.threshold_rate, p.moat_rate, 1.0)
        fading, patience = list(FADING.choices).index(p.fading), p.patience * len(self.distinct)
        return cycle.Rule(rates, fading, patience, self.distinct.space, self.places)

    @cached_property
    def picture(self) -> Picture:
        return Picture(self.problem, self.places, self.wiring.product.roads)

    def start(self, rng: np.random.Generator, trace: Trace) -> RoadsState:
        count = len(self.problem)
        state = RoadsState(
            rng=rng, best=np.arange(count), net=None, progress=cycle.Progress(), tour=np.arange(count)
        )
        if self.wiring.step(0)[1]:
            self._take(state, untaught(self.wiring.product, self.parameters.penalty), cycle.BEGAN, trace)
        return state

    def advance(self, state: RoadsState, trace: Trace) -> None:
        progress, clock = state.progress, state.clock
        while running(clock):
            if (net := state.net) is None:
                work, last = self.wiring.step(int(clock.counts[STEP]) + 1)
                tick(clock, work)
                if last:
                    self._take(
                        state, untaught(self.wiring.product, self.parameters.penalty), cycle.BEGAN, trace
                    )
            elif state.pricing:
                self._price(state, net, state.pricing, trace)
            else:
                sampling.run(net, self.rule, progress, state.tour, state.best, state.rng, clock, trace)
                if running(clock) and progress.event >= cycle.STUCK:
                    state.pricing = Pricing.of(net, self.parameters.roads)
                elif running(clock):
                    state.net = net._replace(walls=rebuilt(net.walls, net.roads, net.neurons))

    def _price(self, state: RoadsState, net: Network, pricing: Pricing, trace: Trace) -> None:
        progress, work = state.progress, pricing.go_on(self.distinct.space)
        if (chosen := pricing.chosen) is None:
            tick(state.clock, work)
            progress.event, progress.change = cycle.PRICING, 0.0
            return
        rewiring = _REWIRING_WORK + _REWIRING_WORK_A_CITY * len(self.distinct)
        tick(state.clock, work + rewiring)
        pairs = np.vstack([self.wiring.product.roads.ends, chosen])
        net = rewired(net, self.distinct.space, pairs, firing_pairs(net.roads, net.neurons))
        self._take(state, net, cycle.REWIRED, trace)
        done = int(state.clock.counts[WORK])
        progress.price_at = done + max(_BETWEEN_PRICINGS * (pricing.work + rewiring), int(_THINNING * done))
        progress.priced = True

    def _take(self, state: RoadsState, net: Network, event: int, trace: Trace) -> None:
        progress, state.net, state.pricing = state.progress, net, None
        progress.event, progress.energy, progress.change, progress.priced = (
            event,
            sum(energy_terms(net)),
            0.0,
            False,
        )
        progress.road = min(progress.road, len(net.neurons.on) - 1)
        role = Role.FOCUS if event == cycle.EDITED else Role.STATE
        record(trace, state.clock, sampling.ENERGY, float(progress.energy), role.value)

    def adapt(self, state: RoadsState, previous: Self, trace: Trace) -> None:
        self.wiring = previous.wiring
        if state.net:
            self._take(state, state.net, cycle.EDITED, trace)

    def act(self, state: RoadsState, action: Action, trace: Trace) -> None:
        *cities, value = neuron_setting(action, len(self.problem))
        road, count = self.places.of_cities[None, cities], len(self.distinct)
        if not (net := state.net) or road[0, 0] == road[0, 1]:
            raise InputError(NO_SUCH_ROAD() if net else NOT_WIRED())
        firing = firing_pairs(net.roads, net.neurons)
        firing = firing[road_keys(firing, count) != road_keys(road, count)]
        firing = np.vstack([firing, road]) if value >= FIRING else firing
        state.progress.length = np.inf
        net = rewired(net, self.distinct.space, np.vstack([net.roads.ends, road]), firing)
        self._take(state, net, cycle.EDITED, trace)

    def precompile(self) -> None:
        precompile_searches(self.problem)
        net = untaught(self.wiring.product, 0.0)
        Pricing.of(net, self.parameters.roads).go_on(self.distinct.space)
        rebuilt(net.walls, net.roads, net.neurons)

    def read_neurons(self, state: RoadsState) -> Neurons:
        """City by city, and sparse: a large map has no room for the whole matrix."""
        from scipy.sparse import csr_array

        firing = firing_pairs(state.net.roads, state.net.neurons) if state.net else np.empty((0, 2), np.int64)
        a, b = self.places.leaders[np.vstack([firing, firing[:, ::-1]])].T
        return csr_array((np.ones(len(a)), (a, b)), shape=(len(self.problem),) * 2)

    def observe(self, state: RoadsState, focus: Focus | None) -> View:
        if not (net := state.net):
            return View([], narration.WIRING(), narration.DESCEND)
        progress, picture = state.progress, self.picture
        road, rates = picture.road_at(focus), cycle.present_rates(self.rule, progress)
        lessons = worked_step.lessons(net, rates, picture.names) if progress.event == cycle.LEARNED else []
        tables = [learning_step.table(lessons)] if len(self.problem) <= MOST_IN_FULL else []
        faults = int(np.count_nonzero(net.neurons.degrees != 2))
        return View(
            [*picture.layers(net, progress, state.tour, road), *tables],
            *narration.situation(net, self.rule, progress, state.clock, picture.names),
            detail=worked_step.detail(net, self.rule, progress, lessons, road, picture.names),
            facts=[(narration.TOURS_SEEN, int(progress.tours)), (vocabulary.NEURONS, len(net.neurons.on))],
            levels={
                sampling.ENERGY: float(progress.energy),
                sampling.FAULTY_CITIES: faults,
                sampling.FAULTY_WALLS: len(picture.faulty_walls(net)),
                **({sampling.BEST_LENGTH: float(state.clock.best_length)} if progress.tours else {}),
            },
        )
