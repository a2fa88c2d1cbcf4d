"""What a record's lines say: the match's own commands, and those that only a record has."""

from msgspec import Struct

from mus.rules import commands as cmd
from mus.rules.outcome import Score
from mus.rules.results import BareResult
from mus.rules.text import TextRef


class Everyone(Struct, frozen=True):
    """All who have yet to speak make this call."""

    call: cmd.Mus | cmd.Pass


class Envido(cmd.Move, frozen=True):
    """A bet or a raise, whichever the betting so far makes it."""

    stones: int = 2


class StatedMano(cmd.Move, frozen=True):
    """Who the sheet says is mano. Before the first call this chooses; later it is checked."""


class StatedScore(Struct, frozen=True):
    """The stones that the sheet claims at this point."""

    score: Score


class StatedResult(Struct, frozen=True):
    result: BareResult
    reason: TextRef | None = None


Instruction = cmd.Command | Everyone | Envido | StatedMano | StatedScore | StatedResult
"""A `reason` is still the plain text here. It is stored when the record is played."""

Spoken = (
    cmd.Mus | cmd.Cut | cmd.Declare | cmd.Pass | cmd.Bet | cmd.Raise | Envido | cmd.Ordago
    | cmd.Accept | cmd.Decline | cmd.Signal | cmd.Discard
)  # fmt: skip
"""What one player can say or do."""
