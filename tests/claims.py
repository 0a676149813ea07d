"""What a sentence in English claims about the charts, and whether they bear it out.

`READINGS` must account for every word of change and every measured number in a sentence. One that it does
not is reported, so a new claim cannot pass unchecked: add a reading for it, or say that it claims nothing.
"""

import re
from dataclasses import dataclass, field
from functools import cache

import numpy as np

from solvers.clock import ROUND, STEP
from solvers.roles import Role
from solvers.runs.playhead import Playhead
from solvers.runs.run import Edit
from solvers.trace import Trace, new_trace
from solvers.view import View

ROUNDING = 1e-6  # a trace holds single precision
FLAT = 2e-3  # of the level, or of 1: a continuous network only creeps toward its minimum
QUOTED = 6e-3  # sentences give three or four digits

# A word in a sentence, and the label of the series that it means. Any other word is sought as it stands.
LABELS = {
    "T": r"^temperature",
    "tour": r"^tour length|^tour's length|^tour read|^valid minimum|end of a cooling|tour after|frozen tour",
    "best": r"^best",
    "A": "weight A",
    "B": "weight B",
    "D": "weight D",
    "neighbourhood": "^σ",
}


@dataclass
class Moment:
    """A run as the page shows it, and the levels one step or one edit earlier."""

    playhead: Playhead
    trace: Trace
    view: View
    before: dict[int, float] = field(default_factory=dict)

    def series(self, word):
        """The plotted series that a word means. Where several would do, a reader takes the leading one."""
        solver = self.playhead.solver
        plotted = (index for chart in solver.charts for index in chart.series)
        label = re.compile(LABELS.get(word, rf"\b{word}\b"), re.IGNORECASE if word[-2:-1] != " " else 0)
        return next((index for index in plotted if label.search(solver.series[index].label.en)), None)

    def shown(self, series):
        """The value in the legend, and the curve's own if it has a point here."""
        curve = self.trace.curve(series)
        here = curve["value"][-1:][curve["step"][-1:] == self.playhead.step]
        return [*([self.view.levels[series]] if series in self.view.levels else []), *here]

    def last_change(self, series):
        return [self.before[series], self.view.levels[series]] if series in self.before else []

    def last_stretch(self, series):
        """The two ends of the piece of the curve that leads to now."""
        curve = self.trace.curve(series)
        behind = series in self.view.levels and len(curve) and curve["step"][-1] < self.playhead.step
        return [*curve["value"][-2:], *([self.view.levels[series]] if behind else [])][-2:]

    def ahead(self, series, counter, wake=False):
        """The curve up to the next count, as values and roles. An edit that changes nothing wakes a run."""
        twin, trace = self.playhead.copy(), new_trace(len(self.trace.sizes))
        if twin.ended or wake:
            twin.run = twin.run.changed(edits=[Edit(step=twin.step, parameters=dict(twin.solver.parameters))])
            twin.edits_applied = 0
            twin.apply_due_edits(new_trace(0))
        twin.advance({counter: twin.count(counter) + 1}, trace)
        end, curve = twin.solver.observe(twin.state, None).levels[series], trace.curve(series)
        return [self.view.levels[series], *curve["value"], end], curve["role"].tolist()


def _rises(values, tolerance=ROUNDING):
    return bool((np.diff(values) > tolerance * max(map(abs, values), default=0) + 1e-9).any())


def _falls(values, tolerance=ROUNDING):
    return _rises(np.negative(values), tolerance)


def _is(value, quoted):
    return abs(value - quoted) <= QUOTED * abs(quoted) + 1e-9


def falling(now, series):
    return not _rises(now.last_change(series)) and not _rises(now.last_stretch(series))


def rising(now, series):
    return not _falls(now.last_change(series)) and not _falls(now.last_stretch(series))


def will_not_rise(now, series):
    return not _rises(now.ahead(series, STEP)[0])


def will_rise(now, series):
    return not _falls(now.ahead(series, STEP)[0])


def never_rises(now, series):
    return falling(now, series) and will_not_rise(now, series)


def stuck(now, series):
    """The curve has levelled off, and only a lift or heat, which have their own colours, can move it on."""
    values, roles = now.ahead(series, ROUND, wake=now.playhead.status != "running")
    own = next((place + 1 for place, role in enumerate(roles) if role != Role.STATE), len(values))
    slack = FLAT * max(1, abs(values[0]))
    level_before = np.ptp(now.last_change(series) or [0]) <= slack
    return min(values[:own]) >= values[0] - slack and (level_before or own > 1)


def equals(now, series, value):
    return all(_is(shown, value) for shown in now.shown(series))


def positive(now, series):
    return min(now.shown(series)) > 0


def differs(now, series, value):
    return not equals(now, series, value)


def stays_at(now, series, value):
    return went(now, series, value, value)


def went(now, series, old, new):
    return equals(now, series, new) and _is(now.before.get(series, old), old)


def fell(now, series, old, new):
    return went(now, series, old, new) and new <= old


def rose(now, series, old, new):
    return went(now, series, old, new) and new >= old


def fell_to(now, series, value):
    return equals(now, series, value) and not _rises(now.last_change(series))


def rose_by(now, series, amount):
    return amount >= 0 and all(_is(change, amount) for change in np.diff(now.last_change(series)))


def fell_by(now, series, amount):
    return amount >= 0 and all(_is(-change, amount) for change in np.diff(now.last_change(series)))


