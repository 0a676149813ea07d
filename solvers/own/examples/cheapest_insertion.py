import numpy as np


def cheapest_insertion(cities, rng):
    """Grow a loop by the city that adds the least."""
    d = cities.distances
    loop = [int(rng.integers(len(cities)))]
    rest = [city for city in range(len(cities)) if city != loop[0]]
    while rest:
        after = np.roll(loop, -1)
        detours = d[rest][:, loop] + d[rest][:, after] - d[loop, after]  # for each city and each gap
        which, gap = np.unravel_index(detours.argmin(), detours.shape)
        loop.insert(gap + 1, rest.pop(which))
        say = f"Insert {cities.names[loop[gap + 1]]}, whose detour is the shortest."
        yield {"path": loop[gap + 1 :] + loop[: gap + 2], "so far": cities.length(loop), "say": say}
    yield {"tour": loop, "say": "Every city is in the loop."}
