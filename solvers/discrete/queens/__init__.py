"""N queens on a binary network that learns its weights."""
