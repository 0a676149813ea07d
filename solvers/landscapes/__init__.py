"""Pictures of the ground that a run moves over: valleys of energy, and every tour of a small map."""
