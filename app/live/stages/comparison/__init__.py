"""Several algorithms on the same problem: the race and the experiment."""
