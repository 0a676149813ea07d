"""Finding the optimum of a room's cities in the background."""
