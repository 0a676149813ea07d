"""Reading a lesson's file: TOML blocks, each followed by its words in one language or both."""

import re
import tomllib
from collections.abc import Collection
from typing import Any, NamedTuple

from app.lessons.expressions import Expression
from app.lessons.facts import Facts
from app.lessons.lesson import Claim, Cover, Lesson, QuestionKind, Step, Wording
from app.lessons.prose import Prose
from app.lessons.source_lines import LineError, SourceLines
from app.lessons.step_config import StepConfig
from solvers import limits
from solvers.text import LANGUAGES, InputError, Language, Text

FORMAT = 1

TOO_LARGE = Text("The file is larger than {limit} KB.", "文件超过了 {limit} KB。")
NOT_UTF8 = Text("Save the file as UTF-8.", "请把文件保存为 UTF-8 编码。")
NO_FORMAT = Text(
    "A lesson begins with a ```toml block that holds only “format = 1”.",
    "课程文件必须以一个 ```toml 块开头，块中只写“format = 1”。",
)
NEWER = Text("Format {format} needs a newer Tourscape.", "格式 {format} 需要更新版本的 Tourscape。")
STEP_COUNT = Text("A lesson has from 1 to {limit} steps.", "一节课应有 1 到 {limit} 步。")
UNCLOSED = Text("This block has no closing ```.", "这个块缺少结尾的 ```。")
BAD_FENCE = Text(
    "A block opens with a line that is exactly ```toml, and closes with one that is exactly ```.",
    "块的第一行必须恰好是 ```toml，最后一行必须恰好是 ```。",
)
NOT_TOML = Text("This is not valid TOML: {error}.", "这不是有效的 TOML：{error}。")
NO_LANGUAGE = Text(
    "After a block, put “@en” or “@zh” on a line of its own, each at most once.",
    "块之后请单独用一行写“@en”或“@zh”，每种最多一次。",
)
NO_TITLE = Text("A title comes first, after “#” or “##”.", "请先写标题，以“#”或“##”开头。")
ONE_ANSWER = Text(
    "List two or more choices on consecutive lines: “- [x] ” for the right one, and “- [ ] ” for the others.",
    "请在连续的几行中列出至少两个选项：正确的一项以“- [x] ”开头，其余以“- [ ] ”开头。",
)
NO_EXPLANATION = Text("A line “---” must come before the explanation.", "解释之前必须有一行“---”。")
NOT_AN_ANSWER = Text(
    "Begin a choice with “- [ ] ” or “- [x] ”. For an open question, write one line with only “- [?]”.",
    "选项请以“- [ ] ”或“- [x] ”开头。开放式问题请只写一行“- [?]”。",
)
CHOICES_DIFFER = Text(
    "Both languages, and “choices” if it is given, must have the same choices in the same order.",
    "两种语言以及“choices”（如果给出）的选项必须数量相同、顺序一致。",
)

_LANGUAGE = r"@[a-z]{2}"
_LIKE_A_FENCE = r"(?i)\s*([`~'‘’´｀·]+\s*\w*\s*`*|toml)"
_STEP_SOURCE = r"\s*(cities|link|example)\s*=.*"
_CHOICE = r"- \[[ xX]\] .+"
_OPEN = r"- \[\?\]"
_LIKE_AN_ANSWER = r"\s*([-*+]|\d+\.)?\s*[\[［【]\s*[xX?？]?\s*[\]］】](?![(:]).*"


class _Question(NamedTuple):
    kind: QuestionKind
    marks: tuple[bool, ...] = ()  # whether each choice is the right one


