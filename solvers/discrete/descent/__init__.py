"""Plain descent on any binary problem."""
