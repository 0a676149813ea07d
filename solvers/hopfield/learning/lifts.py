"""What the network has learned about the edges, as a layer of the map."""

import numpy as np

from solvers.hopfield.engines.potts import Coefficients
from solvers.hopfield.learning.dynamics import LearningRule
from solvers.roles import Role
from solvers.view import Edges

_EDGES_PER_CITY = 3
_HALF_STRENGTH, _FAINTEST = 0.5, 0.03  # lifts, in short legs


def standing_lifts(learned: Coefficients, rule: LearningRule) -> Edges:
    """The edges whose weights stand highest above their original ones.

    The scale is fixed, so that a band widens with each lift and narrows as it fades.
    """
    lifts = learned.edges - rule.original.edges
    pairs = np.argwhere(np.triu(lifts > _FAINTEST, 1))
    heights = lifts[pairs[:, 0], pairs[:, 1]]
    kept = heights.argsort()[-_EDGES_PER_CITY * len(lifts) :]
    return Edges(pairs[kept], Role.LIFT, heights[kept] / (heights[kept] + _HALF_STRENGTH), bands=True)
