"""This computer's own addresses, as its system lists them. Nothing is sent to find them."""

import re
from ipaddress import IPv4Address
from typing import NamedTuple

import ifaddr
import psutil

LOOPBACK = "127.0.0.1"
# Adapters that lead to a container, a virtual machine, a tunnel or one paired device, and not to the room.
_VIRTUAL = re.compile(
    r"^(br-|bridge\d|awdl|llw|lx[cd]br|cni|podman|wg|zt|ppp|ipsec|u?tun|tap)|docker|veth|virbr|vmnet|vmenet|vnic|vmware"
    r"|virtual|vbox|hyper-v|wi-fi direct|bluetooth|vpn|tunnel|wintun|wireguard|tailscale|zerotier|hamachi",
    re.IGNORECASE,
)


class Address(NamedTuple):
    host: str
    adapter: str


def own_addresses() -> list[Address]:
    """Those of the adapters that are connected. The likeliest to reach a phone comes first, and loopback last."""
    down = {name for name, status in psutil.net_if_stats().items() if not status.isup}
    found = {
        ip.ip: Address(ip.ip, adapter.nice_name)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and not IPv4Address(ip.ip).is_loopback and ip.nice_name not in down
    }
    return [*sorted(found.values(), key=_unlikeliness), Address(LOOPBACK, "no network")]


def _unlikeliness(address: Address) -> tuple[bool, ...]:
    ip, virtual = IPv4Address(address.host), bool(_VIRTUAL.search(address.adapter))
    return ip.is_link_local, virtual, not ip.is_private, not address.host.startswith("192.168.")
