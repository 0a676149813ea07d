"""Every limit on input, each set above classroom use. A solver's own size limit is its `max_cities`."""

CITIES = 200_000
MATRIX_CITIES = 3_000
DIMENSIONS = 64
MAGNITUDE = 1e30  # of a coordinate or a distance; sums of them still fit the charts' 32-bit floats
NAME_CHARACTERS = 200
FILE_BYTES = 64 * 2**20  # also once unpacked
NEURONS = 12  # of a network given by its weights
WEIGHT = 1e6
PATTERN_SIDE = 20
PATTERNS = 100
QUEENS = 100
VERTICES, EDGES, COLOURS = 100_000, 1_000_000, 1000
VARIABLES = 200_000  # neurons of a problem of the user's own
TERMS = 5_000_000  # its pairs, and its rules' neurons
RULES = 2_000_000  # also a colouring's vertices and edges × colours
QUBO_SIDE = 3_000
COST = 1e15  # of a neuron, a pair or an edge
LINK_CHARACTERS = 16_000  # a longer run is offered as a file
EDITS, EDITS_AT_ONE_STEP = 10_000, 1000  # in one run
EDITED_CITIES = 10_000_000  # edits × cities
SEED = 2**53 - 1  # the largest integer that a browser holds exactly
STEPS = 2**53 - 1

EXPERIMENT_RUNS = 1_000_000  # in all
EXPERIMENT_STOPS = 50_000_000  # runs × cities, since every tour is kept
EXPERIMENT_MINIMA = 2_400_000  # runs × (learning steps + 1)
EXPERIMENT_CELLS = 1024  # solvers × the cells of the sweep
CONTENDERS = 1024
LEARNING_STEPS = 1000
WORKERS = 256

OWN_STEP_SECONDS = 10  # of a user's algorithm, between two yields
OWN_RUN_SECONDS = 20  # where neither a time nor a number of steps is given
OWN_MEMORY_BYTES, OWN_OUTPUT_BYTES = 2**30, 2**20
OWN_CURVES, OWN_PARAMETERS = 12, 100
OWN_KEPT_BYTES = 8 * 2**20  # of one run's latest steps; earlier ones are made again
OWN_PROCESSES, OWN_SPARE_PROCESSES = 16, 2  # kept between steps, and of those between runs

TIMELINE_BYTES = 32 * 2**20  # checkpoints of one run
UNDO_STEPS = 100
UNDO_BYTES = 16 * 2**20

ANIMATION_FRAMES, ANIMATION_PIXELS = 120, 1280 * 720
REPLAY_SECONDS = 20  # of computing, in a run that a page or a lesson records

PAGE_EXPERIMENT_RUNS, PAGE_EXPERIMENT_STOPS = 100_000, 5_000_000  # the second is runs × cities
TABULATED_CITIES = 50  # in the paper's table on the page
TABULATED_STEPS = 10_000  # learning steps
TABULATING_SECONDS = 10
MESSAGE_BYTES = 32 * 2**20
COMMANDS_PER_SECOND = 300  # from one page; three seconds' worth may come at once
FOLLOWER_MESSAGE_BYTES, FOLLOWER_COMMANDS_PER_SECOND = 8192, 2
CHALLENGE_CITIES = 200
CHALLENGE_ROUNDS = 20  # that a tab keeps
NICKNAME_CHARACTERS = 24
POLLS, POLL_ROUNDS, POLL_CHOICES = 100, 5, 26
POLL_CHARACTERS = 300  # of a question, a choice or an answer
ROOMS = 500
ROOMS_BYTES = 2**30  # all of a server's rooms together; checkpoints may take half
UNWATCHED_EXPERIMENTS = 8  # starting another stops the one that was left longest ago
VIEWERS = 500  # of one room
IDLE_ROOM_SECONDS = 600  # with no viewer; after that its page restores it
ROOM_BYTES_PER_SECOND = 3_600_000  # to all of a room's followers together

LESSON_FILES = 200  # in a folder
LESSON_FILE_BYTES = 256 * 2**10
LESSON_IMAGE_BYTES = 5 * 2**20
LESSON_STEPS = 50
LESSON_CITIES = 1_000
LESSON_RUNS = 1_000  # of one solver in a step
LESSON_SECONDS = 60  # to work out all of one step's facts
LESSON_FORMULA_CHARACTERS = 2_000
