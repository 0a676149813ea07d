"""Every solver by name. A solver's module is imported when first used."""

from pkgutil import resolve_name
from typing import TYPE_CHECKING, cast

from solvers.own.name import Named as Named
from solvers.own.name import OwnName
from solvers.text import InputError, Text

if TYPE_CHECKING:
    from solvers.solver import AnySolver

SOLVERS: dict[str, str] = {
    "hopfield-learning": "solvers.hopfield.learning.solver:HopfieldLearning",
    "hopfield-roads": "solvers.hopfield.roads.solver:HopfieldRoads",
    "hopfield": "solvers.hopfield.plain.solver:Hopfield",
    "hopfield-abd": "solvers.hopfield.abd.solver:HopfieldAbd",
    "hopfield-binary": "solvers.hopfield.binary.solver:HopfieldBinary",
    "boltzmann": "solvers.hopfield.boltzmann.solver:Boltzmann",
    "chaotic": "solvers.hopfield.chaotic.solver:Chaotic",
    "mean-field": "solvers.hopfield.mean_field.solver:MeanField",
    "elastic": "solvers.elastic.net.solver:ElasticNet",
    "som": "solvers.elastic.som.solver:KohonenRing",
    "local-search": "solvers.search.local.solver:LocalSearch",
    "annealing": "solvers.search.annealing.solver:Annealing",
    "iterated": "solvers.search.iterated.solver:Iterated",
    "discrete": "solvers.discrete.network.solver:Discrete",
    "memory": "solvers.discrete.memory.solver:Memory",
    "queens": "solvers.discrete.learning.solver:QueensLearning",
    "binary-learning": "solvers.discrete.learning.solver:BinaryLearning",
    "binary-descent": "solvers.discrete.descent.solver:BinaryDescent",
    "binary-boltzmann": "solvers.discrete.boltzmann.solver:BinaryBoltzmann",
}
# These are generators in plain Python, as a user's own algorithm is.
CLASSICAL = {
    "nearest-neighbour": "solvers.own.classical:NearestNeighbour",
    "cheapest-insertion": "solvers.own.classical:CheapestInsertion",
    "farthest-insertion": "solvers.own.classical:FarthestInsertion",
    "greedy-edges": "solvers.own.classical:GreedyEdges",
    "double-tree": "solvers.own.classical:DoubleTree",
    "branch-and-bound": "solvers.own.classical:BranchAndBound",
}
BUILT_IN = SOLVERS | CLASSICAL
DEFAULT_SOLVER = "iterated"
served: dict[str, OwnName] = {}  # the algorithms in a server's folder, as they were last saved

NO_SUCH_SOLVER = Text(
    "There is no solver “{name}”. Choose from: {names}.", "没有算法“{name}”。可选：{names}。"
)


def default_solver(kind: str) -> str:
    own = {"cities": DEFAULT_SOLVER, "network": "discrete", "patterns": "memory"}
    return own.get(kind, "binary-learning")


def solver_class(name: str) -> type["AnySolver"]:
    if own := name if isinstance(name, OwnName) else served.get(name):
        found = own.algorithm.solver
    elif name in BUILT_IN:
        found = resolve_name(BUILT_IN[name])
    else:
        raise InputError(NO_SUCH_SOLVER(name=name, names=", ".join(solver_names())))
    return cast("type[AnySolver]", found)


def named_solver(named: Named) -> str:
    """Also a function or a file of one's own. Never give this what a page, a link or a saved run says."""
    if isinstance(named, str) and (isinstance(named, OwnName) or named in solver_names()):
        return named
    from solvers.own import loading

    return loading.one(named)


def solver_names() -> list[str]:
    return [*served, *BUILT_IN]


def served_revisions() -> dict[str, int]:
    """It changes whenever a served file does."""
    return {name: own.algorithm.revision for name, own in served.copy().items()}
