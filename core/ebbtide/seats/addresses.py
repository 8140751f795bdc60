"""This computer's own addresses, as its system lists them. Nothing is sent to find them."""

from ipaddress import IPv4Address
from typing import NamedTuple

import ifaddr

LOOPBACK = "127.0.0.1"
# Adapters that lead to a container, a virtual machine or a tunnel, and not to the room.
_VIRTUAL = ("docker", "veth", "virbr", "br-", "vmnet", "vmware", "virtualbox", "vbox", "hyper-v", "tun", "tap", "wg")


class Address(NamedTuple):
    host: str
    adapter: str


def own_addresses() -> list[Address]:
    """The likeliest to reach a phone comes first, and loopback last."""
    found = {
        ip.ip: Address(ip.ip, adapter.nice_name)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and not IPv4Address(ip.ip).is_loopback
    }
    return [*sorted(found.values(), key=_unlikeliness), Address(LOOPBACK, "no network")]


def _unlikeliness(address: Address) -> tuple[bool, ...]:
    ip, virtual = IPv4Address(address.host), any(word in address.adapter.lower() for word in _VIRTUAL)
    return not ip.is_private, ip.is_link_local, virtual, not address.host.startswith("192.168.")
