"""Every solver by name, in the order of the page's menu. A solver's module is imported when first used."""

from pkgutil import resolve_name
from typing import TYPE_CHECKING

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
    "queens": "solvers.discrete.queens.solver:QueensNetwork",
}
DEFAULT_SOLVER = "iterated"

NO_SUCH_SOLVER = Text(
    "There is no solver “{name}”. Choose from: {names}.", "没有算法“{name}”。可选：{names}。"
)


def solver_class(name: str) -> type["AnySolver"]:
    if name not in SOLVERS:
        raise InputError(NO_SUCH_SOLVER(name=name, names=", ".join(SOLVERS)))
    found: type[AnySolver] = resolve_name(SOLVERS[name])
    return found