# A pattern, what it claims, and of what unless <Q> says. <N> is a number for the claim, and <n> any other.
# The first reading that fits uses the words up.
NOTHING = None
READINGS = (
    (r"no \w+ can lower the <Q>", stuck),
    (r"\b(?:may|can|could|would)\b(?:[^.:;,]|\.\d)*", NOTHING),
    (r"even when that raises the energy|rises as well as falls", NOTHING),
    (r"will move one of them so that the <Q> falls|wherever that lowers the <Q>", will_not_rise),
    (r"no flip raises the <Q>", will_not_rise),
    (r"<Q> never rises", never_rises),
    (r"<Q> (?:falls|drops) from <N> to <N>|shortens the <Q> from <N> to <N>", fell),
    (r"<Q> (?:rises|climbs) from <N> to <N>", rose),
    (r"<Q> stays at <N>|leaves the <Q> at <N>", stays_at),
    (r"(?:uphill flip: the )?<Q> (?:rose|rises) by <N>|(?:lifts|raises) the <Q> (?:here )?by <N>", rose_by),
    (r"<Q> (?:fell|falls) by <N>|lowers the <Q> by <N>", fell_by),
    (r"<Q> (?:is |is still )?(?:falls|falling|drops|fades)|lowers the <Q>", falling),
    (r"<Q> (?:is |is still )?(?:rises|rising|climbs|climbing)|(?:lifts|raises) the <Q>", rising),
    (r"<Q> is (?:now )?<N>|with <Q> <N>|\b(?-i:(?P<symbol>[TABD])) = <N>", equals),
    (r"yet it is not <N>", differs, "energy"),
    (r"lifts this valley|lifts again", will_rise, "energy"),
    (r"stuck|local minimum(?=,| at)|an equilibrium, and an energy minimum|froze (?=on|without)", stuck, ""),
    (r"as it cools|cooling shortens", falling, "T"),
    (r"cools again from there", will_not_rise, "T"),
    (r"heats it up again|reheat", will_rise, "T"),
    (r"narrows again from there", will_not_rise, "neighbourhood"),
    (r"strong self-feedback|self-feedback pushes", positive, "self-feedback"),
    (r"raises the weights to", rising, "D"),
    (r"best tour (?:of|measures) <N>|best is still <N>|best tour, at <N>", equals, "best"),
    (r"taking the tour from <N> to <N>", went, "tour"),
    (r"downhill, so taken: [\w ]+ saves <N>", fell_by, "tour"),
    (r"uphill, yet taken: [\w ]+ adds <N>", rose_by, "tour"),
    (r"down to <N>", fell_to, "tour"),
    (r"back at the tour of length <n>", NOTHING),  # which has been melted
    (r"gives <n>, (?:no )?shorter than <N>", equals, "tour"),
    (r"(?:length|measures|tour of|kick, at|, at|(?<= ) at) <N>|from <n> to <N>", equals, "tour"),
    # What is said of moves not made, of other runs, and of things that no chart shows.
    (r"uphill, and refused|any uphill move|that shortens|chance (?:was|of) (?:under )?<n>", NOTHING),
    (r"z = <n>|used <n> times|cooling (?:slows|\d)|(?:next|slower) cooling", NOTHING),
    (r"lifted weights|after lift \d|raises the weight of each broken line|to cool\b", NOTHING),
    (r"the lift raised other valleys", NOTHING),
)
_UNREAD = re.compile(
    r"\b(?:fall(?:s|ing|en)?|fell|ris(?:es?|ing|en)|rose|rais\w+|lower(?:s|ed|ing)?|climb\w*|drop\w*|lift\w*"
    r"|(?:in|de)creas\w+|grow\w*|shr[iau]nk\w*|shorten\w*|lengthen\w*|fad(?:es?|ing)|cool\w*|clos\w+ in"
    r"|(?:up|down)hill|go(?:es)? (?:up|down)|stuck"
    r"|\d+\.\d+|(?:energy|length|temperature)(?: \w+){0,2} \d+)\b",
    re.IGNORECASE,
)
_QUANTITY = r"((?:free )?energy(?: (?-i:[EFe])\b)?|temperature|self-feedback|tour|length)"
_NUMBER = r"−?\d+(?:\.\d+)?(?:e[−+]\d+)?"


@cache
def _compiled(pattern):
    pattern = pattern.replace("<Q>", _QUANTITY).replace("<N>", f"({_NUMBER})").replace("<n>", _NUMBER)
    return re.compile(pattern, re.IGNORECASE)


@cache
def read(sentence):
    """The claims, as (words, check, quantity, numbers), and the words that no reading accounts for."""
    claims = []
    for pattern, check, *subject in READINGS:
        for match in _compiled(pattern).finditer(sentence) if check else ():
            parts = [*subject, *filter(None, match.groups())]
            numbers = [float(part.replace("−", "-")) for part in parts[1:]]
            claims.append((match[0], check, parts[0].replace("length", "tour"), numbers))
        sentence = _compiled(pattern).sub("", sentence)
    return claims, _UNREAD.findall(sentence)


def judge(now):
    """How many claims were held to a chart, and a complaint for each that failed or could not be read."""
    claims, unread = read(str(now.view.sentence))
    checked, complaints = 0, [f"tests/claims.py has no reading for “{word}”" for word in unread]
    for words, check, quantity, numbers in claims:
        series = now.series(quantity) if quantity else now.playhead.solver.charts[0].series[0]
        if series is not None:
            checked += 1
            if not check(now, series, *numbers):
                label = now.playhead.solver.series[series].label.en
                went_by = f"{now.before.get(series)} → {now.view.levels.get(series)}"
                complaints.append(f"“{words}” is not {check.__name__} for “{label}” ({went_by})")
    return checked, complaints
