"""The classical examples as solvers. Their files are plain English, so their Chinese is kept here."""

import re
from typing import ClassVar

from solvers import vocabulary
from solvers.own.examples.branch_and_bound import branch_and_bound
from solvers.own.examples.cheapest_insertion import cheapest_insertion
from solvers.own.examples.double_tree import double_tree
from solvers.own.examples.farthest_insertion import farthest_insertion
from solvers.own.examples.greedy_edges import greedy_edges
from solvers.own.examples.nearest_neighbour import nearest_neighbour
from solvers.own.feed import Feed, LocalFeed, Start
from solvers.own.signature import Function
from solvers.own.solver import GeneratorSolver
from solvers.parameters import Parameters
from solvers.text import Message, Text

SENTENCES = (
    Text("Go to {city}, the nearest city left.", "前往 {city}，它是剩下的城市中最近的。"),
    Text("Go home, however far that is.", "回到起点，无论多远。"),
    Text("Insert {city}, whose detour is the shortest.", "插入 {city}，它绕的路最短。"),
    Text(
        "Insert {city}, the farthest from the loop, where it adds the least.",
        "{city} 离环最远，把它插在增加长度最少的位置。",
    ),
    Text("Every city is in the loop.", "所有城市都已在环上。"),
    Text("{edge} would close a loop too early.", "{edge} 会过早地围成一个环。"),
    Text("Take {edge}, the shortest edge that fits.", "选取 {edge}，它是可用的边中最短的。"),
    Text("One path is left. Join its ends.", "只剩一条路径，连接它的两端。"),
    Text("Join {city} to the tree by the shortest edge.", "用最短的边把 {city} 连到树上。"),
    Text("Walk round the tree, straight on to {city}.", "绕树而行，直接前往 {city}。"),
    Text("This tour is the shortest so far.", "这是目前最短的回路。"),
    Text(
        "Prune: this way costs at least {bound}, and the best tour {best}.",
        "剪枝：这样走至少要 {bound}，而最短回路是 {best}。",
    ),
    Text(
        "Branch to {city}: a tour this way might be as short as {bound}.",
        "分支到 {city}：这样走的回路可能短至 {bound}。",
    ),
    Text(
        "Every other branch is pruned, so this tour is optimal.", "其他分支都已剪去，所以这条回路是最优的。"
    ),
)
_PATTERNS = [re.compile(re.sub(r"\\\{(\w+)\\\}", r"(?P<\1>.*)", re.escape(each.en))) for each in SENTENCES]
_SO_FAR = {"so far": Text("Built so far", "已建部分")}


class Classical(GeneratorSolver):
    parameters_model = Parameters
    max_cities = 500  # plain Python shares the server's threads, so a step must stay short
    generator: ClassVar[Function]
    curves: ClassVar[dict[str, Text]] = _SO_FAR

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        for key, label in cls.curves.items():
            cls.curve(key, label)

    def feed(self, start: Start) -> Feed:
        return LocalFeed(start, type(self).generator)

    def sentence(self, said: str) -> Message:
        for text, pattern in zip(SENTENCES, _PATTERNS, strict=True):
            if match := pattern.fullmatch(said):
                return text(**match.groupdict())
        return super().sentence(said)


class NearestNeighbour(Classical):
    title = vocabulary.NEAREST_NEIGHBOUR
    summary = Text("Always go to the nearest city left.", "总是前往剩下的最近城市。")
    generator = nearest_neighbour


class CheapestInsertion(Classical):
    title = Text("Cheapest insertion", "最廉插入法")
    summary = Text("Grow a loop by the smallest detour.", "每次以最小的绕路扩大环。")
    generator = cheapest_insertion


class FarthestInsertion(Classical):
    title = Text("Farthest insertion", "最远插入法")
    summary = Text("Draw the outline first, then fill it in.", "先画出轮廓，再补上细节。")
    generator = farthest_insertion


class GreedyEdges(Classical):
    title = vocabulary.GREEDY_EDGES
    summary = Text("Take the shortest edges that fit.", "依次选取可用的最短边。")
    generator = greedy_edges


class DoubleTree(Classical):
    title = Text("Doubled spanning tree", "双生成树法")
    summary = Text("Walk round the shortest tree.", "绕最小生成树走一圈。")
    generator = double_tree
    curves: ClassVar = {"tree": Text("The tree's length", "树的长度")}


class BranchAndBound(Classical):
    title = Text("Branch and bound", "分支定界法")
    summary = Text("Prove the optimum by pruning.", "通过剪枝证明最优解。")
    generator = branch_and_bound
    max_cities = 15
    curves: ClassVar = {
        "bound": Text("This branch's bound", "本分支的下界"),
        "pruned": Text("Branches pruned", "已剪分支数"),
    }
