"""Problems of binary neurons, a quadratic cost and rules."""
