"""What solvers work on. Each problem is an immutable model, told apart in JSON by its `kind`."""
