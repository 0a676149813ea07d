"""Who is told what about a tab's polls. The presenter gets the record to keep, and followers the question."""

import asyncio
from collections.abc import Callable, Iterable

from app.live.protocol.commands.polls import (
    Ask,
    AskStep,
    ControlPoll,
    ExportPolls,
    PollCommand,
    RestorePolls,
    SetTruth,
    Vote,
)
from app.live.protocol.replies import Reply
from app.live.rooms.polls.record import PollRecord
from app.live.rooms.polls.tally import bars, polls_csv
from app.live.rooms.viewer import Viewer

_REPORT_SECONDS = 0.1  # votes that come within this time reach the presenter together


class Polling:
    def __init__(self, viewers: Callable[[bool], Iterable[Viewer]]) -> None:
        """`viewers` gives those who control the tab's rooms, or those who follow them."""
        self._viewers = viewers
        self._record = PollRecord()
        self._begun = False  # until then, the presenter's tab may know more than the server
        self._report: asyncio.TimerHandle | None = None
        self._announced: Reply | None = None

    def welcome(self, viewer: Viewer) -> None:
        if not viewer.controls:
            viewer.send(self._for_followers())
        elif self._begun:
            _send([viewer], self._for_presenter(), self._other_polls())

    def handle(self, viewer: Viewer, command: PollCommand) -> None:
        record = self._record
        match command:
            case Vote():
                return self._count(viewer, command)
            case ExportPolls():
                return viewer.send(Reply("pollsCsv", polls_csv(record.polls.values())))
            case RestorePolls() if not self._begun:
                record.restore(command)
            case AskStep(question=question) if (question and question.lesson) != record.step:
                record.go_to_step(question)
            case Ask():
                record.ask(command.question)
            case ControlPoll():
                record.control(command)
            case SetTruth():
                record.set_truth(command)
            case _:
                return None
        self._begun = True
        return self._announce()

    def _count(self, viewer: Viewer, vote: Vote) -> None:
        self._record.count(vote)
        viewer.send(Reply("voted", vote.model_dump(include={"poll", "round", "answer"})))
        if not self._report:
            self._report = asyncio.get_running_loop().call_later(_REPORT_SECONDS, self._report_votes)

    def _report_votes(self) -> None:
        self._report = None
        _send(self._viewers(True), self._for_presenter())

    def _announce(self) -> None:
        _send(self._viewers(True), self._for_presenter(), self._other_polls())
        if (news := self._for_followers()) != self._announced:
            self._announced = news
            _send(self._viewers(False), news)

    def _public(self) -> dict[str, object] | None:
        if not (poll := self._record.shown):
            return None
        asked = {"question": poll.question.model_dump(), "round": len(poll.rounds), "state": poll.state}
        result = {"bars": bars(poll), "totals": list(map(len, poll.rounds)), "truth": poll.truth}
        return {"id": poll.id, **asked, "result": result if poll.state == "revealed" else None}

    def _for_followers(self) -> Reply:
        return Reply("poll", self._public())

    def _for_presenter(self) -> Reply:
        public, poll = self._public(), self._record.shown
        return Reply("poll", {**public, "record": poll.model_dump()} if public and poll else None)

    def _other_polls(self) -> Reply:
        """Apart from the one shown, since votes do not change them."""
        record = self._record
        others = [poll.model_dump() for poll in record.polls.values() if poll is not record.shown]
        return Reply("otherPolls", {"polls": others, "step": record.step and record.step.model_dump()})


def _send(viewers: Iterable[Viewer], *replies: Reply) -> None:
    encoded = {reply.topic: reply.encoded() for reply in replies}
    for viewer in viewers:
        for topic, packets in encoded.items():
            viewer.send_encoded(topic, packets)
