"""The Boltzmann machine: binary neurons that fire by chance, ever less so as the temperature falls."""
