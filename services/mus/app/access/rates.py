"""Limit the rate of requests, counting in Redis. Without Redis everything is let through."""

import math
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from ipaddress import IPv6Address, IPv6Network

from limits import RateLimitItem, RateLimitItemPerHour, RateLimitItemPerMinute
from limits.storage import RedisStorage
from limits.strategies import FixedWindowRateLimiter

from mus.app.access.keys import Keys
from mus.app.core.cache import BoundedCache
from mus.app.core.clock import Clock
from mus.app.ops.settings import Settings, parse_address
from mus.rules.refusal import TooFrequent, Unavailable
from mus.store.grants import Grants
from mus.store.redis_client import RedisClient

# A process draws this share of a limit at once, so that few requests pay for a trip to Redis.
SHARE = 1 / 500
CALLERS_KEPT = 20_000
HEAVY_COST = 100
_HEAVY_PATHS = ("/export", "/export.jsonl", "/import", ".xlsx")


@dataclass(slots=True)
class Allowance:
    """Requests that are counted already and not yet made; or a refusal, and when it will end."""

    left: int
    good_until: float
    limit: int = 0
    refused_until: float = 0


class Rates:
    def __init__(
        self, settings: Settings, keys: Keys, grants: Grants, redis: RedisClient, clock: Clock
    ) -> None:
        self._settings = settings
        self._keys = keys
        self._grants = grants
        self._redis = redis
        self._clock = clock
        self._allowances: BoundedCache[tuple[str | None, str], Allowance] = BoundedCache(
            CALLERS_KEPT
        )

    def admit(self, token: str | None, address: str, path: str) -> None:
        """Count a request, and refuse it past the limit. A false token counts as none."""
        if token and self._settings.is_admin_token(token):
            return
        caller = (self._keys.grant_id(token) if token else None, address)
        cost = HEAVY_COST if path.rstrip("/").endswith(_HEAVY_PATHS) else 1
        allowance, now = self._allowances.get(caller), self._clock.monotonic()
        if not (allowance and now < allowance.good_until) or (
            allowance.left < cost and not allowance.refused_until
        ):
            allowance = self._draw(*caller, cost)
            self._allowances.put(caller, allowance)
        if allowance.refused_until:
            left = allowance.refused_until - self._clock.now().timestamp()
            raise TooFrequent(
                "too_many_requests",
                "more than {most} requests in a minute: try again in {seconds} s",
                most=allowance.limit,
                seconds=min(max(math.ceil(left), 1), 60),
            )
        allowance.left -= cost

    def admit_signup(self, scope: str, address: str) -> None:
        """Count a stranger's write to a tournament's entry book, and refuse it past the limit."""
        bucket = f"signup:{scope}@{_network_of(address)}"
        if seconds := self._wait_in_hour(bucket, self._settings.signup_rate):
            raise TooFrequent(
                "too_many_signups",
                "too many sign-ups have come from this network: try from another, or in an hour",
                seconds=seconds,
            )

    def admit_check(self, address: str) -> None:
        """Count a check of uploaded files, and refuse it past the limit."""
        limit = self._settings.verify_rate
        if seconds := self._wait_in_hour(f"check@{_network_of(address)}", limit):
            raise TooFrequent(
                "too_many_uploads",
                "this network has asked for {most} checks within an hour: try again later",
                most=limit,
                seconds=seconds,
            )

    def _wait_in_hour(self, bucket: str, limit: int) -> int:
        """Count one against an hourly limit, if there is one, and give the seconds to wait."""
        if not limit:
            return 0
        rate = RateLimitItemPerHour(limit)
        refused_until = self._redis.attempt(lambda: self._count(bucket, rate, 1))
        if not refused_until:
            return 0
        return min(max(math.ceil(refused_until - self._clock.now().timestamp()), 1), 3600)

    def _draw(self, grant_id: str | None, address: str, cost: int) -> Allowance:
        bucket, limit = self._bucket(grant_id, address)
        if not limit:
            return Allowance(100 * cost, self._clock.monotonic() + 60)
        drawn = min(max(cost, int(limit * SHARE)), limit)
        rate = RateLimitItemPerMinute(limit)
        if refused_until := self._redis.attempt(lambda: self._count(bucket, rate, drawn)):
            return Allowance(0, self._clock.monotonic() + 1, limit, refused_until)
        return Allowance(drawn, self._clock.monotonic() + 60)

    def _count(self, bucket: str, rate: RateLimitItem, drawn: int) -> float | None:
        """Count requests in Redis. If they are too many, give the time when the window ends."""
        if self._limiter.hit(rate, bucket, cost=drawn):
            return None
        return self._limiter.get_window_stats(rate, bucket).reset_time

    def _bucket(self, grant_id: str | None, address: str) -> tuple[str, int]:
        if grant_id is None:
            return _network_of(address), self._settings.address_rate
        with suppress(Unavailable):
            grant = self._grants.get(grant_id)
            if grant is None or grant.revoked or grant.role == "signup":
                return self._bucket(None, address)
            if grant.role == "admin" and not self._settings.admin_token:
                return grant_id, 0
            # One viewer's link is given to a whole audience.
            if grant.role == "viewer":
                return f"{grant_id}@{_network_of(address)}", self._settings.address_rate
        return grant_id, self._settings.token_rate

    @cached_property
    def _limiter(self) -> FixedWindowRateLimiter:
        pool = self._redis.connection.connection_pool
        return FixedWindowRateLimiter(RedisStorage("redis://", pool, key_prefix="mus:rate"))


def _network_of(address: str) -> str:
    """Give what an address is counted under: itself, or for IPv6 its subscriber's /64."""
    parsed = parse_address(address)
    if isinstance(parsed, IPv6Address):
        return str(IPv6Network((int(parsed), 64), strict=False))
    return str(parsed)
