"""Many runs of many solvers, on any executor, measured against the optimum."""

from solvers.experiments.execution.executors import engine
from solvers.experiments.experiment import Experiment
from solvers.experiments.learning_curves import PAPER_CLAIM
from solvers.experiments.plan import Axis, Contender, Plan
from solvers.experiments.route_table import learning_table, table_csv

__all__ = ["PAPER_CLAIM", "Axis", "Contender", "Experiment", "Plan", "engine", "learning_table", "table_csv"]
