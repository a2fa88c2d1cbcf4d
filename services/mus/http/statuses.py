"""The HTTP status of each kind of refusal."""

from mus.rules import refusal

_STATUSES: dict[type[refusal.Refusal], int] = {
    refusal.Malformed: 400,
    refusal.Unauthenticated: 401,
    refusal.Forbidden: 403,
    refusal.NotFound: 404,
    refusal.Conflict: 409,
    refusal.TooLarge: 413,
    refusal.TooFrequent: 429,
    refusal.Unavailable: 503,
}


def status_of(error: refusal.Refusal) -> int:
    return next((status for kind, status in _STATUSES.items() if isinstance(error, kind)), 422)
