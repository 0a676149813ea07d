"""A Hopfield network with one neuron on each road."""
