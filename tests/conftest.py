import pytest
from hypothesis import HealthCheck, settings

from tests.servers import Server

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=40,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

# Left out of `make quick`: browsers, servers, other processes and long runs.
SLOW = (
    "tests/browser/",
    "tests/cli/",
    "tests/experiments/execution/",
    "tests/lessons/test_built_in.py",
    "tests/live/stages/test_any_commands.py",
    "tests/runs/test_precompiling.py",
    "tests/runtime/",
    "tests/test_docs.py",
    "tests/test_extremes.py",
    "tests/test_sentences.py",
    "tests/test_small_cases.py",
    "tests/test_wheel.py",
)


def pytest_collection_modifyitems(items):
    for item in items:
        if item.nodeid.startswith(SLOW) or "server" in item.fixturenames:
            item.add_marker(pytest.mark.slow)


@pytest.fixture(scope="session")
def server():
    """One real server for all tests. A test that kills or restarts one opens its own `Server`."""
    with Server() as running:
        yield running
