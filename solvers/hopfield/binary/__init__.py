"""The TSP on the discrete network: each neuron is 0 or 1, and takes whichever its field favours."""
