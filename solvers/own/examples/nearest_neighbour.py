def nearest_neighbour(cities, rng):
    """Always go to the nearest city that is left."""
    path = [int(rng.integers(len(cities)))]
    rest = [city for city in range(len(cities)) if city != path[0]]
    walked = 0
    while rest:
        legs = cities.distances[path[-1], rest]
        path.append(rest.pop(legs.argmin()))
        walked += legs.min()
        yield {
            "path": path,
            "so far": walked,
            "say": f"Go to {cities.names[path[-1]]}, the nearest city left.",
        }
    yield {"tour": path, "so far": cities.length(path), "say": "Go home, however far that is."}
