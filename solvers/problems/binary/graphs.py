"""Problems on a graph: colouring its vertices, and cutting it in two."""

from functools import cached_property
from typing import Annotated, Any, ClassVar, Literal

import numpy as np
from pydantic import Field, model_validator

from solvers import limits
from solvers.arrays import Floats, Ints
from solvers.problems.binary.base import Formulated
from solvers.problems.binary.formulation import Cost, Formulation, Rules
from solvers.problems.binary.general import keyed_rows
from solvers.problems.cities import Name
from solvers.text import InputError, Message, Text
from solvers.validation import NumberTable, number_table

NOT_EDGES = Text("An edge is two vertices, and perhaps a weight.", "一条边由两个顶点和可选的权重组成。")
NO_SUCH_VERTEX = Text(
    "Edge {edge} names the vertex {vertex}, but the vertices are 0 to {last}.",
    "第 {edge} 条边用到了顶点 {vertex}，但顶点编号是 0 到 {last}。",
)
BAD_WEIGHT = Text(
    "The weight of edge {edge} must be a number of at most {limit} in size.",
    "第 {edge} 条边的权重必须是绝对值不超过 {limit} 的数。",
)
TOO_MANY_EDGES = Text("A graph may have {limit} edges at most.", "一个图最多只能有 {limit} 条边。")
TOO_MANY_VERTICES = Text("A graph may have {limit} vertices at most.", "一个图最多只能有 {limit} 个顶点。")
ONE_EACH = Text("There must be one of “{name}” for each vertex.", "“{name}”必须与顶点一一对应。")
LOOP = Text(
    "Vertex {vertex} is joined to itself, so no colour can suit it.",
    "顶点 {vertex} 与自身相连，任何颜色都不合适。",
)
TOO_MANY_COLOURS = Text(
    "Vertices and edges together, times the colours, may come to {limit} at most.",
    "顶点数与边数之和乘以颜色数，最多只能是 {limit}。",
)
ONE_COLOUR = Text("one colour for vertex {vertex}", "顶点 {vertex} 有一种颜色")
NOT_BOTH = Text("not colour {colour} at both {a} and {b}", "{a} 和 {b} 不同为颜色 {colour}")
COLOURED = Text("Colour {colour} at vertex {vertex}", "顶点 {vertex} 的颜色 {colour}")
VERTEX = Text("Vertex {vertex}", "顶点 {vertex}")


def _edge_fields(edges: Any, names: Any) -> dict[str, Any]:
    """Named vertices are numbered as they first appear. Among weighted edges, the others weigh 1."""
    edges = keyed_rows(edges)
    if not isinstance(edges, list | tuple) or not all(isinstance(edge, list | tuple) for edge in edges):
        return {"edges": number_table(edges)}
    if not (widths := set(map(len, edges))) <= {2, 3}:
        raise InputError(NOT_EDGES())
    if len(widths) > 1:
        edges = [(*edge, 1)[:3] for edge in edges]
    if not (edges and isinstance(edges[0][0], str)):
        return {"edges": number_table(edges)}
    places = {str(name): place for place, name in enumerate(names)}
    rows = [[*(places.setdefault(str(end), len(places)) for end in edge[:2]), *edge[2:]] for edge in edges]
    return {"edges": number_table(rows), "names": tuple(places)}


