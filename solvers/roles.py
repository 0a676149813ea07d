"""What a mark or a word means. The page gives each role one colour, everywhere."""

from enum import IntEnum


class Role(IntEnum):
    STATE = 0  # the solver's present state, and its descent
    LIFT = 1  # learning raising the energy; a kick
    FADE = 2  # old lifts fading or being taken back
    VALID = 3  # a valid tour, the best one, an accepted move
    INVALID = 4  # a broken constraint, a refused move
    HEAT = 5  # temperature: cooling, noise, an uphill move
    BASELINE = 6  # the original energy, or anything shown only for comparison
    ROW = 7  # the "each city once" term
    COLUMN = 8  # the "one city a stop" term
    DISTANCE = 9  # the length term; a ring's tension
    PULL = 10  # the cities' pull on a ring
    ADDED = 11
    REMOVED = 12
    FOCUS = 13  # what the user points at, or what is updated next
