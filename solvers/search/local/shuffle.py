"""A random order of any number of things, in no memory: a Feistel cipher on their numbers."""

from solvers.kernel import kernel

KEYS = 2**31
_ROUNDS = 6
_LOW_BITS = 2**31 - 1  # products of such numbers cannot overflow


@kernel
def shuffled(place: int, count: int, key: int) -> int:
    """The number at this place in the order that `key` gives to 0 … count−1."""
    bits = 4  # of each half; a smaller cipher is visibly biased
    while 1 << 2 * bits < count:
        bits += 1
    mask = (1 << bits) - 1
    while True:  # the cipher permutes a power of four; go on until it lands below `count`
        left, right = place >> bits, place & mask
        for turn in range(_ROUNDS):
            mixed = ((right + 0x3779B9 * turn) ^ key) * 0x45D9F3B & _LOW_BITS
            mixed = (mixed ^ mixed >> 15) * 0x2C1B3C6D >> 24
            left, right = right, left ^ mixed & mask
        place = left << bits | right
        if place < count:
            return place
