"""Remember what a request with an idempotency key led to, so that a retry gets the same answer."""

import msgspec
from msgspec import Struct

from mus.app.core.context import RequestContext
from mus.rules.refusal import Refusal
from mus.store.events import KeyedRequest

Result = str | int | dict[str, str] | None
"""What a write may hand back: ids or a count. It is stored, so it holds no token and no name."""


class Written(Struct, frozen=True):
    """What a write came to: enough to make its answer again."""

    scope: str
    versions: dict[str, int]
    result: Result = None
    bases: dict[str, int] = {}
    """The version that each stream had before, if the write added to it."""


class _Remembered(Written, frozen=True):
    made: list[str] = []
    """What release 1.0.0 stored in place of `result`."""


def keyed_request(context: RequestContext, written: Written) -> KeyedRequest | None:
    if context.idempotency_key is None:
        return None
    outcome = msgspec.json.encode(written).decode()
    return KeyedRequest(context.key_owner, context.idempotency_key, context.fingerprint, outcome)


def earlier_write(context: RequestContext) -> Written | None:
    """What the first request under this key wrote, if this one is a retry."""
    if context.idempotency_key is None:
        return None
    earlier = context.service.events.request(context.key_owner, context.idempotency_key)
    if earlier is None:
        return None
    if earlier.fingerprint != context.fingerprint:
        raise Refusal("key_reused", "this Idempotency-Key was used for another request")
    return _written(earlier)


def is_retry(context: RequestContext) -> bool:
    return earlier_write(context) is not None


def write_under(context: RequestContext, key: str) -> Written | None:
    """What the caller's request under this key wrote, for as long as the key is kept."""
    earlier = context.service.events.request(context.actor, key)
    return _written(earlier) if earlier else None


def _written(request: KeyedRequest) -> Written:
    stored = msgspec.json.decode(request.outcome, type=_Remembered)
    result = _upcast(stored.made) or stored.result
    return Written(stored.scope, stored.versions, result, stored.bases)


def _upcast(made: list[str]) -> Result:
    """Read 1.0.0's list: the texts erased, or pairs and their grants in turn, or a single id."""
    if not made:
        return None
    if made[0].startswith("text:"):
        return len(made)
    return made[0] if len(made) == 1 else dict(zip(made[::2], made[1::2], strict=True))
