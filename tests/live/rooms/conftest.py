import pytest

from tests.live.client import Client


@pytest.fixture
def teacher(server):
    with Client(server) as client:
        client.open()
        client.present()
        yield client
