"""What a room shows: a run, a race or an experiment. A stage runs on a worker thread."""
