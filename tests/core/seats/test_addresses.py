from types import SimpleNamespace

import ifaddr
import pytest

from ebbtide.seats.addresses import own_addresses


def with_adapters(monkeypatch, *adapters):
    """Each is its description, its short name, its address and whether it is connected."""
    listed = [ifaddr.Adapter(name, words, [ifaddr.IP(host, 24, name)]) for words, name, host, _ in adapters]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: listed)
    monkeypatch.setattr("psutil.net_if_stats", lambda: {name: SimpleNamespace(isup=up) for _, name, _, up in adapters})
    return [one.host for one in own_addresses()]


@pytest.mark.parametrize(
    "virtual", ["bridge100", "utun3", "docker0", "Microsoft Wi-Fi Direct Virtual Adapter #2", "TAP-Windows Adapter V9"]
)
def test_a_virtual_adapter_comes_after_the_rooms_network(monkeypatch, virtual):
    hosts = with_adapters(monkeypatch, (virtual, "other", "192.168.64.1", True), ("en0", "en0", "10.0.0.7", True))
    assert hosts == ["10.0.0.7", "192.168.64.1", "127.0.0.1"]


def test_an_adapter_that_is_not_connected_is_not_offered(monkeypatch):
    unplugged = ("Realtek PCIe GbE Family Controller", "Ethernet", "192.168.1.20", False)
    wireless = ("Intel(R) Wi-Fi 6 AX201", "Wi-Fi", "10.0.0.7", True)
    assert with_adapters(monkeypatch, unplugged, wireless) == ["10.0.0.7", "127.0.0.1"]
