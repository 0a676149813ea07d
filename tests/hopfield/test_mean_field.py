import numpy as np
import pytest

from benchmarks.annealed_networks import SHAPES, shaped
from solvers import Cities, solve
from solvers.clock import MINIMUM, REST, ROUND, STEP
from solvers.hopfield.engines.potts import update_column
from solvers.hopfield.mean_field import sampling
from solvers.hopfield.readout import tour_of
from solvers.problems import presets
from solvers.roles import Role
from solvers.runs.playhead import Playhead
from solvers.runs.run import new_run
from solvers.solver import Action
from solvers.trace import NO_TRACE, new_trace


def started(cities, trace=NO_TRACE, **settings):
    playhead = Playhead(new_run(cities, "mean-field", settings), trace)
    return playhead, playhead.state.network.neurons


def update(playhead, stop):
    network = playhead.state.network
    molten = network.competitors._replace(cities=network.competitors.cities[: network.progress.molten])
    update_column(network.coefficients, network.neurons, molten, stop)


def view(playhead, focus=None):
    return playhead.solver.observe(playhead.state, focus)


@pytest.mark.parametrize("shape", SHAPES)
def test_a_column_stays_a_distribution_and_never_raises_the_free_energy(shape):
    playhead, neurons = started(shaped(shape, 14, 1))
    for sweep in range(1, 300, 7):
        playhead.advance({ROUND: sweep})
        network = playhead.state.network
        for stop in network.stops[: network.progress.molten]:
            before = view(playhead).levels[sampling.FREE_ENERGY]
            update(playhead, stop)
            assert (
                view(playhead).levels[sampling.FREE_ENERGY]
                <= before + 1e-4 * network.coefficients.temperature[0]
            )
        assert neurons.y.sum(axis=0) == pytest.approx(1)
        assert neurons.row_sums == pytest.approx(neurons.y.sum(axis=1), abs=1e-9)


@pytest.mark.parametrize("shape", SHAPES)
def test_it_rests_on_the_tour_that_its_neurons_spell(shape):
    for count in (5, 13, 40):
        playhead, neurons = started(shaped(shape, count, count))
        playhead.advance({REST: 1})
        assert playhead.status == "finished"
        assert tour_of(neurons.y).tolist() == playhead.best_tour.tolist()


def test_more_coolings_come_near_the_optimum():
    cities = presets.uniform(50, seed=7)
    playhead, _ = started(cities)
    playhead.advance({REST: 1})
    first = playhead.best_length
    playhead.advance({MINIMUM: 150})
    assert playhead.best_length < first
    assert playhead.best_length < 1.04 * solve(cities, "iterated").length


def test_the_scale_of_the_map_changes_nothing():
    points = presets.uniform(20, seed=2).points
    tours = [solve(Cities(points=points * 2.0**power), "mean-field").tour for power in (-40, 0, 40)]
    assert tours[0] == tours[1] == tours[2]


def test_stops_outside_a_melted_stretch_keep_their_cities():
    playhead, neurons = started(presets.uniform(40, seed=3))
    playhead.advance({MINIMUM: 6})
    tour = playhead.best_tour.copy()
    playhead.advance({ROUND: playhead.count(ROUND) + 5})
    held = playhead.state.network.stops[playhead.state.network.progress.molten :]
    assert len(held)
    assert (neurons.y[tour[held], held] == 1).all()
    assert "stays as it is" in str(view(playhead, (tour[held[0]], held[0])).detail[-1])


def test_the_numbers_shown_are_those_of_the_update():
    playhead, neurons = started(presets.classic())
    playhead.advance({ROUND: 60})
    city = neurons.y[:, 3].argmax()
    shown = str(view(playhead, (city, 3)).detail[-1])
    update(playhead, 3)
    assert shown.endswith(f"= {neurons.y[city, 3]:.2f}")


def test_breaking_a_tour_by_hand_shows_and_heals():
    playhead, neurons = started(presets.classic())
    playhead.advance({REST: 1})
    before = view(playhead).levels
    playhead.solver.act(
        playhead.state, Action(name="set-neuron", values=(playhead.best_tour[0], 5, 1)), NO_TRACE
    )
    after = view(playhead).levels
    assert before[sampling.ROW_ERROR] < 0.2 < 0.8 < after[sampling.ROW_ERROR]
    assert after[sampling.FREE_ENERGY] > before[sampling.FREE_ENERGY]
    playhead.advance({REST: 2})
    assert tour_of(neurons.y) is not None


def test_the_chart_tells_cooling_from_descent():
    trace = new_trace(7)
    playhead, _ = started(presets.classic(), trace)
    playhead.advance({STEP: 400}, trace)
    energy = trace.curve(sampling.FREE_ENERGY)
    changes, roles = np.diff(energy["value"]), energy["role"][1:]
    assert changes[roles == Role.STATE].max() < 1e-4
    assert changes[roles == Role.HEAT].min() > 0
