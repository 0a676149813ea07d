import numpy as np


def double_tree(cities, rng):
    """Walk round the shortest spanning tree, skipping cities already seen."""
    n, d, names = len(cities), cities.distances, cities.names
    root = int(rng.integers(n))
    parent, outside = np.full(n, root), np.arange(n) != root
    tree, children, weight = [], [[] for _ in range(n)], 0
    while outside.any():  # Prim's algorithm
        costs = d[parent, range(n)]
        city = int(np.where(outside, costs, np.inf).argmin())
        tree.append((parent[city], city))
        children[parent[city]].append(city)
        outside[city], weight = False, weight + costs[city]
        parent[outside & (d[city] < costs)] = city
        yield {"edges": tree, "tree": weight, "say": f"Join {names[city]} to the tree by the shortest edge."}

    # Along each edge and back is twice the tree. By the triangle inequality, no short cut adds to that.
    path, waiting = [], [root]
    while waiting:
        path.append(waiting.pop())
        waiting += children[path[-1]]
        seen = set(path)
        ahead = [edge for edge in tree if edge[1] not in seen]
        yield {"path": path, "edges": ahead, "say": f"Walk round the tree, straight on to {names[path[-1]]}."}
    yield {"tour": path, "say": "Go home, however far that is."}
