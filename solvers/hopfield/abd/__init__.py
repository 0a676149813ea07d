"""The Hopfield network that learns its weights A, B and D, as Jin Haihe's paper describes."""
