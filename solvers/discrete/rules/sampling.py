"""The curves that every solver of binary problems has, and what its latest step did."""

from solvers.clock import Clock
from solvers.hopfield.display import labels
from solvers.hopfield.engines.binary.sparse import Totals
from solvers.kernel import kernel
from solvers.roles import Role
from solvers.solver import Series, SeriesList
from solvers.text import Text
from solvers.trace import Trace, record

BEGAN, EDITED, FLIPPED, STAYED, LIFTED, SHIFTED, FADED, STUCK = range(8)

SERIES = SeriesList()
ENERGY = SERIES.declare(labels.BINARY_ENERGY)
BROKEN = SERIES.declare(Series(Text("broken rules", "被违反的规则"), Role.INVALID, key="broken"))
COST = SERIES.declare(Series(Text("cost", "代价"), Role.DISTANCE, key="cost"))
BEST = SERIES.declare(Series(Text("lowest cost so far", "目前最低的代价"), Role.VALID, "stairs", key="best"))


@kernel
def sample(totals: Totals, clock: Clock, trace: Trace, role: int) -> None:
    record(trace, clock, ENERGY, totals.energy, role)
    record(trace, clock, BROKEN, float(totals.broken), Role.INVALID.value)
    record(trace, clock, COST, totals.cost, Role.DISTANCE.value)
    if not totals.best_broken:
        record(trace, clock, BEST, totals.best_cost, Role.VALID.value)
