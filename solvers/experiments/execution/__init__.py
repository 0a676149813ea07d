"""Getting an experiment's runs done: tasks, their batches, and the processes or cluster that work on them."""
