"""What a client may ask of a match, once its schema has passed it."""

from typing import Self, get_args

import msgspec
from msgspec import Struct

from mus.app.matches.corrections import Correction
from mus.rules.commands import Command, name_of
from mus.rules.guards import Guards
from mus.rules.ruleset import RuleOptions
from mus.rules.text import Json

# msgspec remembers how to build a class, but works a union out anew on every call.
_COMMANDS: dict[str, type[Command]] = {name_of(kind): kind for kind in get_args(Command)}


class CommandRequest(Correction, frozen=True, kw_only=True):
    command: Command
    """Without what the server supplies: a reason's reference, a token's seat, a dealer's secret."""
    seq: int | None = None
    """The `seq` that the caller last saw."""
    guards: Guards = Guards()

    @classmethod
    def of(cls, fields: Json) -> Self:
        """Sort the flat fields of the API's command into the command and what goes with it."""
        return cls(
            command=msgspec.convert(_without_reason(fields), _COMMANDS[fields["type"]]),
            seq=fields.get("seq"),
            guards=Guards(fields.get("game"), fields.get("deal"), fields.get("undoes")),
            reason=fields.get("reason"),
            void=tuple(fields.get("void", ())),
            keep_draw=fields.get("keep_draw", False),
        )


def _without_reason(fields: Json) -> Json:
    return fields | {"reason": None} if "reason" in fields else fields


class ResultRequest(Correction, frozen=True, kw_only=True):
    """A bare result, in exactly one of five forms."""

    games: tuple[int, int] | None = None
    stones: tuple[tuple[int, int], ...] | None = None
    vacas: tuple[tuple[int, int], ...] | None = None
    absent: tuple[int, ...] | None = None
    as_it_stands: bool = False
    contests: bool = False
    """From a pair: it has seen the other pair's report, and does not vouch for its stones."""


class NewFriendly(Struct, frozen=True):
    players: tuple[str, str, str, str]
    rules: RuleOptions = {}


class SeatClaim(Struct, frozen=True):
    entropy: str = ""
    commitment: str | None = None
    """The one that the entropy is meant for."""
