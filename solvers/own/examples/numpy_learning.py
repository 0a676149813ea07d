import numpy as np


def numpy_learning(cities, rng, rate: float = 1.0, lessons: int = 100, temperature: float = 0.2):
    """A Hopfield network that escapes each minimum by going up the gradient."""
    n = len(cities)
    d = cities.distances / (np.median(np.sort(cities.distances)[:, 1:4]) or 1)  # in short legs
    lifts, rows = np.zeros((n, n)), np.full(n, 1.0)  # what is learned: of each edge, and of each row
    y = rng.dirichlet(np.ones(n), n).T  # y[city, stop], and each stop sums to 1

    for lesson in range(lessons + 1):
        for _ in range(30):  # descend to a minimum
            before = y.copy()
            for stop in range(n):
                cost = (d + lifts) @ (y[:, stop - 1] + y[:, (stop + 1) % n])
                cost += rows * (y.sum(axis=1) - y[:, stop] - 0.5)
                shares = np.exp((cost.min() - cost) / temperature)
                y[:, stop] = shares / shares.sum()
            used = y @ np.roll(y, -1, axis=1).T  # the energy's derivatives: by an edge's weight,
            faults = ((y.sum(axis=1) - 1) ** 2 + (y * (1 - y)).sum(axis=1)) / 2  # and by a row's
            length, blur = (d * used).sum(), temperature * (y * np.log(y + 1e-300)).sum()
            energy = length + (lifts * used).sum() + rows @ faults + blur
            yield {"neurons": y, "energy": energy, "say": f"Descending, after {lesson} learning steps."}
            if np.abs(y - before).max() < 0.04:
                break
        noise = rng.uniform(0, 2, (n, n))  # it breaks cycles
        lifts = 0.6 * lifts + rate * 0.3 * (noise * used + (noise * used).T)  # old lessons fade
        rows += rate * 4 * noise[0] * faults + 0.2 * (1 - rows)
