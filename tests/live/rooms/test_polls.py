import csv
from contextlib import ExitStack

import pytest

from app.live.protocol.commands.polls import Poll
from app.live.rooms.polls.tally import bars
from tests.live.client import Client
from tests.live.rooms.test_presenting import follower
from tests.servers import Server

CHOICE = {"kind": "choice", "text": "Which?", "choices": ["=left", "right"]}


def ask(teacher, question=CHOICE):
    teacher.send("ask", question=question)
    return teacher.next("poll")["id"]


def vote(phone, poll, answer, key="a", round=1):
    """The refusal, if any."""
    phone.send("vote", phone=key, poll=poll, round=round, answer=answer)
    while not {"voted", "notice"} & (news := phone.receive()).keys():
        pass
    return phone.wording(news["notice"]["message"]) if "notice" in news else None


def control(teacher, poll, action):
    teacher.send("poll", poll=poll, action=action)
    teacher.next("otherPolls")
    return teacher.now["poll"]


def counts(poll):
    return [bar["counts"] for bar in poll["result"]["bars"]]


def test_a_phone_counts_once_and_learns_nothing_before_the_reveal(server, teacher):
    poll = ask(teacher)
    teacher.send("poll-truth", poll=poll, truth=1)
    teacher.next("otherPolls")
    with follower(server, teacher) as phone, follower(server, teacher) as other_tab:
        assert vote(phone, poll, 0) is vote(other_tab, poll, 1) is None
        control(teacher, poll, "close")
        assert "closed" in vote(phone, poll, 0)
        assert phone.now["poll"].keys() == {"id", "question", "round", "state", "result"}
        assert phone.now["poll"]["result"] is None
        assert "otherPolls" not in phone.now
        phone.send("poll", poll=poll, action="reveal")
        assert "Only the presenter" in phone.wording(phone.next("notice")["message"])
        control(teacher, poll, "reveal")
        assert counts(phone.next("poll")) == [[0], [1]]

        control(teacher, poll, "again")
        assert control(teacher, poll, "again")["round"] == 2
        assert "closed" in vote(other_tab, poll, 0)
        assert vote(other_tab, poll, 0, round=2) is None
    assert counts(control(teacher, poll, "reveal")) == [[0, 1], [1, 0]]
    teacher.send("export-polls")
    assert list(csv.reader(teacher.next("pollsCsv").splitlines()))[1:] == [
        ["1", "Which?", "1", "right", "right"],
        ["1", "Which?", "2", "'=left", "right"],
    ]


@pytest.mark.parametrize(
    ("kind", "answers"), [("choice", [2, -1, "left", 0.5]), ("length", [0, "7", 1e31]), ("open", [" ", 3])]
)
def test_an_unfit_answer_is_refused(server, teacher, kind, answers):
    poll = ask(teacher, {**CHOICE, "kind": kind})
    with follower(server, teacher) as phone:
        assert all(vote(phone, poll, answer) for answer in answers)
    assert control(teacher, poll, "reveal")["result"]["totals"] == [0]


def test_200_phones_vote_and_none_hears_of_another(server, teacher):
    poll = ask(teacher)
    with ExitStack() as stack:
        phones = [stack.enter_context(follower(server, teacher)) for _ in range(200)]
        for phone in phones:
            phone.until(lambda now: now.get("poll"))
        for index, phone in enumerate(phones):
            phone.send("vote", phone=str(index), poll=poll, round=1, answer=int(index < 50))
        teacher.until(lambda now: len(now["poll"]["record"]["rounds"][0]) == 200)
        for phone in phones:
            phone.send("ping")
        for phone in phones:
            heard = []
            while "pong" not in heard:
                heard += phone.receive()
            assert (heard.count("voted"), heard.count("poll")) == (1, 0)
        control(teacher, poll, "reveal")
        assert all(counts(phone.next("poll")) == [[150], [50]] for phone in phones)


def test_the_presenter_restores_the_answers_of_phones_that_have_gone():
    with Server() as server:
        with Client(server) as teacher:
            teacher.open()
            teacher.present()
            poll = ask(teacher)
            with follower(server, teacher) as phone:
                vote(phone, poll, 0, key="gone")
                vote(phone, poll, 0, key="asleep")
            record = teacher.until(lambda now: len(now["poll"]["record"]["rounds"][0]) == 2)["poll"]["record"]
        server.restart()
        with Client(server, teacher.ticket) as teacher:
            teacher.open()
            teacher.send("restore-polls", polls=[record], shown=poll, step=None)
            teacher.present()
            with follower(server, teacher) as phone:
                assert phone.next("poll")["state"] == "open"
                vote(phone, poll, 1, key="asleep")
            teacher.send("restore-polls", polls=[record], shown=poll, step=None)  # a reload, now out of date
            assert counts(control(teacher, poll, "reveal")) == [[1], [1]]


def tallied(kind, answers, truth=None):
    rounds = [{str(index): answer for index, answer in enumerate(answers)}]
    poll = Poll(id="p", number=1, question={"kind": kind, "text": "?"}, rounds=rounds, truth=truth)
    return [(bar.label, *bar.counts, bar.right) for bar in bars(poll)]


def test_a_wild_guess_does_not_squeeze_the_histogram():
    assert tallied("length", [300, 310, 349.9, 350, 420, 1e9], truth=480) == [
        ("300–350", 3, False),
        ("350–400", 1, False),
        ("400–450", 1, False),
        ("450–500", 0, True),
        ("≥ 500", 1, False),
    ]


@pytest.mark.parametrize("guesses", [[5], [0.3, 0.3], [1e-300, 1e30], [1e30], [0.1, 0.7]])
def test_a_histogram_counts_every_guess(guesses):
    assert sum(count for _, count, _ in tallied("length", guesses)) == len(guesses)


def test_typed_answers_are_grouped_with_the_commonest_first():
    assert tallied("open", ["up", "A ring", "a  RING"]) == [("A ring", 2, False), ("up", 1, False)]
