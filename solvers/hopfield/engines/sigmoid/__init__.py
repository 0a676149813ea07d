"""Neurons with an inner state x and an output y = σ(x / T) between 0 and 1."""
