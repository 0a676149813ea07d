import numpy as np


def branch_and_bound(cities):
    """Try every path, but drop those that cannot beat the best tour."""
    d = cities.distances
    apart = d + np.diag([np.inf] * len(cities))
    best, shortest, pruned = None, np.inf, 0

    def extend(path, walked, rest):
        nonlocal best, shortest, pruned
        if not rest:
            if cities.length(path) < shortest:
                best, shortest = path, cities.length(path)
                yield {"tour": best, "say": "This tour is the shortest so far."}
            return
        for city in sorted(rest, key=lambda city: d[path[-1], city]):
            left, length = [other for other in rest if other != city], walked + d[path[-1], city]
            # This city and each that is left must still be left, by its shortest way at best.
            bound = length + apart[[city, *left]][:, [*left, 0]].min(axis=1).sum()
            if bound >= shortest:
                pruned += 1
                say = f"Prune: this way costs at least {bound:.4g}, and the best tour {shortest:.4g}."
                yield {
                    "path": path,
                    "rejected": [(path[-1], city)],
                    "bound": bound,
                    "pruned": pruned,
                    "say": say,
                }
            else:
                say = f"Branch to {cities.names[city]}: a tour this way might be as short as {bound:.4g}."
                yield {"path": [*path, city], "bound": bound, "pruned": pruned, "say": say}
                yield from extend([*path, city], length, left)

    yield from extend([0], 0, list(range(1, len(cities))))
    yield {"tour": best, "say": "Every other branch is pruned, so this tour is optimal."}
