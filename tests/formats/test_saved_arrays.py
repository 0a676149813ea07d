import contextlib
import io

import numpy as np
import pytest
from scipy.io import savemat

from solvers.text import InputError
from tests.formats.samples import POINTS, read, refusal


def saved(save, *arguments, **options):
    save(file := io.BytesIO(), *arguments, **options)
    return file.getvalue()


XS, YS = np.array(POINTS).T
FILES = [
    saved(np.save, POINTS),
    saved(np.save, np.asfortranarray(POINTS, dtype=">f4")),
    saved(savemat, {"n": 3, "title": "three", "cities": POINTS}),
    saved(savemat, {"y": YS, "x": XS}, do_compression=True),
]


@pytest.mark.parametrize("data", FILES, ids=range(len(FILES)))
def test_an_array_is_read_and_a_damaged_one_gives_a_message(data):
    assert read(data).cities.points.tolist() == POINTS
    for place in range(0, len(data), 3):
        with contextlib.suppress(InputError):
            read(data[:place] + b"\xff" + data[place + 1 :])
    assert "damaged" in refusal(data[:-9])


def test_no_pickle_is_opened_and_no_claimed_size_is_believed():
    assert "plain numbers" in refusal(saved(np.save, np.array([[1, None]])))
    assert "damaged" in refusal(FILES[0].replace(b"(3, 2), }" + b" " * 11, b"(300000000000, 2), }"))
    assert "limit" in refusal(saved(savemat, {"a": np.zeros((300_000, 2), "u1")}, do_compression=True))
