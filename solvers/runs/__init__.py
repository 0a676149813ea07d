"""A run as a value, and playing it: forward, backward, against the clock or against other runs."""
