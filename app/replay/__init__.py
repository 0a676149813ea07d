"""Recorded runs as pages that need no server: a replay in one file, and the lessons as a static site."""
