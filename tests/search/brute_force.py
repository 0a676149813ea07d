"""Neighbours and optima the slow, plain way."""

from itertools import combinations, permutations, product


def edges(tour):
    tour = [int(city) for city in tour]
    return frozenset(frozenset(pair) for pair in zip(tour, tour[1:] + tour[:1], strict=True))


def neighbours(name, tour):
    return {edges(each) for each in neighbour_tours(name, tour)} - {edges(tour)}


def neighbour_tours(name, tour):
    n = len(tour)
    if name == "swap":
        for i, j in combinations(range(1, n), 2):
            yield [*tour[:i], tour[j], *tour[i + 1 : j], tour[i], *tour[j + 1 :]]
    elif name == "2-opt":
        for i, j in combinations(range(n + 1), 2):
            yield tour[:i] + tour[i:j][::-1] + tour[j:]
    elif name == "or-opt":
        for first, count, way in product(range(n), (1, 2, 3), (1, -1)):
            turned = tour[first:] + tour[:first]
            for place in range(count, n):
                yield turned[count:place] + turned[:count][::way] + turned[place:]
    else:
        for (i, j, k), one, other in product(combinations(range(n + 1), 3), (1, -1), (1, -1)):
            for first, second in permutations([tour[i:j][::one], tour[j:k][::other]]):
                yield tour[:i] + first + second + tour[k:]


def optimum(cities):
    return min(cities.length([0, *rest]) for rest in permutations(range(1, len(cities))))
