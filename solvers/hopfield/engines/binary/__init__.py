"""Neurons that are either 0 or 1."""
