import pytest

from solvers import InputError, limits
from tests.experiments.trials import axes, plan


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"runs": 0}, "at least 1"),
        ({"problem": None}, "either cities"),
        ({"contenders": []}, "at least one solver"),
        ({"contenders": [{"solver": "queens"}]}, "kind of problem"),
        ({"fresh_cities": 5000}, "at most 300 cities"),
        ({"fresh_cities": 100, "runs": 600_000}, "can keep 500,000"),
        ({"runs": 600_000, "sweep": axes(2)}, "can keep 1,000,000"),
        ({"runs": 10_000, "learning_steps": 999}, "can keep"),
        ({"seed": limits.SEED}, "last run's seed"),
        ({"sweep": axes(40, 40)}, "1600"),
        ({"sweep": axes(0)}, "no values"),
        ({"sweep": axes(1) * 2}, "swept twice"),
        ({"sweep": [{"parameter": "moves", "values": ["swap"]}]}, "no parameter"),
        ({"sweep": [{"parameter": "bias", "values": [1, 99]}]}, "at most 1.5"),
    ],
)
def test_a_bad_plan_is_refused_with_its_cause(fields, cause):
    with pytest.raises(InputError, match=cause):
        plan(**fields)
