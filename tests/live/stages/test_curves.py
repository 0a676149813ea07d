import numpy as np

from app.live.protocol.topics import Topics
from app.live.stages.curves import CurveFeed
from solvers.clock import STEP, Clock
from solvers.trace import new_trace, record
from tests.live.client import unpack


def drawn(topics):
    """The steps and values that a page would hold."""
    bodies = [body for _, body in unpack(b"".join(topics.contents()["curves"].packets))]
    return [np.concatenate([body[field] for body in bodies]) for field in ("steps", "values")]


def test_a_crowd_gets_true_lows_and_highs_and_a_paused_controller_gets_everything(monkeypatch):
    monkeypatch.setattr("app.live.stages.curves._ADDITION_SECONDS", 0)
    monkeypatch.setattr("app.live.stages.curves._SPARING_SECONDS", 0)
    truth = np.random.default_rng(0).normal(size=9000).astype(np.float32)
    trace, clock, feed, topics = new_trace(1), Clock(), CurveFeed("curves"), Topics()
    topics.for_crowd = Topics()
    for step, value in enumerate(truth):
        clock.counts[STEP] = step
        record(trace, clock, 0, float(value), 0)
        if step % 500 == 499:
            feed.publish(topics, trace, moving=True)
    for steps, values in (drawn(topics), drawn(topics.for_crowd)):
        assert (np.diff(steps.astype(int)) > 0).all()
        assert (values == truth[steps]).all()
        assert (values.min(), values.max()) == (truth.min(), truth.max())
    assert len(drawn(topics.for_crowd)[0]) < len(drawn(topics)[0]) / 4
    feed.publish(topics, trace, moving=False)
    assert (drawn(topics)[0] == trace.curve(0)["step"]).all()
