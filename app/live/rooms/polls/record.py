"""A tab's polls, and the rules for changing them. At most one is shown at a time."""

import hashlib
import secrets

from app.live.protocol.commands.connection import LessonStep
from app.live.protocol.commands.polls import ControlPoll, Poll, Question, RestorePolls, SetTruth, Vote
from solvers import limits
from solvers.text import InputError, Text

CLOSED = Text("The poll has closed, so this answer was not counted.", "投票已结束，这个回答没有计入。")
NO_SUCH_POLL = Text("That poll has been discarded.", "该投票已被删除。")
TOO_MANY_POLLS = Text(
    "A tab keeps at most {limit} polls. Export them, and discard some.",
    "一个标签页最多保存 {limit} 个投票。请先导出，再删除一些。",
)
TOO_MANY_ROUNDS = Text("A question can be voted on {limit} times.", "一个问题最多投票 {limit} 轮。")
TOO_MANY_VOTERS = Text("This poll already has {limit} answers.", "这个投票已有 {limit} 个回答。")


class PollRecord:
    def __init__(self) -> None:
        self.polls: dict[str, Poll] = {}
        self.step: LessonStep | None = None  # whose question was last put to the class
        self._shown: str | None = None

    @property
    def shown(self) -> Poll | None:
        return self.polls.get(self._shown or "")

    def restore(self, kept: RestorePolls) -> None:
        self.polls = {poll.id: poll for poll in sorted(kept.polls, key=lambda poll: poll.number)}
        self._shown, self.step = kept.shown, kept.step

    def ask(self, question: Question) -> None:
        if len(self.polls) >= limits.POLLS:
            raise InputError(TOO_MANY_POLLS(limit=limits.POLLS))
        number = 1 + max((poll.number for poll in self.polls.values()), default=0)
        self._shown = secrets.token_urlsafe(9)
        self.polls[self._shown] = Poll(id=self._shown, number=number, question=question, rounds=({},))

    def go_to_step(self, question: Question | None) -> None:
        """A step's poll is shown on arriving there, and put away on leaving. If unanswered, it is dropped."""
        if left := self._of_step():
            if left is self.shown:
                self._shown = None
            if not any(left.rounds):
                del self.polls[left.id]
        self.step = question.lesson if question else None
        earlier = self._of_step()
        if question and earlier and len(earlier.question.choices) == len(question.choices):
            self._shown = earlier.id
        elif question:
            self.ask(question)

    def control(self, command: ControlPoll) -> None:
        """An action that does not suit the poll's state does nothing, as when a button is pressed twice."""
        poll = self._find(command.poll)
        match command.action, poll.state:
            case "close", "open":
                self._change(poll, state="closed")
            case "reopen", "closed":
                self._change(poll, state="open")
            case "reveal", _:
                self._change(poll, state="revealed")
            case "again", "revealed":
                if len(poll.rounds) >= limits.POLL_ROUNDS:
                    raise InputError(TOO_MANY_ROUNDS(limit=limits.POLL_ROUNDS))
                self._change(poll, state="open", rounds=(*poll.rounds, {}))
            case "show", _:
                self._shown = poll.id
            case "hide", _ if poll is self.shown:
                self._shown = None
            case "discard", _:
                del self.polls[poll.id]

    def set_truth(self, command: SetTruth) -> None:
        poll = self._find(command.poll)
        poll.question.check(command.truth)
        self._change(poll, truth=command.truth)

    def count(self, vote: Vote) -> None:
        poll = self.shown
        if not poll or (poll.id, len(poll.rounds), poll.state) != (vote.poll, vote.round, "open"):
            raise InputError(CLOSED())
        poll.question.check(vote.answer)
        # The presenter holds these names. They differ from poll to poll, so no phone can be traced.
        voter = hashlib.sha256(f"{poll.id} {vote.phone}".encode()).hexdigest()[:12]
        answers = poll.rounds[-1]
        if voter not in answers and len(answers) >= limits.VIEWERS:
            raise InputError(TOO_MANY_VOTERS(limit=limits.VIEWERS))
        answers[voter] = vote.answer

    def _of_step(self) -> Poll | None:
        asked = (poll for poll in reversed(self.polls.values()) if poll.question.lesson == self.step)
        return next(asked, None) if self.step else None

    def _find(self, name: str) -> Poll:
        if name not in self.polls:
            raise InputError(NO_SUCH_POLL())
        return self.polls[name]

    def _change(self, poll: Poll, **fields: object) -> None:
        self.polls[poll.id] = poll.model_copy(update=fields)
