"""A bad request gets a 4xx answer, and the server prints no traceback."""

import base64
import json
from contextlib import closing
from http.client import HTTPConnection
from io import BytesIO

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from solvers import limits
from tests.formats.samples import TSPLIB
from tests.servers import PATIENCE
from tests.stored.fixtures import NAMES, saved

FILES = [TSPLIB.encode(), b"name,lat,lon\nA,1,2\nB,3,4\n", b"0 1\n1 0\n", b"TOUR_SECTION\n1 3 2\n-1\n"]


def connection(server):
    return closing(HTTPConnection("127.0.0.1", server.port, timeout=PATIENCE))


def ask(server, path, body=None, headers={}):  # noqa: B006
    with connection(server) as line:
        line.request("GET" if body is None else "POST", path, body, headers)
        answer = line.getresponse()
        return answer.status, answer.read().decode(errors="replace")


def frames(*sizes):
    def png(size):
        Image.new("RGB", size).save(picture := BytesIO(), "PNG")
        return base64.b64encode(picture.getvalue()).decode()

    return json.dumps({"frames": [png(size) for size in sizes]})


@pytest.mark.parametrize(
    ("path", "body", "named"),
    [
        ("/api/read?cities=-1", b"1 2", "cities"),
        ("/api/read?kind=round", b"1 2", "kind"),
        ("/api/read?colour=red", b"1 2", "colour"),
        ("/api/read?cities=4", FILES[3], "4"),
        ("/api/animation", b"\xff", "JSON"),
        ("/api/animation", '{"frames": []}', "frames"),
        ("/api/animation", '{"frames": ["iVBORw0KGgo=", "\\u5357"]}', "PNG"),
        ("/api/animation", frames((2, 2), (3, 3)), "one size"),
        ("/api/animation", frames((1281, 720)), "pixels"),
        ("/api/animation", frames(*[(1, 1)] * (limits.ANIMATION_FRAMES + 1)), "limit"),
        ("/api/join?room=1&root=http://localhost/", None, "room"),
        ("/api/join?room=abcdefgh&root=http://[/", None, "root"),
        ("/api/join?room=abcdefgh&root=http://[x]/", None, "root"),
        ("/j/abcdefgh?page=nowhere", None, "page"),
    ],
    ids=lambda value: str(value)[:40],
)
def test_the_fault_is_named(server, path, body, named):
    status, text = ask(server, path, body)
    assert status == 422
    assert named in text


@pytest.mark.parametrize("path", ["/nowhere", "/static/%00", "/static/" + "x" * 300, "/lessons/nowhere"])
def test_an_unknown_path_is_not_found(server, path):
    assert ask(server, path)[0] == 404


@pytest.mark.parametrize("path", ["/api/read", "/api/animation"])
@pytest.mark.parametrize("length", ["many", "-1", "1e3", "9" * 5000, str(limits.FILE_BYTES + 1)], ids=len)
def test_a_bad_length_is_refused_without_waiting_for_the_body(server, path, length):
    assert ask(server, path, b"", {"Content-Length": length})[0] in (400, 422)


def test_a_body_of_unstated_length_is_refused_at_the_limit(server):
    status, text = ask(server, "/api/read", iter([bytes(2**20)] * (limits.FILE_BYTES // 2**20) + [b"0"]))
    assert status == 422
    assert "larger than the limit" in text


def test_an_abandoned_upload_is_no_fault_of_the_server(server):
    printed = len(server.output)
    with connection(server) as line:
        line.request("POST", "/api/read", b"1 2", {"Content-Length": "100"})
    assert ask(server, "/api/read", FILES[0])[0] == 200
    assert "Traceback" not in server.output[printed:]


@settings(max_examples=150)
@given(
    st.sampled_from([b"", *FILES * 4, *map(saved, NAMES)]),
    st.floats(0, 1),
    st.integers(0, 3),
    st.binary(max_size=20) | st.text('0123456789.,-e\n" :[]{}', max_size=6).map(str.encode),
)
def test_any_upload_is_read_or_refused(server, data, where, removed, patch):
    start = int(where * len(data))
    status, text = ask(server, "/api/read?cities=3", data[:start] + patch + data[start + removed :])
    assert status in (200, 422)
    assert json.loads(text).keys() & {"cities", "tour", "stored", "elsewhere", "error"}
