"""Every limit on input, each set above classroom use. A solver's own size limit is its `max_cities`."""

CITIES = 200_000
MATRIX_CITIES = 3_000
DIMENSIONS = 64
MAGNITUDE = 1e30  # of a coordinate or a distance; sums of them still fit the charts' 32-bit floats
NAME_CHARACTERS = 200
FILE_BYTES = 64 * 2**20  # also once unpacked
EDITS = 10_000  # in one run
SEED = 2**53 - 1  # the largest integer that a browser holds exactly
STEPS = 2**53 - 1

TIMELINE_BYTES = 24 * 2**20  # checkpoints of one run
