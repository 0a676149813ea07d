"""Comparing solver states."""

import dataclasses

import numpy as np

from solvers.clock import set_limits


def fingerprint(playhead):
    """All of a state, as comparable values, apart from the limits that its driver set last."""
    state = playhead.copy().state
    set_limits(state.clock, {})
    return _plain(state)


def _plain(value):
    if dataclasses.is_dataclass(value):
        return {field.name: _plain(getattr(value, field.name)) for field in dataclasses.fields(value)}
    if isinstance(value, tuple | list):
        return [_plain(each) for each in value]
    if isinstance(value, np.random.Generator):
        return value.bit_generator.state
    return value.tobytes() if isinstance(value, np.ndarray | np.void) else value
