import numpy as np


def farthest_insertion(cities, rng):
    """Grow a loop by the farthest city, so that the outline comes first."""
    d = cities.distances
    loop = [int(rng.integers(len(cities)))]
    away = d[loop[0]].copy()  # how far each city is from the loop
    while len(loop) < len(cities):
        away[loop] = -1
        city, after = int(away.argmax()), np.roll(loop, -1)
        gap = (d[city, loop] + d[city, after] - d[loop, after]).argmin()
        loop.insert(gap + 1, city)
        away = np.minimum(away, d[city])
        say = f"Insert {cities.names[city]}, the farthest from the loop, where it adds the least."
        yield {"path": loop[gap + 1 :] + loop[: gap + 2], "so far": cities.length(loop), "say": say}
    yield {"tour": loop, "say": "Every city is in the loop."}
