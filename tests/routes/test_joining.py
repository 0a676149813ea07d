"""Which address the join link names."""

from types import SimpleNamespace

import ifaddr
import pytest

from app.guard import answers_to
from app.routes.joining import join_link
from app.settings import ServerSettings
from solvers.text import InputError

ADAPTERS = {
    "Hyper-V Virtual Ethernet Adapter": "172.20.16.1",
    "VirtualBox Host-Only Ethernet Adapter": "192.168.56.1",
    "VMware Virtual Ethernet Adapter for VMnet8": "192.168.80.2",
    "Unheard-of Adapter": "10.9.0.1",
    "lo": "127.0.0.1",
    "Unplugged": "169.254.3.4",
    "Intel(R) Wi-Fi 6": "192.168.1.20",
}


@pytest.fixture(autouse=True)
def _adapters(monkeypatch):
    adapters = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in ADAPTERS.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)


def joining(address="", **options):
    state = SimpleNamespace(settings=ServerSettings(host="0.0.0.0", **options))
    request = SimpleNamespace(app=SimpleNamespace(state=state))
    return join_link(request, "abcdefgh", "http://localhost:9000/", address)


def test_the_real_network_comes_first_and_the_others_are_offered():
    answer = joining()
    assert answer["link"] == "http://192.168.1.20:8000/j/abcdefgh"
    assert len(answer["choices"]) == 5


def test_a_container_asks_for_the_address():
    answer = joining(in_container=True)
    assert (answer["local"], answer["open"]) == (True, True)


@pytest.mark.parametrize(
    ("typed", "root"),
    [
        (" 10.0.0.7 ", "http://10.0.0.7:9000/"),
        ("10.0.0.7:81", "http://10.0.0.7:81/"),
        ("http://10.0.0.7", "http://10.0.0.7/"),
        ("[fd00::7]", "http://[fd00::7]:9000/"),
    ],
)
def test_a_typed_address_is_used(typed, root):
    assert joining(typed)["link"] == f"{root}j/abcdefgh"


@pytest.mark.parametrize("typed", ["other.example", "10.0.0.7:x", "[", "ftp://10.0.0.7", "0.0.0.0", "a b"])
def test_an_address_that_would_not_work_is_refused(typed):
    with pytest.raises(InputError):
        joining(typed)


def test_the_guard_answers_to_addresses_only_when_open_and_never_to_foreign_names():
    assert answers_to("10.0.0.7", ServerSettings(host="0.0.0.0"))
    assert not answers_to("10.0.0.7", ServerSettings())
    assert not answers_to("other.example", ServerSettings(host="0.0.0.0"))
