"""The network that escapes its minima by learning the coefficients of its own energy."""
