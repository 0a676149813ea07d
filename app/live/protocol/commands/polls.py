"""Commands about polls. A poll belongs to a tab and not to one of its pages, so they reach no stage."""

from typing import Annotated, Literal, Self, TypeAlias

from pydantic import Field, StrictInt, StringConstraints, model_validator

from app.live.protocol.commands.connection import LessonStep
from app.live.protocol.commands.fields import Word
from solvers import limits
from solvers.text import InputError, Text
from solvers.validation import Model

TOO_FEW_CHOICES = Text("Give at least two choices, or none.", "请给出至少两个选项，或者不给选项。")
UNFIT = {
    "choice": Text("Pick one of the choices.", "请从选项中选择一个。"),
    "open": Text("Type an answer first.", "请先输入回答。"),
    "length": Text("A length is a number above 0.", "长度必须是大于 0 的数。"),
}

Line = Annotated[str, StringConstraints(strip_whitespace=True, max_length=limits.POLL_CHARACTERS)]
Answer: TypeAlias = StrictInt | Annotated[float, Field(strict=True)] | Line  # a choice is given by its index
Round = Annotated[dict[Word, Answer], Field(max_length=limits.VIEWERS)]  # by voter


class Question(Model):
    kind: Literal["choice", "open", "length"]
    text: Line
    choices: Annotated[tuple[Line, ...], Field(max_length=limits.POLL_CHOICES)] = ()
    lesson: LessonStep | None = None
    cities: Word = ""  # the page's fingerprint of the cities whose tour is meant

    @model_validator(mode="after")
    def _offers_a_choice(self) -> Self:
        if self.kind == "choice" and len(self.choices) < 2:
            raise InputError(TOO_FEW_CHOICES())
        return self

    def check(self, answer: Answer) -> None:
        match self.kind, answer:
            case "choice", int(index) if 0 <= index < len(self.choices):
                return
            case "length", int(length) | float(length) if 0 < length <= limits.MAGNITUDE:
                return
            case "open", str(text) if text:
                return
        raise InputError(UNFIT[self.kind]())


class Poll(Model):
    id: Word
    number: int  # polls are listed in this order
    question: Question
    state: Literal["open", "closed", "revealed"] = "open"
    rounds: Annotated[tuple[Round, ...], Field(min_length=1, max_length=limits.POLL_ROUNDS)]
    truth: Answer | None = None

    @model_validator(mode="after")
    def _answers_fit(self) -> Self:
        for answers in self.rounds:
            for answer in answers.values():
                self.question.check(answer)
        if self.truth is not None:
            self.question.check(self.truth)
        return self


class Ask(Model):
    type: Literal["ask"]
    question: Question


class AskStep(Model):
    """The question of the lesson step that is being presented, if there is one."""

    type: Literal["ask-step"]
    question: Question | None


class ControlPoll(Model):
    type: Literal["poll"]
    poll: Word
    action: Literal["close", "reopen", "reveal", "again", "show", "hide", "discard"]


class SetTruth(Model):
    type: Literal["poll-truth"]
    poll: Word
    truth: Answer


class RestorePolls(Model):
    """What the presenter's tab has kept. A server that still has the polls ignores it."""

    type: Literal["restore-polls"]
    polls: Annotated[tuple[Poll, ...], Field(max_length=limits.POLLS)]
    shown: Word | None
    step: LessonStep | None


class ExportPolls(Model):
    type: Literal["export-polls"]


class Vote(Model):
    type: Literal["vote"]
    phone: Word  # the phone's secret
    poll: Word
    round: int  # counted from 1
    answer: Answer


PollCommand: TypeAlias = Ask | AskStep | ControlPoll | SetTruth | RestorePolls | ExportPolls | Vote
