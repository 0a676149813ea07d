"""A lesson as it stands once read, and checking it against its runs."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, TypeAlias, TypeVar

from app.lessons.expressions import Expression, Value
from app.lessons.facts import Facts
from app.lessons.page_faults import page_faults
from app.lessons.prose import Prose, written
from app.lessons.source_lines import AT_LINE, SourceLines
from app.lessons.step_config import StepConfig
from solvers.text import InputError, Language, Message, Text

UNTRUE = Text("The claim “{claim}” is false: {facts}.", "断言“{claim}”不成立：{facts}。")
ALSO_TRUE = Text(
    "“{claim}” is true, but its answer is not the marked one: {facts}.",
    "“{claim}”成立，但它对应的选项没有被标为正确：{facts}。",
)
Translated = TypeVar("Translated")
QuestionKind: TypeAlias = Literal["choice", "open", "none"]


def in_language(versions: Mapping[Language, Translated], wanted: Language) -> tuple[Language, Translated]:
    """Or in the one language that there is."""
    language = wanted if wanted in versions else next(iter(versions))
    return language, versions[language]


@dataclass(frozen=True)
class Wording:
    title: str
    question: Prose  # with its introduction; in a step that asks nothing, all that precedes the explanation
    choices: tuple[Prose, ...]  # empty, unless the question's kind is "choice"
    task: Prose  # false if it is empty
    explanation: Prose  # likewise; only a choice must have one

    @property
    def passages(self) -> tuple[Prose, ...]:
        return (self.question, *self.choices, self.task, self.explanation)


@dataclass(frozen=True)
class Claim:
    line: int
    expression: Expression
    expected: bool = True  # a wrong answer's condition must be false


@dataclass(frozen=True)
class Step:
    block: SourceLines
    config: StepConfig
    facts: Facts
    claims: tuple[Claim, ...]
    question_kind: QuestionKind
    answer: int | None  # the right choice
    wordings: Mapping[Language, Wording]

    @property
    def line(self) -> int:
        return self.block.first

    def faults(self) -> Iterator[Message]:
        """Each claim that the runs do not bear out, and any number that they cannot supply."""
        try:
            yield from filter(None, map(self._fault, self.claims))
            for words in self.wordings.values():
                for prose in words.passages:
                    prose.filled(self.facts)
        except InputError as error:
            yield AT_LINE(line=self.line, cause=error.message)

    def _fault(self, claim: Claim) -> Message | None:
        used: dict[str, Value] = {}
        if bool(claim.expression(lambda name: used.setdefault(name, self.facts(name)))) == claim.expected:
            return None
        facts = ", ".join(f"{name} = {written(value)}" for name, value in used.items())
        cause = (UNTRUE if claim.expected else ALSO_TRUE)(claim=claim.expression.source, facts=facts)
        return AT_LINE(line=claim.line, cause=cause)


@dataclass(frozen=True)
class Cover:
    title: str
    summary: Prose


@dataclass(frozen=True)
class Lesson:
    covers: Mapping[Language, Cover]
    steps: tuple[Step, ...]

    @property
    def passages(self) -> list[Prose]:
        worded = [words.passages for step in self.steps for words in step.wordings.values()]
        return [cover.summary for cover in self.covers.values()] + [each for part in worded for each in part]

    def faults(self, folder: Path) -> Iterator[Message]:
        """All that the checker reports of a lesson that opens."""
        for prose in self.passages:
            yield from prose.faults(folder)
        for step in self.steps:
            for key, cause in page_faults(step.config):
                yield AT_LINE(line=step.block.line_of(key), cause=cause)
            yield from step.faults()
