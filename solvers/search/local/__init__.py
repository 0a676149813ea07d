"""Local search: move to a shorter neighbour until there is none."""
