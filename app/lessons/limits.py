"""Limits on lesson files."""

FILES = 200  # in a folder
FILE_BYTES = 256 * 2**10
STEPS = 50
CITIES = 1_000
RUNS = 1_000  # of one solver in a step
SECONDS = 60  # to work out all of one step's facts
FORMULA_CHARACTERS = 2_000
