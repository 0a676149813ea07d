"""Binary Hopfield networks for their own sake: theorems, associative memory, and queens."""
