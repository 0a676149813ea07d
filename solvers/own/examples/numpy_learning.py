import numpy as np


def numpy_learning(cities, rng, rate: float = 1.0, lessons: int = 30, temperature: float = 0.05):
    """A Hopfield network that escapes each minimum by lifting its edges."""
    n = len(cities)
    d = cities.distances / (cities.distances.max() or 1)
    lifts = np.zeros((n, n))  # what learning has added to each edge's weight
    y = rng.uniform(0, 2 / n, (n, n))

    def energy(weights):
        faults = ((y.sum(axis=1) - 1) ** 2).sum() + ((y.sum(axis=0) - 1) ** 2).sum()
        return (faults + 2 * (y * (1 - y)).sum() + (y * (weights @ np.roll(y, -1, axis=1))).sum()) / 2

    for lesson in range(lessons + 1):
        weights = d + lifts
        for _ in range(100):  # descend to a minimum
            before = y.copy()
            for neuron in rng.permutation(n * n):
                city, stop = divmod(neuron, n)
                rivals = y[city].sum() + y[:, stop].sum() - 2 * y[city, stop]
                field = 1 - rivals - weights[city] @ (y[:, stop - 1] + y[:, (stop + 1) % n]) / 2
                y[city, stop] = (1 + np.tanh(field / (2 * temperature))) / 2
            say = f"Descending, after {lesson} learning steps."
            yield {"neurons": y, "energy": energy(weights), "original energy": energy(d), "say": say}
            if np.abs(y - before).max() < 1e-2:
                break
        used = y @ np.roll(y, -1, axis=1).T  # used[a, b] is near 1 where b follows a
        lifts = 0.8 * lifts + rate * (used + used.T) * d  # old lifts fade, and long edges rise most
