"""The yardstick: how long the optimal tour is. Runs are measured against it, and no solver may import it."""

from solvers.optimum.knowledge import Yardstick
from solvers.optimum.turns import optimum, yardsticks

__all__ = ["Yardstick", "optimum", "yardsticks"]
