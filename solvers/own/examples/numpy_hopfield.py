import numpy as np


def numpy_hopfield(cities, rng, penalty: float = 1.0, temperature: float = 0.05, sweeps: int = 100):
    """A Hopfield network: y[city, stop] near 1 says that the city is at that stop."""
    n = len(cities)
    d = cities.distances / (cities.distances.max() or 1)
    y = rng.uniform(0, 2 / n, (n, n))

    def energy():
        """Each city at one stop, one city at each stop, every neuron 0 or 1, and a short tour."""
        faults = ((y.sum(axis=1) - 1) ** 2).sum() + ((y.sum(axis=0) - 1) ** 2).sum()
        undecided = 2 * (y * (1 - y)).sum()
        length = (y * (d @ np.roll(y, -1, axis=1))).sum()
        return penalty / 2 * (faults + undecided) + length / 2

    def field(city, stop):
        """How much lower the energy is with this neuron on than off."""
        rivals = y[city].sum() + y[:, stop].sum() - 2 * y[city, stop]
        legs = d[city] @ (y[:, stop - 1] + y[:, (stop + 1) % n])
        return penalty * (1 - rivals) - legs / 2

    for sweep in range(1, sweeps + 1):
        before = y.copy()
        for neuron in rng.permutation(n * n):
            city, stop = divmod(neuron, n)
            y[city, stop] = (1 + np.tanh(field(city, stop) / (2 * temperature))) / 2  # the sigmoid
        yield {"neurons": y, "energy": energy(), "say": f"Sweep {sweep}: each neuron has followed its field."}
        if np.abs(y - before).max() < 1e-4:
            return
