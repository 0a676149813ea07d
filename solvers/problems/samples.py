"""A problem of each kind: what a page opens on, and what kernels are precompiled with."""

from solvers.problems.kinds import Problem
from solvers.problems.networks import Network, Patterns, Queens
from solvers.problems.presets import uniform

THREE_NEURONS = Network(weights=((0, 1, 2), (1, 0, 3), (2, 3, 0)), thresholds=(3, 3, 3), start=(1, 0, 1))

_DRAWINGS = """
    ##########  ##......##  ....######
    ##########  ###....###  ....######
    ....##....  .###..###.  ....##..##
    ....##....  ..######..  ....##..##
    ....##....  ...####...  ....##....
    ....##....  ...####...  ....##....
    ....##....  ..######..  .#####....
    ....##....  .###..###.  ######....
    ....##....  ###....###  ######....
    ....##....  ##......##  .####.....
"""
_ROWS = _DRAWINGS.translate(str.maketrans("#.", "10")).split()
_PICTURES = tuple("".join(_ROWS[first::3]) for first in range(3))
THREE_PICTURES = Patterns(side=10, stored=_PICTURES, cue=_PICTURES[1])


def sample(kind: str) -> Problem:
    others: dict[str, Problem] = {
        "network": THREE_NEURONS,
        "patterns": THREE_PICTURES,
        "queens": Queens(),
    }
    return uniform(12) if kind == "cities" else others[kind]
