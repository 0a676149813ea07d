"""Mean-field annealing: each stop is a softmax over the cities, and sharpens as it cools."""
