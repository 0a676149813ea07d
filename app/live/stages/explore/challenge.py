"""Everyone draws a tour of the teacher's cities. The server measures them, beside the algorithms' tours."""

import unicodedata
from concurrent.futures import Executor, Future
from dataclasses import dataclass

from app.live.protocol.commands.classroom import Submit
from solvers import limits
from solvers.exports import csv_text
from solvers.problems.cities import Cities
from solvers.registry import solver_class
from solvers.runs.run import new_run
from solvers.runs.solving import Budget, execute
from solvers.text import InputError, Language, Text

NO_CHALLENGE = Text("There is no challenge now.", "现在没有挑战。")
UNFIT = Text("A challenge needs from 4 to {limit} cities.", "挑战需要 4 到 {limit} 个城市。")
NO_NICKNAME = Text("Choose a nickname first.", "请先取一个昵称。")
TAKEN = Text("Someone is already called “{nickname}”.", "已经有人叫“{nickname}”了。")
FULL = Text("The board is full.", "排行榜已满。")
ENTERED = Text(
    "Your tour is {length} long. Your best stays on the board.",
    "你的回路长 {length}。排行榜保留你的最好成绩。",
)
HEADINGS = (Text("place", "名次"), Text("name", "名称"), Text("kind", "类别"), Text("length", "长度"))
PERSON, ALGORITHM = Text("person", "人"), Text("algorithm", "算法")

RIVALS = ("hopfield", "elastic", "local-search", "hopfield-learning", "iterated")
_RIVAL_BUDGET = Budget(time_limit=1.0)


@dataclass(frozen=True)
class Standing:
    name: str | Text
    length: float
    algorithm: bool


class Challenge:
    def __init__(self, cities: object, seed: int, executor: Executor) -> None:
        if not isinstance(cities, Cities) or not 4 <= len(cities) <= limits.CHALLENGE_CITIES:
            raise InputError(UNFIT(limit=limits.CHALLENGE_CITIES))
        self.cities = cities
        self.open = True
        # By each entrant's secret, so that a name cannot be taken over.
        self._entries: dict[str, Standing] = {}
        self._rivals: dict[str, Future[float | None]] = {
            solver: executor.submit(_rival_length, cities, solver, seed) for solver in RIVALS
        }

    @property
    def pending(self) -> bool:
        return not all(rival.done() for rival in self._rivals.values())

    def cancel(self) -> None:
        """Free the workers of the algorithms that have not begun."""
        for rival in self._rivals.values():
            rival.cancel()

    def enter(self, command: Submit) -> float:
        nickname = " ".join(
            "".join(filter(str.isprintable, unicodedata.normalize("NFC", command.nickname))).split()
        )
        length, own = self.cities.length(command.tour), self._entries.get(command.entrant)
        if not nickname:
            raise InputError(NO_NICKNAME())
        if any(
            each is not own and str(each.name).casefold() == nickname.casefold()
            for each in self._entries.values()
        ):
            raise InputError(TAKEN(nickname=nickname))
        if own is None and len(self._entries) >= limits.VIEWERS:
            raise InputError(FULL())
        self._entries[command.entrant] = Standing(nickname, min(length, own.length if own else length), False)
        return length

    def standings(self) -> list[tuple[int, Standing]]:
        """Each with its place. Equal tours share one."""
        rivals = [
            Standing(solver_class(solver).title, length, True)
            for solver, rival in self._rivals.items()
            if rival.done()
            and not rival.cancelled()
            and not rival.exception()
            and (length := rival.result()) is not None
        ]
        placed: list[tuple[int, Standing]] = []
        for place, each in enumerate(
            sorted([*self._entries.values(), *rivals], key=lambda each: each.length), 1
        ):
            tied = placed and each.length <= placed[-1][1].length * (1 + 1e-9)
            placed.append((placed[-1][0] if tied else place, each))
        return placed

    def to_csv(self, language: Language) -> str:
        rows = (
            (place, each.name[language], ALGORITHM[language], each.length)
            if isinstance(each.name, Text)
            else (place, each.name, PERSON[language], each.length)
            for place, each in self.standings()
        )
        return csv_text([heading[language] for heading in HEADINGS], rows)


def _rival_length(cities: Cities, solver: str, seed: int) -> float | None:
    return execute(new_run(cities, solver, seed=seed), _RIVAL_BUDGET).length
