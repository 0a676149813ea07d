"""Algorithms written as plain Python generators: users' own, and the examples."""
