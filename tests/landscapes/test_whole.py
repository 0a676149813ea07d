from itertools import combinations, permutations

import numpy as np
import pytest

from solvers.clock import MINIMUM, ROUND
from solvers.landscapes.tours import all_tours, neighbours, tour_number
from solvers.landscapes.whole import PATH_ROUNDS, RecentPath, WholeLandscape
from solvers.problems import presets
from solvers.runs.playhead import Playhead
from solvers.runs.reading import present_tour
from solvers.runs.run import new_run
from solvers.runs.timeline import Timeline
from solvers.search.neighbourhoods import KINDS
from tests.runs.test_timeline import go

MAPS = {
    "four": presets.uniform(4, 1),
    "five, with ties": presets.five_cities(),
    "grid, with ties": presets.grid(6),
    **{f"seven {seed}": presets.uniform(7, seed) for seed in range(4)},
}


def edges(tour):
    return frozenset(map(frozenset, zip(tour, np.roll(tour, 1).tolist(), strict=True)))


def test_every_tour_has_one_number():
    tours = all_tours(6)
    assert len(tours) == 60
    assert all(
        edges(tours[tour_number(np.array(each))].tolist()) == edges(each) for each in permutations(range(6))
    )


@pytest.mark.parametrize(("moves", "differences"), [("2-opt", {2}), ("3-opt", {2, 3})])
def test_neighbours_differ_in_so_many_edges(moves, differences):
    tours = list(map(edges, all_tours(6).tolist()))
    for tour, near in zip(tours, neighbours(6, moves), strict=True):
        assert set(near) == {number for number, other in enumerate(tours) if len(tour - other) in differences}


def least_heights_from(start, lengths, near):
    """For each tour, the least height that a path from `start` must reach."""
    heights = np.where(np.arange(len(lengths)) == start, lengths, np.inf)
    while (heights > (relaxed := np.maximum(lengths, heights[near].min(axis=1)))).any():
        heights = np.minimum(heights, relaxed)
    return heights


@pytest.mark.parametrize("moves", KINDS)
@pytest.mark.parametrize("cities", MAPS.values(), ids=MAPS)
def test_valleys_and_passes_are_true(cities, moves):
    landscape, near = WholeLandscape(cities, moves), neighbours(len(cities), moves)
    lengths, minima = landscape.lengths, landscape.profile.minima
    assert lengths == pytest.approx([cities.length(tour) for tour in all_tours(len(cities))])
    assert set(landscape.profile.vertices) == set(range(len(lengths)))
    floors = set()
    for tour in np.flatnonzero(lengths <= lengths[near].min(axis=1)):
        reached = least_heights_from(tour, lengths, near) <= lengths[tour]
        if lengths[reached].min() == lengths[tour]:
            floors.add(reached.tobytes())
    assert len(minima) == len(floors)
    places, drawn = landscape.outline(40)
    slopes = np.sign(np.diff([np.inf, *drawn, np.inf]))
    assert (np.diff(slopes[slopes != 0]) > 0).sum() == len(floors)
    for one, other in combinations(minima, 2):
        left, right = sorted(landscape.places[[one, other]])
        highest = drawn[(left <= places) & (places <= right)].max()
        assert highest == least_heights_from(one, lengths, near)[other]


@pytest.mark.parametrize("moves", KINDS)
def test_local_search_only_descends_and_stops_at_the_bottom_of_a_valley(moves):
    cities = presets.uniform(8, 3)
    landscape = WholeLandscape(cities, moves)
    for seed in range(10):
        timeline = Timeline(new_run(cities, "local-search", {"moves": moves}, seed))
        go(timeline, MINIMUM, 1)
        path, present = RecentPath().at(timeline)
        assert present in landscape.profile.minima
        assert (np.diff(landscape.lengths[path]) < 0).all()


def test_the_path_is_the_last_rounds_however_they_were_reached():
    run = new_run(presets.uniform(8, 3), "annealing")
    playhead, held = Playhead(run), []
    for count in range(70):
        playhead.advance({ROUND: count})
        held.append(tour_number(present_tour(playhead)))
    timeline, recent = Timeline(run), RecentPath()
    for count in (0, 5, 6, 30, 69, 12):
        timeline.jump_before(ROUND, count)
        go(timeline, ROUND, count)
        last = np.array(held[max(0, count - PATH_ROUNDS) : count + 1])
        assert recent.at(timeline) == (last[np.diff(last, prepend=-1) != 0].tolist(), held[count])
