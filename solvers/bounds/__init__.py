"""The yardstick: how long the optimal tour is. Runs are measured against it, and no solver may import it."""

from solvers.bounds.best_known import Yardstick
from solvers.bounds.methods import optimum, yardsticks

__all__ = ["Yardstick", "optimum", "yardsticks"]
