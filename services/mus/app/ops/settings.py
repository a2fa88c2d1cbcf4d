"""Everything that the environment can set."""

import hmac
import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address, ip_network
from pathlib import Path

from platformdirs import user_data_path

from mus.app.ops import logs
from mus.rules.refusal import Refusal

Networks = tuple[IPv4Network | IPv6Network, ...]

LOOPBACK: Networks = (ip_network("127.0.0.0/8"), ip_network("::1"))

OWN_DATABASE = "MUS_OWN_DATABASE_URL"
"""Set by the launcher, to the URL of the Postgres that it has started."""


def default_data_folder() -> Path:
    return Path(os.environ.get("MUS_DATA") or user_data_path("mus"))


@dataclass(frozen=True)
class Settings:
    database_url: str = field(repr=False)
    redis_url: str = field(repr=False)
    data: Path = field(default_factory=default_data_folder)
    secret_key: str | None = field(default=None, repr=False)
    admin_token: str | None = field(default=None, repr=False)
    public_url: str | None = None
    lan_file: Path | None = None
    """Where `mus serve --lan` keeps the laptop's addresses up to date."""

    max_streams: int = 10_000
    webhook_networks: Networks = ()
    trusted_proxies: Networks = LOOPBACK
    metrics_networks: Networks = LOOPBACK
    token_rate: int = 20_000
    address_rate: int = 100_000
    signup_rate: int = 300
    verify_rate: int = 120
    cache: Path | None = None
    backup_folder: Path | None = None
    backup_minutes: int = 10
    own_postgres: bool = False
    """Whether the database is the one in the data folder."""

    @property
    def backs_up(self) -> bool:
        """Whether backups are made unasked. Whoever brings a Postgres also backs it up."""
        return self.own_postgres and self.backup_minutes > 0

    def is_admin_token(self, token: str) -> bool:
        """Say whether this is the token that MUS_ADMIN_TOKEN sets, in constant time."""
        if not self.admin_token:
            return False
        return hmac.compare_digest(token.encode(errors="replace"), self.admin_token.encode())

    @classmethod
    def from_environment(cls, environment: Mapping[str, str] = os.environ) -> "Settings":
        logs.chosen(environment)  # A mistake in these must stop the start too.
        return cls(
            database_url=_required(environment, "MUS_DATABASE_URL"),
            redis_url=_required(environment, "MUS_REDIS_URL"),
            data=Path(environment.get("MUS_DATA") or default_data_folder()),
            secret_key=environment.get("MUS_SECRET_KEY") or None,
            admin_token=environment.get("MUS_ADMIN_TOKEN") or None,
            public_url=environment.get("MUS_PUBLIC_URL", "").rstrip("/") or None,
            lan_file=Path(lan) if (lan := environment.get("MUS_LAN_FILE")) else None,
            max_streams=_count(environment, "MUS_MAX_STREAMS", cls.max_streams),
            webhook_networks=_networks(environment, "MUS_WEBHOOK_NETWORKS"),
            trusted_proxies=_networks(environment, "MUS_TRUSTED_PROXIES", LOOPBACK),
            metrics_networks=_networks(environment, "MUS_METRICS_NETWORKS", LOOPBACK),
            token_rate=_count(environment, "MUS_TOKEN_RATE", cls.token_rate),
            address_rate=_count(environment, "MUS_ADDRESS_RATE", cls.address_rate),
            signup_rate=_count(environment, "MUS_SIGNUP_RATE", cls.signup_rate),
            verify_rate=_count(environment, "MUS_VERIFY_RATE", cls.verify_rate),
            cache=_path(environment, "MUS_CACHE"),
            backup_folder=_path(environment, "MUS_BACKUP_FOLDER"),
            backup_minutes=_count(environment, "MUS_BACKUP_MINUTES", cls.backup_minutes),
            own_postgres=environment.get(OWN_DATABASE) == environment["MUS_DATABASE_URL"],
        )


def parse_address(text: str | None) -> IPv4Address | IPv6Address | None:
    """Parse an IP address, unwrapping IPv4 from the IPv6 form that a listener on `::` sees."""
    try:
        address = ip_address((text or "").strip())
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address


def is_within(text: str | None, networks: Networks) -> bool:
    address = parse_address(text)
    return address is not None and any(address in network for network in networks)


def _required(environment: Mapping[str, str], name: str) -> str:
    if not environment.get(name):
        raise Refusal("setting_missing", "{name} is not set", name=name)
    return environment[name]


def _path(environment: Mapping[str, str], name: str) -> Path | None:
    return Path(environment[name]).expanduser().absolute() if environment.get(name) else None


def _count(environment: Mapping[str, str], name: str, default: int) -> int:
    text = environment.get(name, "").strip() or str(default)
    if not text.isdecimal():
        raise Refusal("setting_invalid", "{name} must be a whole number", name=name)
    return int(text)


def _networks(environment: Mapping[str, str], name: str, default: Networks = ()) -> Networks:
    listed = environment.get(name, "").replace(",", " ").split()
    if listed in ([], ["none"]):
        return () if listed else default
    try:
        return tuple(ip_network(network, strict=False) for network in listed)
    except ValueError as error:
        raise Refusal(
            "setting_invalid", "{name} must list networks, such as 192.168.1.0/24", name=name
        ) from error
