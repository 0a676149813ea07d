"""Everyone draws a tour of the teacher's cities. The server measures them, beside the algorithms' tours."""

import hashlib
import unicodedata
from concurrent.futures import Executor, Future
from dataclasses import dataclass

from app.live.protocol.commands.classroom import SavedEntry, SavedRound, Submit
from app.live.protocol.replies import Reply
from solvers import limits
from solvers.exports import csv_text
from solvers.problems.cities import Cities
from solvers.registry import solver_class
from solvers.runs.run import new_run
from solvers.runs.solving import Budget, execute
from solvers.text import InputError, Language, Text

UNFIT = Text("A challenge needs from 4 to {limit} cities.", "挑战需要 4 到 {limit} 个城市。")
NO_NICKNAME = Text("Choose a nickname first.", "请先取一个昵称。")
TAKEN = Text("Someone is already called “{nickname}”.", "已经有人叫“{nickname}”了。")
FULL = Text("The board is full.", "排行榜已满。")
BARRED = Text("The presenter removed that nickname. Choose another.", "演示者移除了这个昵称。请换一个。")
HEADINGS = (Text("place", "名次"), Text("name", "名称"), Text("kind", "类别"), Text("length", "长度"))
PERSON, ALGORITHM = Text("person", "人"), Text("algorithm", "算法")

Order = tuple[int, ...]
RIVALS = ("hopfield", "elastic", "local-search", "hopfield-learning", "iterated")
_RIVAL_BUDGET = Budget(time_limit=1.0)


@dataclass(frozen=True)
class Standing:
    name: str | Text
    length: float
    algorithm: bool
    tag: str = ""  # by which a phone knows its own row


def fit_for_challenge(problem: object) -> Cities:
    if not isinstance(problem, Cities) or not 4 <= len(problem) <= limits.CHALLENGE_CITIES:
        raise InputError(UNFIT(limit=limits.CHALLENGE_CITIES))
    return problem


class Challenge:
    """One round. What is saved of it holds tours and no lengths, so a restored board is measured again."""

    def __init__(self, saved: SavedRound, executor: Executor) -> None:
        self.cities = fit_for_challenge(saved.cities)
        self.number, self.state, self.barred = saved.number, saved.state, set(saved.barred)
        self._seed, self._changes = saved.seed, 0
        self._compared: tuple[object, bool] = (self.cities, True)
        self._entries = {each.entrant: (each, self.cities.length(each.tour)) for each in saved.entries}
        self._rivals: dict[str, tuple[Order, float]] = {}
        self._running: dict[str, Future[Order | None]] = {}
        for solver in RIVALS:
            if tour := saved.rivals.get(solver):
                self._rivals[solver] = tour, self.cities.length(tour)
            elif self.state == "open":
                self._running[solver] = executor.submit(_rival_tour, self.cities, solver, saved.seed)

    @property
    def version(self) -> object:
        """It differs after every change."""
        return self.number, self.state, self._changes

    @property
    def pending(self) -> bool:
        return bool(self._running)

    def is_on(self, problem: object) -> bool:
        """Comparing cities is too slow for every frame, so the last answer is kept."""
        if problem is not self._compared[0]:
            alike = isinstance(problem, Cities) and len(problem) == len(self.cities)
            self._compared = problem, alike and problem == self.cities
        return self._compared[1]

    def takes_tours_of(self, problem: object) -> bool:
        return self.state == "open" and self.is_on(problem)

    def cancel(self) -> None:
        """Free the workers of the algorithms that have not begun."""
        for rival in self._running.values():
            rival.cancel()

    def collect_rivals(self) -> None:
        for solver in [solver for solver, rival in self._running.items() if rival.done()]:
            rival = self._running.pop(solver)
            if not rival.cancelled() and not rival.exception() and (tour := rival.result()):
                self._rivals[solver] = tour, self.cities.length(tour)
                self._changes += 1

    def enter(self, command: Submit) -> float:
        # Only a digest is kept, so that nobody who holds the board can pose as an entrant.
        entrant = hashlib.sha256(command.entrant.encode()).hexdigest()
        nickname, length = _tidied(command.nickname), self.cities.length(command.tour)
        if not nickname:
            raise InputError(NO_NICKNAME())
        if nickname.casefold() in self.barred:
            raise InputError(BARRED())
        if self._called(nickname) not in (None, entrant):
            raise InputError(TAKEN(nickname=nickname))
        own = self._entries.get(entrant)
        if own is None and len(self._entries) >= limits.VIEWERS:
            raise InputError(FULL())
        tour, best = (own[0].tour, own[1]) if own and own[1] <= length else (command.tour, length)
        entry = SavedEntry(entrant=entrant, nickname=nickname, tour=tour, tag=command.tag)
        self._entries[entrant] = entry, best
        self._changes += 1
        return length

    def remove(self, nickname: str) -> None:
        """Its owner may enter again under another name."""
        if entrant := self._called(nickname):
            del self._entries[entrant]
            self.barred.add(nickname.casefold())
            self._changes += 1

    def saved(self) -> dict[str, object]:
        return SavedRound(
            number=self.number,
            cities=self.cities,
            seed=self._seed,
            state=self.state,
            entries=tuple(entry for entry, _ in self._entries.values()),
            rivals={solver: tour for solver, (tour, _) in self._rivals.items()},
            barred=tuple(self.barred),
        ).model_dump()

    def standings(self) -> list[tuple[int, Standing]]:
        """Each with its place. Equal tours share one."""
        people = [Standing(each.nickname, length, False, each.tag) for each, length in self._entries.values()]
        rivals = [
            Standing(solver_class(solver).title, self._rivals[solver][1], True)
            for solver in RIVALS
            if solver in self._rivals
        ]
        placed: list[tuple[int, Standing]] = []
        for place, each in enumerate(sorted(people + rivals, key=lambda each: each.length), 1):
            tied = placed and each.length <= placed[-1][1].length * (1 + 1e-9)
            placed.append((placed[-1][0] if tied else place, each))
        return placed

    def exported(self, language: Language) -> Reply:
        rows = (
            (place, each.name[language], ALGORITHM[language], each.length)
            if isinstance(each.name, Text)
            else (place, each.name, PERSON[language], each.length)
            for place, each in self.standings()
        )
        text = csv_text([heading[language] for heading in HEADINGS], rows)
        return Reply("export", {"what": "board", "file": f"challenge-{self.number}.csv", "text": text})

    def _called(self, nickname: str) -> str | None:
        """The entrant who has this name."""
        wanted = nickname.casefold()
        entries = (entry for entry, _ in self._entries.values())
        return next((each.entrant for each in entries if each.nickname.casefold() == wanted), None)


def _tidied(nickname: str) -> str:
    printable = "".join(filter(str.isprintable, unicodedata.normalize("NFC", nickname)))
    return " ".join(printable.split())[: limits.NICKNAME_CHARACTERS]


def _rival_tour(cities: Cities, solver: str, seed: int) -> Order | None:
    tour = execute(new_run(cities, solver, seed=seed), _RIVAL_BUDGET).tour
    return None if tour is None else tuple(tour)
