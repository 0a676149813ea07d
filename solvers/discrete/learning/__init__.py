"""Gradient ascent on the coefficients of any binary problem."""
