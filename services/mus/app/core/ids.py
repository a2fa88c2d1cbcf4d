"""Make ids, and check those that come from outside.

To clients they are opaque. Inside, all that belongs to a tournament starts with its id and a dash.
"""

import secrets

from mus.app.core.kinds import ASSOCIATION, MATCH, TOURNAMENT
from mus.rules.refusal import NotFound

TOURNAMENT_PREFIX = "t"
FRIENDLY_PREFIX = "f"
ASSOCIATION_PREFIX = "a"
GRANT_PREFIX = "g"

# No i, l, o or u: ids are read aloud and typed from paper.
_ALPHABET = "0123456789abcdefghjkmnpqrstvwxyz"


def new_id(prefix: str) -> str:
    return prefix + "".join(secrets.choice(_ALPHABET) for _ in range(11))


def id_from(prefix: str, digest: bytes) -> str:
    """Make an id as `new_id` does, but always the same one for this digest."""
    return prefix + "".join(_ALPHABET[byte % len(_ALPHABET)] for byte in digest[:11])


def scope_of(stream: str) -> str:
    """The tournament that a match belongs to; a tournament or a friendly is its own scope."""
    return stream.partition("-")[0]


def is_friendly(stream: str) -> bool:
    return MATCH.matches(stream) and scope_of(stream) == stream


def is_grant_id(text: str) -> bool:
    return len(text) == 12 and text[0] == GRANT_PREFIX and set(text) <= set(_ALPHABET)


def tournament_scope(tournament_id: str) -> str:
    """Give a tournament's scope, refusing what is no id before it reaches the database."""
    if not TOURNAMENT.matches(tournament_id):
        raise no_tournament(tournament_id)
    return tournament_id


def match_scope(match_id: str) -> str:
    """Give a match's scope, refusing what is no id before it reaches the database."""
    if not MATCH.matches(match_id):
        raise no_match(match_id)
    return scope_of(match_id)


def association_scope(association_id: str) -> str:
    """Give an association's scope, refusing what is no id before it reaches the database."""
    if not ASSOCIATION.matches(association_id):
        raise no_association(association_id)
    return association_id


def no_association(text: str) -> NotFound:
    return NotFound("association_not_found", "there is no such association", id=text[:64])


def no_tournament(text: str) -> NotFound:
    return NotFound("tournament_not_found", "there is no tournament {id}", id=text[:64])


def no_match(text: str) -> NotFound:
    return NotFound("match_not_found", "there is no match {id}", id=text[:64])
