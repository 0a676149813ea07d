"""Which cities are near each other, and which edges are worth trying."""
