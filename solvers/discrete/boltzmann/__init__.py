"""The Boltzmann machine on any binary problem."""
