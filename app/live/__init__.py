"""Live runs: rooms, their commands, and what they send to viewers."""
