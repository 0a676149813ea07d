"""Bounds on the optimal tour's length. Runs are measured against them, and no solver may import it."""

from solvers.bounds.best_known import Yardstick
from solvers.bounds.methods import optimum, yardsticks

__all__ = ["Yardstick", "optimum", "yardsticks"]
