"""A small binary network with any weights: the textbook's, one update at a time."""
