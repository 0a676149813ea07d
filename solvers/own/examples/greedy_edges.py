import numpy as np


def greedy_edges(cities):
    """Take the shortest edges that make no fork and no early loop."""
    n, d, names = len(cities), cities.distances, cities.names
    pairs = np.column_stack(np.triu_indices(n, 1))
    pieces = {city: [city] for city in range(n)}  # each path so far, under both of its ends
    edges, total = [], 0
    for a, b in pairs[d[pairs[:, 0], pairs[:, 1]].argsort(kind="stable")].tolist():
        if a not in pieces or b not in pieces:  # a third edge at one city
            continue
        if pieces[a] is pieces[b]:
            say = f"{names[a]}–{names[b]} would close a loop too early."
            yield {"edges": edges, "rejected": [(a, b)], "say": say}
            continue
        left, right = pieces.pop(a), pieces.pop(b)
        path = (left if left[-1] == a else left[::-1]) + (right if right[0] == b else right[::-1])
        pieces[path[0]] = pieces[path[-1]] = path
        edges.append((a, b))
        total += d[a, b]
        yield {
            "edges": edges,
            "so far": total,
            "say": f"Take {names[a]}–{names[b]}, the shortest edge that fits.",
        }
        if len(path) == n:
            break
    yield {"tour": path, "so far": cities.length(path), "say": "One path is left. Join its ends."}
