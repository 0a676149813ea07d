"""Several algorithms on the same cities: the race and the experiment."""
