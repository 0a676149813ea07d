"""What a solver tells the user to do is advice, which a page can leave out with the control that it needs."""

import ast
import re

import pytest

from solvers.text import Advice, Text
from tests.test_words import ROOT

_VERBS = "play|press|click|drag|try|raise|lower|choose|add|store|make|place|wait"
_VERBS += "|reset|step to|update one|cool|narrow"
ORDER = re.compile(rf"(?:^|[.:;] |, or )(?:{_VERBS}) .*\.$", re.IGNORECASE)
NARRATING = [
    file
    for family in ("search", "hopfield", "elastic", "discrete")
    for file in ROOT.glob(f"solvers/{family}/**/*.py")
] + [ROOT / "solvers/runs/trivial.py"]


def orders(node):
    """The sentences that give an order. A control's own help may."""
    called = getattr(node.func, "id", None) if isinstance(node, ast.Call) else None
    if called == "Text" and ORDER.search(getattr(node.args[0], "value", "")):
        yield node.args[0].value
    elif called not in ("Advice", "Control"):
        for child in ast.iter_child_nodes(node):
            yield from orders(child)


def test_no_sentence_of_any_solver_gives_an_order():
    assert not [order for file in NARRATING for order in orders(ast.parse(file.read_text("utf-8")))]


@pytest.mark.parametrize(
    "words", ["Frozen. Play on to reheat.", "It is visited twice: raise the row weight."]
)
def test_an_order_in_a_sentence_is_caught(words):
    assert list(orders(ast.parse(f"Text({words!r})"))) == [words]


def test_a_sentence_brings_the_advice_of_its_parts_and_does_not_say_it():
    advice = Advice(Text("Play on."), "play")
    sentence = Text("Stuck. {why}")(why=Text("It froze.").advising(advice))
    assert (str(sentence), sentence.advice) == ("Stuck. It froze.", [advice])
