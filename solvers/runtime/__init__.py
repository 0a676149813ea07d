"""The machine underneath: compiled code, worker processes and files."""
