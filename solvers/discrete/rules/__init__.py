"""What the three solvers of binary problems share."""