class Graph(Formulated):
    positional: ClassVar = ("edges",)
    vertices: Annotated[int, Field(ge=0, le=limits.VERTICES)]  # if left out, as many as the edges name
    edges: NumberTable  # two vertices from 0, and perhaps a weight
    names: Annotated[tuple[Name, ...], Field(max_length=limits.VERTICES)] = ()
    points: NumberTable | None = None  # where the page draws the vertices

    @model_validator(mode="before")
    @classmethod
    def _complete(cls, data: Any) -> Any:
        if not (isinstance(data, dict) and "edges" in data):
            return data
        names = data.get("names", ())
        data = data | _edge_fields(data["edges"], names if isinstance(names, list | tuple) else ())
        ends, names = data["edges"][:, :2], data.get("names")
        named = int(ends[np.isfinite(ends)].max(initial=-1)) + 1
        return {"vertices": len(names) if isinstance(names, list | tuple) and names else named} | data

    def model_post_init(self, context: object) -> None:
        super().model_post_init(context)
        if self.edges.shape[1] not in (2, 3):
            raise InputError(NOT_EDGES())
        if len(self.edges) > limits.EDGES:
            raise InputError(TOO_MANY_EDGES(limit=limits.EDGES))
        ends = self.edges[:, :2]
        for edge, end in np.argwhere(~((ends >= 0) & (ends < self.vertices) & (ends == np.floor(ends))))[:1]:
            raise InputError(NO_SUCH_VERTEX(edge=edge + 1, vertex=ends[edge, end], last=self.vertices - 1))
        for edge in np.flatnonzero(~(np.abs(self.weights) <= limits.COST))[:1]:
            raise InputError(BAD_WEIGHT(edge=edge + 1, limit=limits.COST))
        if len(self.names) not in (0, self.vertices):
            raise InputError(ONE_EACH(name="names"))
        points = self.points
        if points is not None and (points.shape != (self.vertices, 2) or not np.isfinite(points).all()):
            raise InputError(ONE_EACH(name="points"))

    def __len__(self) -> int:
        return self.vertices

    @cached_property
    def ends(self) -> Ints:
        return self.edges[:, :2].astype(np.int64)

    @property
    def weights(self) -> Floats:
        return self.edges[:, 2] if self.edges.shape[1] > 2 else np.ones(len(self.edges))

    def label(self, vertex: int) -> str:
        return self.names[vertex] if self.names else str(vertex + 1)


class Colouring(Graph):
    """A row of neurons a vertex. There is a rule for each vertex, then one for each edge and colour."""

    kind: Literal["colouring"] = "colouring"
    colours: Annotated[int, Field(ge=1, le=limits.COLOURS)] = 3

    def model_post_init(self, context: object) -> None:
        super().model_post_init(context)
        if (self.vertices + len(self.edges)) * self.colours > limits.RULES:
            raise InputError(TOO_MANY_COLOURS(limit=limits.RULES))
        for vertex in self.ends[self.ends[:, 0] == self.ends[:, 1], 0][:1]:
            raise InputError(LOOP(vertex=self.label(vertex)))

    def _formulated(self) -> Formulation:
        x = np.arange(self.vertices * self.colours).reshape(self.vertices, self.colours)
        apart = Rules.one_of_each(x[self.ends].transpose(0, 2, 1).reshape(-1, 2), at_most=True)
        return Formulation((self.vertices, self.colours), rules=Rules.one_of_each(x) + apart)

    @property
    def has_cost(self) -> bool:
        return False

    def _read(self, neurons: Ints) -> object:
        return neurons.reshape(self.vertices, self.colours).argmax(axis=1).tolist()

    def rule_name(self, rule: int) -> Message:
        if rule < self.vertices:
            return ONE_COLOUR(vertex=self.label(rule))
        edge, colour = divmod(rule - self.vertices, self.colours)
        return NOT_BOTH(colour=colour, a=self.label(self.ends[edge, 0]), b=self.label(self.ends[edge, 1]))

    def neuron_name(self, neuron: int) -> Message:
        return COLOURED(colour=neuron % self.colours, vertex=self.label(neuron // self.colours))


class MaxCut(Graph):
    """A neuron says which side its vertex is on. The cost is minus the weight between the sides."""

    kind: Literal["max-cut"] = "max-cut"

    def _formulated(self) -> Formulation:
        (a, b), weights = self.ends.T, self.weights  # an edge is cut by x[a] + x[b] − 2·x[a]·x[b]
        firsts, seconds = (np.concatenate(each) for each in ([a, b, a], [a, b, b]))
        return Formulation(
            (self.vertices, 1), Cost(firsts, seconds, np.concatenate([-weights, -weights, 2 * weights]))
        )

    def value_of(self, cost: float) -> float:
        return 0.0 - cost

    def neuron_name(self, neuron: int) -> Message:
        return VERTEX(vertex=self.label(neuron))
