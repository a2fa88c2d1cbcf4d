"""Ids are opaque to clients. Inside, everything of a tournament starts with its id and a dash."""

import re
import secrets

from mus.rules.refusal import NotFound

TOURNAMENT = "t"
FRIENDLY = "f"
GRANT = "g"

# No i, l, o or u: ids are read aloud and typed from paper.
_ALPHABET = "0123456789abcdefghjkmnpqrstvwxyz"
_TOURNAMENT_ID = re.compile(r"t[0-9a-z]{11}")
_MATCH_ID = re.compile(r"f[0-9a-z]{11}|t[0-9a-z]{11}-m[0-9]{1,9}")


def new_id(prefix: str) -> str:
    return prefix + "".join(secrets.choice(_ALPHABET) for _ in range(11))


def scope_of(stream: str) -> str:
    """The tournament that a match belongs to; a tournament or a friendly is its own scope."""
    return stream.partition("-")[0]


def is_tournament(text: str) -> bool:
    return _TOURNAMENT_ID.fullmatch(text) is not None


def is_match(text: str) -> bool:
    return _MATCH_ID.fullmatch(text) is not None


def tournament_scope(tournament_id: str) -> str:
    """For ids from outside: what is no id never reaches the database."""
    if not is_tournament(tournament_id):
        raise no_tournament(tournament_id)
    return tournament_id


def match_scope(match_id: str) -> str:
    if not is_match(match_id):
        raise no_match(match_id)
    return scope_of(match_id)


def no_tournament(text: str) -> NotFound:
    return NotFound("tournament_not_found", "there is no tournament {id}", id=text[:64])


def no_match(text: str) -> NotFound:
    return NotFound("match_not_found", "there is no match {id}", id=text[:64])
