"""The three kinds of neuron: sigmoid, binary and Potts. Each field and each energy is written once, here."""
