import csv
import json

import pytest

from app.embedding import Framing
from app.live.stages.examples import example
from app.routes.joining import class_addresses
from app.settings import ServerSettings
from solvers.stored import from_file
from tests.live.client import Client


def follower(server, teacher):
    return Client(server, {**teacher.ticket, "key": ""})


def test_a_room_cannot_be_followed_unless_it_is_presented(server):
    with Client(server) as private:
        private.open()
        with follower(server, private) as curious:
            assert "not running" in curious.wording(curious.next("refused"))


def test_a_late_joiner_gets_the_present_step_and_can_branch_from_it(server, teacher):
    teacher.send("next-minimum")
    step = teacher.until(lambda now: now["best"]["length"])["frame"]["step"]
    with follower(server, teacher) as late:
        assert late.until(lambda now: True)["frame"]["step"] == step
        late.send("branch")
        assert from_file(late.next("handover").encode()).steps == step


def test_the_server_measures_a_challenge_and_keeps_nicknames_apart_and_inert(server, teacher):
    teacher.send("challenge", open=True)
    teacher.until(lambda now: len(now["challenge"] or ()) > 2)
    order = list(range(teacher.now["map"]["count"]))
    with follower(server, teacher) as first, follower(server, teacher) as second:
        first.send("submit", entrant="1", nickname="=1+1", tour=order)
        assert not first.next("notice")["error"]
        for nickname, tour, fault in [
            (" =1+1 ", order, "already"),
            ("b", [0] * len(order), "once"),
            (" ", order, "nickname"),
        ]:
            second.send("submit", entrant="2", nickname=nickname, tour=tour)
            assert fault in second.wording(second.next("notice")["message"])
    teacher.send("board")
    rows = list(csv.reader(teacher.next("export")["text"].splitlines()))
    [entry] = [row for row in rows if row[2] == "person"]
    assert (entry[1], float(entry[3])) == ("'=1+1", pytest.approx(example().problem.length(order)))


def test_a_phone_that_slept_catches_up_and_learns_nobodys_tour(server, teacher):
    order = list(range(teacher.now["map"]["count"]))
    teacher.send("challenge", open=True)
    with follower(server, teacher) as sleeper, follower(server, teacher) as awake:
        sleeper.until(lambda now: now["round"])
        teacher.send("challenge", open=False)
        teacher.send("challenge", open=True)
        awake.until(lambda now: now["round"] and now["round"]["number"] == 2)
        awake.send("submit", entrant="secret", nickname="Ann", tour=order, round=2)
        [entry] = teacher.until(lambda now: now["rounds"] and now["rounds"][-1]["entries"])["rounds"][1][
            "entries"
        ]
        sleeper.send("submit", entrant="other", nickname="Bo", tour=order, round=1)
        assert sleeper.next("notice")["error"]
        known = sleeper.until(lambda now: "Ann" in repr(now["challenge"]))
        assert "rounds" not in known
        assert entry["entrant"] not in repr(known)


def test_followers_are_told_when_the_presenter_goes_and_comes_back(server):
    with Client(server) as teacher:
        teacher.open()
        teacher.present()
        with follower(server, teacher) as phone:
            assert not phone.next("presenterAway")
            teacher.socket.close()
            assert phone.next("presenterAway")
            with Client(server, teacher.ticket):
                assert not phone.next("presenterAway")


def test_a_join_link_on_loopback_says_that_it_is_local(server):
    answer = json.loads(server.get(f"/api/join?room=abcdefgh&root={server.url}/course/"))
    assert (answer["link"], answer["local"]) == (f"{server.url}/course/j/abcdefgh", True)


def test_the_class_is_sent_to_the_address_that_the_server_was_given():
    assert class_addresses(ServerSettings()) == []
    assert class_addresses(ServerSettings(host="lab.example", port=81)) == ["http://lab.example:81/"]
    assert class_addresses(ServerSettings(public_url="https://example.edu/t/")) == ["https://example.edu/t/"]


def test_an_embedded_page_hides_or_shows_the_named_controls():
    assert Framing.asked_by({"embed": "", "hide": "play"}).withheld("play")
    assert not Framing.asked_by({"embed": "", "hide": "play"}).withheld("step")
    assert Framing.asked_by({"embed": "", "show": "step,parameter:rate"}).shown >= {"step", "parameters"}
    assert Framing.asked_by({"embed": "", "show": "step"}).withheld("play")
