"""Whatever a file or a link holds, opening it gives a result or an `InputError`."""

import base64
import json
import zlib
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.live.protocol.commands.run import Open
from app.live.stages.opening import open_stage
from solvers import InputError, limits, stored
from solvers.runs.solving import result_of
from tests.live.stages.driver import SERVICES, posted, say
from tests.stored.fixtures import NAMES, link, saved

ODD_VALUES = [None, True, -1, 0, 1, 3, 0.5, 1e30, 1e308, 1e-320, 2**53 - 1, 10**30, "", "som", [], {}, [[]]]
MOST_EDITS = [{"step": each // limits.EDITS_AT_ONE_STEP} for each in range(limits.EDITS)]
MANY_CITIES = {"kind": "cities", "points": [[0, 0]] * 2000}


def places(value):
    """Each container and key in a JSON document, but only the start of a long list."""
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(min(len(value), 3)):
            yield value, key
            yield from places(value[key])


@st.composite
def altered_documents(draw):
    document = json.loads(saved(draw(st.sampled_from(NAMES))))
    container, key = draw(st.sampled_from(list(places(document))))
    if draw(st.integers(0, 9)):
        container[key] = draw(st.sampled_from(ODD_VALUES))
    else:
        del container[key]
    return json.dumps(document)


@st.composite
def spliced(draw, original):
    data = original(draw(st.sampled_from(NAMES)))
    start = draw(st.integers(0, len(data)))
    patch = draw(st.text(max_size=4) if isinstance(data, str) else st.binary(max_size=4))
    return data[:start] + patch + data[start + draw(st.sampled_from([0, 1, 4, len(data)])) :]


def changed(name, run=None, **fields):
    document = json.loads(saved(name))
    return json.dumps(document | fields | {"run": document["run"] | (run or {})}).encode()


def as_link(data):
    return stored.LINK_MARK + base64.urlsafe_b64encode(zlib.compress(data)).decode()


def opened(data):
    return open_stage(None, Open(type="open", stored=data.decode()), SERVICES)


def check_reopens(result):
    assert stored.from_file(stored.to_file(result).encode()) == result


@settings(max_examples=200)
@given(st.binary() | spliced(saved))
def test_any_bytes_open_or_are_refused(data):
    with suppress(InputError):
        check_reopens(stored.from_file(data))


@settings(max_examples=200)
@given(st.text() | spliced(link) | spliced(saved).map(as_link))
def test_any_link_opens_or_is_refused(text):
    with suppress(InputError):
        check_reopens(stored.from_link(text))


@settings(max_examples=300)
@given(altered_documents())
def test_an_altered_run_plays_in_a_room_or_is_refused(text):
    try:
        stage = opened(text.encode())
    except InputError:
        return
    with suppress(InputError):
        stage.player.work()
    assert posted(stage)["frame"]["step"] == stage.timeline.playhead.step
    check_reopens(result_of(stage.timeline.playhead))


@pytest.mark.parametrize(
    ("data", "named"),
    [
        (changed("som", {"format": 2}), "newer Tourscape"),
        (changed("som", steps=2**53), "steps"),
        (changed("som", steps=-1), "steps"),
        (changed("som", tour=[0, 1, 2, 3, 3]), "each of the 5 cities"),
        (changed("som", tour=[0, 1, 2, 3, 10**30]), "each of the 5 cities"),
        (changed("som", {"edits": [{"step": 0}] * (limits.EDITS + 1)}), "edits"),
        (changed("som", {"edits": [{"step": 0}] * (limits.EDITS_AT_ONE_STEP + 1)}), "One step"),
        (changed("som", {"edits": MOST_EDITS, "problem": MANY_CITIES}, tour=None), "keeps 5000 edits"),
        (changed("som", {"edits": [{"step": 2}, {"step": 1}]}), "order"),
        (changed("som", {"edits": [{"step": -1}]}), "step"),
        (changed("queens", tour=list(range(8))), "no cities"),
        (b'{"run":' * 100_000, "JSON"),
        (saved("som").replace(b'"points":', b'"points":' + b"[" * 90 + b"]" * 90 + b',"matrix":'), "rows"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_fault_is_named_in_a_file_and_in_a_link(data, named):
    with pytest.raises(InputError, match=named):
        stored.from_file(data)
    with pytest.raises(InputError, match=named):
        stored.from_link(as_link(data))


@pytest.mark.parametrize("claim", [0.001, -5, None])
def test_a_recorded_length_is_always_its_tours(claim):
    assert stored.from_file(changed("som", length=claim)).length == pytest.approx(
        json.loads(saved("som"))["length"]
    )
    assert stored.from_file(changed("som", length=claim, tour=None)).length is None


def test_an_unknown_solver_keeps_its_result_but_cannot_be_played():
    data = changed("som", {"solver": "ants"})
    assert stored.from_file(data).tour == json.loads(saved("som"))["tour"]
    with pytest.raises(InputError, match="no solver “ants”"):
        opened(data)


def test_another_revision_still_plays():
    stage = opened(changed("som", {"revision": 99}))
    say(stage, "seek", step=5)
    assert posted(stage)["frame"]["step"] == 5


def test_the_way_to_an_absurd_step_shows_the_saved_tour_and_can_be_left():
    stage = opened(changed("iterated", steps=limits.STEPS))
    assert stage.player.work()
    assert posted(stage)["recorded"]["tour"] == json.loads(saved("iterated"))["tour"]
    say(stage, "reset")
    assert posted(stage)["frame"]["step"] == 0


def test_thousands_of_edits_do_not_all_fall_into_one_slice():
    edits = [{"step": step, "parameters": {"distance_weight": 1}} for step in range(1, limits.EDITS)]
    stage = opened(changed("boltzmann", {"edits": edits}))
    assert stage.player.work()
    assert stage.timeline.playhead.edits_applied == 1


@pytest.mark.parametrize(
    "edit",
    [
        {"action": {"name": "explode"}},
        {"action": {"name": "set-neuron", "values": [99, 0, 1]}},
        {"parameters": {"nonsense": 1}},
        {"parameters": {"temperature": -1}},
        {"move": {"city": 0, "place": [0, 0]}},
    ],
)
def test_a_run_stops_at_a_bad_edit_and_can_be_rewound(edit):
    stage = opened(changed("hopfield", {"edits": [{"step": 5, **edit}]}))
    with pytest.raises(InputError):
        say(stage, "seek", step=10)
    frame = posted(stage)["frame"]
    assert frame["step"] == frame["frontier"] == 5
    with pytest.raises(InputError):
        say(stage, "step")
    say(stage, "seek", step=2)
    assert posted(stage)["frame"]["step"] == 2
