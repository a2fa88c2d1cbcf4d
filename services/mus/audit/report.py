"""What the verifier says of an export that holds."""

from msgspec import Struct

from mus.audit.chance import ReportedSeed
from mus.audit.faults import Remark
from mus.audit.interventions import ReportedIntervention
from mus.rules.outcome import Score
from mus.tournament.events import DrawnByHand


class ReportedStatement(Struct, frozen=True):
    """A statement that agrees, with its names spelt out."""

    match: str
    seq: int
    names: tuple[str, ...]
    """By side: the pair's name, or else its players'."""

    players: tuple[str, ...]
    games: Score
    stones: tuple[Score, ...]
    winner: int | None


class Report(Struct):
    scope: str
    key_id: str
    since_receipts: list[ReportedIntervention] = []
    """Those of the interventions that came after a receipt, and bear on its match or its pairs."""

    name: str | None = None
    """The tournament's, as it is in the file."""

    events: int = 0
    matches: int = 0
    shuffles: int = 0
    erased_texts: int = 0
    receipts: int = 0
    commitments: int = 0
    contributions: int = 0
    """The seats whose kept entropy went into their match's shuffles."""

    seeds: list[ReportedSeed] = []
    statements: list[ReportedStatement] = []
    champions: list[str] = []
    interventions: list[ReportedIntervention] = []
    hand_draws: list[DrawnByHand] = []
    """Every draw that was made by hand, also those since taken back."""

    warnings: list[Remark] = []
    limits: list[Remark] = []
    """What is not established."""

    not_established: list[str] = []
    """The details of `limits`."""
