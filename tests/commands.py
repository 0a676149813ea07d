"""What the tests of the command line share."""

import json

import pytest

# A 6 by 4 rectangle with the middles of its long sides, out of order: the shortest tour is 20 long.
RECTANGLE = "name,x,y\nAsh,0,0\nBirch,6,4\nCedar,3,0\nElm,0,4\nFir,6,0\nOak,3,4\n"


def printed_object(done):
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout, parse_constant=pytest.fail)
