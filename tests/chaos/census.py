"""Count what is stored in each scope, in the terms of `kinds.py`."""

from collections import Counter

_ROWS = {
    "token": "grants WHERE role IN ('scorer', 'table', 'secretary')",
    "revoked token": "grants WHERE revoked_at IS NOT NULL",
    "helper's token": "grants WHERE role = 'organiser' AND label IS NOT NULL",
    "sign-up": "signups",
    "contact": "signups JOIN signup_contacts ON signup = id",
    "sign-up with a club": "signups WHERE club IS NOT NULL",
    "sign-up with a partner": "signups WHERE partner IS NOT NULL",
    "sign-up with a place": "signups WHERE accepted",
    "paid sign-up": "signups WHERE paid_for > 0",
    "present sign-up": "signups WHERE present",
    "mirror": "mirrors",
    "publication": "publications",
}


def census(service):
    """By scope and trace. The server's own record of idempotency keys is not consulted."""
    rows = service.database.rows
    events = "SELECT scope, type, count(*) FROM events JOIN streams ON id = stream GROUP BY 1, 2"
    counted = Counter({(scope, type_): count for scope, type_, count in rows(events)})
    for trace, source in _ROWS.items():
        for scope, count in rows(f"SELECT scope, count(*) FROM {source} GROUP BY 1"):
            counted[scope, trace] = count
    return counted
