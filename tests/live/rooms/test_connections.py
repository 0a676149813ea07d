"""Rooms on a real server."""

import socket
import struct
import urllib.error
import urllib.request

import pytest
from websockets.exceptions import InvalidStatus

from app.live.rooms.tab import new_ticket
from solvers import limits
from tests.live.client import PATIENCE, Client, unpack

STEP_FRAME = b'\x81\x8f\0\0\0\0{"type":"step"}'  # masked with zeros


def test_a_page_is_sent_each_wording_once_and_no_later_than_its_first_use(server):
    with Client(server) as client:
        client.send("open")
        sent, steps = [], 0
        while steps < 5:
            news = dict(unpack(client.socket.recv(PATIENCE)))
            client.send("credit")
            sent += news.get("words", {})
            if "frame" in news:
                assert news["frame"]["sentence"]["key"] in sent
                steps = news["frame"]["step"]
                client.send("step")
    assert len(sent) == len(set(sent))


def test_a_room_outlives_its_socket(server):
    with Client(server) as first:
        first.open()
        for _ in range(3):
            first.send("step")
        step = first.until(lambda now: now["frame"]["count"] == 3)["frame"]["step"]
    with Client(server, first.ticket) as again:
        assert not again.next("welcome")["empty"]
        assert again.until(lambda now: True)["frame"]["step"] == step


def test_a_page_that_stops_drawing_is_sent_nothing_more_and_then_only_the_latest(server):
    with Client(server) as lively:
        lively.open()
        with Client(server, lively.ticket) as stalled:
            lively.send("pace", speed=4)
            lively.send("play")
            stalled.receive(credit=False)
            stalled.receive(credit=False)
            lively.until(lambda now: now["frame"]["count"] > 300)
            with pytest.raises(TimeoutError):
                stalled.receive(credit=False, timeout=0.1)
            stalled.send("credit")
            assert stalled.receive()["frame"]["count"] > 300


@pytest.mark.parametrize(
    ("message", "named"),
    [
        ("{", "JSON"),
        ('{"type": "dance"}', "dance"),
        ('{"type": "seek", "step": -1}', "step"),
        ('{"type": "set", "parameters": {"temperature": 1e9}}', "temperature"),
        ('{"type": "set", "parameters": {"temperature": NaN}}', "nan"),
        ('{"type": "set", "parameters": {"warmth": 1}}', "warmth"),
        ('{"type": "solver", "name": "oracle"}', "oracle"),
        ('{"type": "delete-city", "city": 999}', "1000"),
        ('{"type": "add-city", "place": [1e99, 0]}', "1e+99"),
        ("[" * 5000, "JSON"),
    ],
    ids=lambda text: text[:30],
)
def test_a_bad_message_is_named_and_the_run_goes_on(server, message, named):
    with Client(server) as client:
        client.open()
        client.send("play")
        client.socket.send(message)
        notice = client.next("notice")
        assert notice["error"]
        assert named in client.wording(notice["message"])
        reached = client.now["frame"]["step"]
        client.until(lambda now: now["frame"]["step"] > reached)


def test_too_many_commands_are_refused(server):
    with Client(server) as client:
        client.open()
        for _ in range(6 * limits.COMMANDS_PER_SECOND):
            client.send("point", at=None)
        assert "a second" in client.wording(client.next("notice")["message"])


def test_only_the_key_controls_a_room(server):
    with Client(server) as owner:
        owner.open()
        owner.present()
        with Client(server, {**owner.ticket, "key": ""}) as follower:
            follower.send("clear")
            assert "presenter" in follower.wording(follower.next("notice")["message"])
            assert follower.until(lambda now: True)["map"]["count"] > 0
        with Client(server, {**owner.ticket, "key": new_ticket()["key"]}) as stranger:
            assert "key" in stranger.wording(stranger.next("refused"))


def test_another_origin_cannot_connect(server):
    with pytest.raises(InvalidStatus), Client(server, origin="http://elsewhere.example"):
        pass
    with Client(server, origin=server.url) as client:
        assert client.next("welcome")


@pytest.mark.parametrize("header", [{"Host": "elsewhere.example"}, {"Origin": "http://elsewhere.example"}])
def test_another_host_or_origin_is_refused(server, header):
    with pytest.raises(urllib.error.HTTPError, match="403"):
        urllib.request.urlopen(urllib.request.Request(server.url, headers=header))


def test_a_page_that_floods_and_leaves_is_not_obeyed_to_the_end(server):
    with Client(server) as owner:
        owner.open()
        owner.present()
        with Client(server, {**owner.ticket, "key": ""}) as flooder:
            owner.until(lambda now: now["audience"] == 1)
            flooder.socket.socket.sendall(STEP_FRAME * 20_000)
            owner.send("play")
            owner.until(lambda now: now["frame"]["count"] > 3)
            flooder.socket.socket.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
            flooder.socket.close_socket()
        owner.until(lambda now: now["audience"] == 0 or now["frame"]["count"] > 60)
        assert owner.now["audience"] == 0
