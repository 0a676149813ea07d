"""Simulated annealing: local search that also climbs, ever less often as it cools."""
