"""The addresses that the server answers, one group a file."""
