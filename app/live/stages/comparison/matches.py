"""The ready-made line-ups that a page offers."""

from dataclasses import dataclass

from app.live.protocol.lineup import Lineup, contender
from solvers.experiments import Contender
from solvers.hopfield.abd.parameters import PAPER_20
from solvers.problems.cities import Cities
from solvers.text import Text


@dataclass(frozen=True)
class Match:
    title: Text
    contenders: tuple[Contender, ...]
    for_tours: bool = True


MATCHES = {
    "learning": Match(
        Text("Learning: off, as published, per term", "学习：不学习、论文方法、逐项学习"),
        (contender("hopfield"), contender("hopfield-abd"), contender("hopfield-learning")),
    ),
    "paper-20": Match(
        Text("The paper's settings for 20 cities, and per term", "论文的 20 城市设置对逐项学习"),
        (contender("hopfield-abd", PAPER_20), contender("hopfield-learning")),
    ),
    "neurons": Match(
        Text("Neurons: stops against roads", "神经元：站点对道路"),
        (contender("hopfield-learning"), contender("hopfield-roads")),
    ),
    "moves": Match(
        Text("Swap against 2-opt", "交换对 2-opt"),
        (contender("local-search", {"moves": "swap"}), contender("local-search", {"moves": "2-opt"})),
    ),
    "updating": Match(
        Text("Synchronous against asynchronous", "同步对异步"),
        (
            contender("hopfield-binary", {"update": "synchronous"}),
            contender("hopfield-binary", {"update": "random"}),
        ),
    ),
    "families": Match(
        Text("Ring, network and search", "弹性环、网络与搜索"),
        (contender("elastic"), contender("hopfield-learning"), contender("local-search")),
    ),
    "escapes": Match(
        Text("Noise, chaos and annealing", "噪声、混沌与退火"),
        (contender("boltzmann"), contender("chaotic"), contender("mean-field"), contender("annealing")),
    ),
    "rules": Match(
        Text("Descent, Boltzmann machine and learning", "下降、玻尔兹曼机与学习"),
        (contender("binary-descent"), contender("binary-boltzmann"), contender("binary-learning")),
        for_tours=False,
    ),
}


def suited(lineup: Lineup) -> Lineup:
    """With the usual match for its problem, if its own contenders are all for another kind."""
    usual = MATCHES["learning" if isinstance(lineup.problem, Cities) else "rules"]
    return lineup.changed(contenders=usual.contenders) if lineup.mismatched else lineup
