import pytest

from tests.experiments.trials import axes, carried_out, plan


def test_one_figure_holds_both_rules_and_the_claim(tmp_path):
    made = carried_out(plan("hopfield-abd", "hopfield-learning", runs=3, learning_steps=300))
    made.plot(tmp_path / "figure.svg")
    drawn, step = (
        (tmp_path / "figure.svg").read_text(),
        made.summary()["groups"][1]["optimal_after"]["all_found"],
    )
    assert drawn.count('id="axes_') == 1
    assert all(
        words in drawn for words in ("hopfield-abd: has found", "paper's claim", f"learning step {step},")
    )


@pytest.mark.parametrize(
    ("fields", "word"),
    [
        ({}, "Excess"),
        ({"learning_steps": 2}, "Learning steps"),
        ({"sweep": axes(2)}, "temperature"),
        ({"sweep": axes(2, 3)}, "bias"),
    ],
)
def test_the_figure_suits_the_plan(fields, word, tmp_path):
    carried_out(plan(runs=2, **fields)).plot(tmp_path / "figure.svg")
    assert f">{word}<" in (tmp_path / "figure.svg").read_text()
