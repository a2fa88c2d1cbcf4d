"""Decide which addresses a webhook may reach, so that none gets at the server's own network."""

import socket
from collections.abc import Sequence
from contextlib import suppress
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address
from typing import NamedTuple
from urllib.parse import quote, urlsplit

from mus.rules.refusal import Refusal

Address = IPv4Address | IPv6Address
Networks = Sequence[IPv4Network | IPv6Network]

_NAT64 = IPv6Network("64:ff9b::/96")
_PORTS = {"http": 80, "https": 443}
_LEFT_ALONE = "%/?:@!$&'()*+,;=[]"


class Target(NamedTuple):
    secure: bool
    host: str
    port: int
    path: str

    @property
    def authority(self) -> str:
        host = f"[{self.host}]" if ":" in self.host else self.host
        return host if self.port == (443 if self.secure else 80) else f"{host}:{self.port}"


def read_target(url: str) -> Target:
    try:
        parts = urlsplit(url)
        host, port = (parts.hostname or "").encode("idna").decode(), parts.port
    except ValueError as error:
        raise Refusal("invalid_url", "the URL's host or port cannot be read") from error
    if parts.scheme not in _PORTS or not host or " " in host or port == 0:
        raise Refusal("invalid_url", "a webhook's URL starts with http:// or https:// and a host")
    if parts.username is not None:
        raise Refusal("invalid_url", "a webhook's URL takes no password: check the signature")
    path = (parts.path or "/") + (f"?{parts.query}" if parts.query else "")
    secure = parts.scheme == "https"
    return Target(secure, host, port or _PORTS[parts.scheme], quote(path, _LEFT_ALONE))


def check_url(url: str, allowed: Networks) -> None:
    """Refuse a URL that spells out a private address. Names are judged at each connection."""
    if address := _spelt_out(read_target(url).host):
        permitted([address], allowed)


def permitted(addresses: Sequence[Address], allowed: Networks) -> list[Address]:
    if kept := [address for address in addresses if _may_reach(address, allowed)]:
        return kept
    raise Refusal(
        "private_address",
        "the URL leads to an address that is not public:"
        " the server's operator can allow its network with MUS_WEBHOOK_NETWORKS",
    )


def _may_reach(address: Address, allowed: Networks) -> bool:
    address = _unwrapped(address)
    if any(address in network for network in allowed):
        return True
    if isinstance(address, IPv6Address) and (address.is_site_local or address.teredo):
        return False
    return address.is_global and not (address.is_multicast or address.is_reserved)


def _unwrapped(address: Address) -> Address:
    """Give the IPv4 address that an IPv6 one leads to, if it does."""
    if isinstance(address, IPv4Address):
        return address
    if address in _NAT64:
        return IPv4Address(address.packed[-4:])
    return address.ipv4_mapped or address.sixtofour or address


def _spelt_out(host: str) -> Address | None:
    if host.rstrip(".").rpartition(".")[2] == "localhost":
        return IPv4Address("127.0.0.1")
    with suppress(ValueError):
        return ip_address(host)
    with suppress(OSError, ValueError):
        return IPv4Address(socket.inet_aton(host))  # Such as 127.1 or 0x7f000001.
    return None
