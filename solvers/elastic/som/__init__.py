"""The Kohonen ring, a self-organising map: it learns the cities one at a time, and has no energy."""
