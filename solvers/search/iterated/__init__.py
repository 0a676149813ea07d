"""Iterated Lin–Kernighan search: the solver to use when only the tour matters."""
