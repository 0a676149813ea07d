import copy
import sys

import numpy as np
import pytest
from numba.core import boxing, pythonapi, types

from solvers.kernel import allocating_kernel, kernel
from solvers.runtime.generator import new_generator


def draw(rng):
    return rng.random()


@pytest.mark.parametrize("compiled", [kernel, allocating_kernel])
def test_a_kernel_draws_numpys_numbers_and_keeps_no_reference(compiled):
    rng, drawn = copy.deepcopy(new_generator(7)), compiled(draw)
    numbers, references = [drawn(rng)], sys.getrefcount(rng)
    numbers += [drawn(rng) for _ in range(20)]
    assert sys.getrefcount(rng) == references
    assert numbers == np.random.default_rng(7).random(21).tolist()


def test_other_code_in_the_process_keeps_numbas_own_handling():
    unbox = pythonapi._unboxers.lookup(types.NumPyRandomGeneratorType)
    assert unbox is boxing.unbox_numpy_random_generator
