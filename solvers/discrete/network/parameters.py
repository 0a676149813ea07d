"""The small network's parameters."""

from solvers.hopfield.binary.parameters import TIES, UPDATE, Ties, Update
from solvers.parameters import Parameters, parameter


class DiscreteParameters(Parameters):
    update: Update = parameter("in-turn", UPDATE)
    ties: Ties = parameter("off", TIES)
