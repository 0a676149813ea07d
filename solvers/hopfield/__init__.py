"""Hopfield networks and their relatives."""