def parse_lesson(data: bytes) -> Lesson:
    """Every fault is found here, except those that only playing the runs can show."""
    if len(data) > limits.LESSON_FILE_BYTES:
        raise InputError(TOO_LARGE(limit=limits.LESSON_FILE_BYTES // 2**10))
    try:
        lines = re.split(r"\r\n?|\n", data.decode("utf-8-sig"))
    except UnicodeDecodeError as error:
        raise LineError(data.count(b"\n", 0, error.start) + 1, NOT_UTF8()) from None
    before, *blocks = SourceLines(1, lines).split("```toml")
    if before.text.strip() or not blocks:
        raise LineError(1, NO_FORMAT())
    covers = _covers(blocks[0])
    if not 1 <= len(blocks) - 1 <= limits.LESSON_STEPS:
        raise LineError(blocks[-1].first, STEP_COUNT(limit=limits.LESSON_STEPS))
    return Lesson(covers, tuple(map(_step, blocks[1:])))


def _covers(source: SourceLines) -> dict[Language, Cover]:
    block, words = _fenced(source)
    header = _toml(block)
    if isinstance(version := header.get("format"), int) and version > FORMAT:
        raise LineError(block.line_of("format"), NEWER(format=version))
    if header != {"format": FORMAT}:
        raise LineError(block.first, NO_FORMAT())
    titled = {language: _titled(version) for language, version in _by_language(words).items()}
    return {language: Cover(title, _prose(rest)) for language, (title, rest) in titled.items()}


def _step(source: SourceLines) -> Step:
    block, words = _fenced(source)
    with block.blamed():
        config = StepConfig.checked(_toml(block))
    facts, wordings = Facts(config), {}
    asked: _Question | None = None
    for language, version in _by_language(words).items():
        wordings[language], question = _wording(version, facts.names)
        asked = asked or question
        if question != asked or len(question.marks) != len(config.choices or question.marks):
            raise LineError(version.first + [*version.matching(f"{_CHOICE}|{_OPEN}"), 0][0], CHOICES_DIFFER())
    kind, marks = question
    stated = [*((claim, True) for claim in config.claims), *zip(config.choices, marks, strict=False)]
    with block.blamed():
        claims = [Claim(block.line_of(text), Expression(text, facts.names), truth) for text, truth in stated]
    answer = marks.index(True) if marks else None
    return Step(block, config, facts, tuple(claims), kind, answer, wordings)


def _fenced(source: SourceLines) -> tuple[SourceLines, SourceLines]:
    """The block with its opening line, and what follows it."""
    end = [*source.matching(f"```|{_LANGUAGE}"), len(source.lines)][0]
    block, words = source.part(0, end), source.part(end + 1)
    if not source.part(end, end + 1).matching("```"):
        slips = block.matching(_LIKE_A_FENCE)[1:]
        raise LineError(block.first + slips[-1], BAD_FENCE()) if slips else LineError(block.first, UNCLOSED())
    _refuse_unopened_block(words)
    return block, words


def _refuse_unopened_block(words: SourceLines) -> None:
    """A step whose opening fence is mistyped would pass for the end of the text before it."""
    for part in words.split(_LANGUAGE)[:-1]:
        *fences, last = [0, *part.matching(_LIKE_A_FENCE)]
        if not fences or part.part(last + 1).text.strip():
            continue
        if settings := part.part(fences[-1], last).matching(_STEP_SOURCE):
            raise LineError(part.first + (fences[-1] or settings[0]), BAD_FENCE())


def _toml(block: SourceLines) -> dict[str, Any]:
    try:
        return tomllib.loads(block.part(1).text)
    except (ValueError, RecursionError) as error:
        cause, _, place = str(error).partition(" (at ")
        line = re.match(r"line (\d+)", place)
        raise LineError(
            block.first + (int(line[1]) if line else len(block.lines) - 1), NOT_TOML(error=cause)
        ) from None


def _by_language(source: SourceLines) -> dict[Language, SourceLines]:
    before, *parts = source.split(_LANGUAGE)
    if before.text.strip() or not parts:
        raise LineError(source.first, NO_LANGUAGE())
    versions: dict[Language, SourceLines] = {}
    for part in parts:
        language = next((each for each in LANGUAGES if part.lines[0].rstrip() == f"@{each}"), None)
        if language is None or language in versions:
            raise LineError(part.first, NO_LANGUAGE())
        versions[language] = part.part(1)
    return versions


def _titled(source: SourceLines) -> tuple[str, SourceLines]:
    titles = source.matching(r"##? .+")
    if not titles or source.part(0, titles[0]).text.strip():
        raise LineError(source.first, NO_TITLE())
    return source.lines[titles[0]].partition(" ")[2].strip(), source.part(titles[0] + 1)


def _wording(source: SourceLines, facts: Collection[str]) -> tuple[Wording, _Question]:
    title, body = _titled(source)
    asked, rows = _question(body)
    after = body.part(rows[-1] + 1 if rows else 0)
    rules = after.matching("---")
    if asked.kind == "choice" and not rules:
        raise LineError(after.first, NO_EXPLANATION())
    rule = rules[0] if rules else len(after.lines)
    choices = [
        _prose(SourceLines(body.first + row, [body.lines[row][6:]]), facts, inline=True)
        for row in rows[: len(asked.marks)]
    ]
    parts = (body.part(0, rows[0]), after.part(0, rule)) if rows else (body.part(0, rule), body.part(0, 0))
    question, task, explanation = (_prose(part, facts) for part in (*parts, after.part(rule + 1)))
    return Wording(title, question, tuple(choices), task, explanation), asked


def _question(body: SourceLines) -> tuple[_Question, list[int]]:
    """And the lines on which it is answered."""
    if rows := body.matching(_CHOICE):
        marks = tuple(body.lines[row][3] != " " for row in rows)
        if len(rows) < 2 or sum(marks) != 1 or rows[-1] - rows[0] >= len(rows):
            raise LineError(body.first + rows[0], ONE_ANSWER())
        return _Question("choice", marks), rows
    rows = body.matching(_OPEN)[:1]
    for row in body.matching(_LIKE_AN_ANSWER):  # a slip must not pass for a step without a question
        if row not in rows:
            raise LineError(body.first + row, NOT_AN_ANSWER())
    return _Question("open" if rows else "none"), rows


def _prose(source: SourceLines, facts: Collection[str] = (), inline: bool = False) -> Prose:
    with source.blamed():
        return Prose(source.text, facts, inline, source.first)
