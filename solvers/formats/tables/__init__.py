"""Finding cities in rows of cells, whichever format the cells came from."""
