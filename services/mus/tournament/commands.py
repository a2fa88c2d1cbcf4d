"""The commands of a tournament."""

from msgspec import UNSET, Struct, UnsetType

from mus.rules.commands import snake_case
from mus.rules.outcome import Outcome
from mus.rules.ruleset import RuleOptions
from mus.rules.text import TextRef
from mus.tournament.events import DrawKind
from mus.tournament.stage import ONE_KNOCKOUT, Stage


class _Command(Struct, frozen=True, tag_field="type", tag=snake_case):
    pass


class Create(_Command, frozen=True):
    id: str
    name: TextRef
    seed: str
    stages: tuple[Stage, ...] = ONE_KNOCKOUT
    rules: RuleOptions | None = None
    tables: int = 0
    draw: DrawKind = "random"
    auto_advance: bool = True
    private: bool = False


class Amend(_Command, frozen=True):
    """Change a tournament's settings. None means unchanged."""

    name: TextRef | None = None
    stages: tuple[Stage, ...] | None = None
    rules: RuleOptions | None = None
    tables: int | None = None
    draw: DrawKind | None = None
    auto_advance: bool | None = None
    private: bool | None = None


class Entry(Struct, frozen=True):
    players: tuple[TextRef, TextRef]
    name: TextRef | None = None
    club: TextRef | None = None
    seed: int | None = None
    group: int | None = None
    """For a late entry: the group to join, instead of the smallest."""


class EnterPairs(_Command, frozen=True):
    entries: tuple[Entry, ...]


class AmendPair(_Command, frozen=True):
    """Change a pair's names, club or seed. UNSET means unchanged, and None clears."""

    pair: str
    name: TextRef | UnsetType | None = UNSET
    club: TextRef | UnsetType | None = UNSET
    seed: int | UnsetType | None = UNSET
    player_names: tuple[TextRef, TextRef] | None = None


class Withdraw(_Command, frozen=True):
    pair: str
    reason: TextRef | None = None
    annul: bool = False
    disqualified: bool = False
    void: tuple[str, ...] = ()
    keep_draw: bool = False


class Reinstate(_Command, frozen=True):
    pair: str
    reason: TextRef | None = None


class ReplacePlayer(_Command, frozen=True):
    pair: str
    player: str
    name: TextRef
    reason: TextRef | None = None
    matches: tuple[str, ...] = ()


class SwapPairs(_Command, frozen=True):
    pairs: tuple[str, str]
    reason: TextRef
    stage: int | None = None
    """None means the latest stage that holds both."""


class StartTournament(_Command, frozen=True):
    pass


class Advance(_Command, frozen=True):
    pass


class PlaceFixture(_Command, frozen=True):
    """Set a match's table or date. UNSET means unchanged, and None clears."""

    match: str
    table: int | UnsetType | None = UNSET
    scheduled_at: str | UnsetType | None = UNSET


class BeginFixture(_Command, frozen=True):
    match: str


class ReportResult(_Command, frozen=True):
    match: str
    pair: str
    outcome: Outcome


class ConcludeFixture(_Command, frozen=True):
    match: str
    outcome: Outcome | None
    reason: TextRef | None = None
    void: tuple[str, ...] = ()
    keep_draw: bool = False
    by_play: bool = False


class SettleFixture(_Command, frozen=True):
    match: str
    outcome: Outcome
    revision: int
    final_hash: str


class NoteErasure(_Command, frozen=True):
    texts: tuple[TextRef, ...]


Command = (
    Create
    | Amend
    | EnterPairs
    | AmendPair
    | Withdraw
    | Reinstate
    | ReplacePlayer
    | SwapPairs
    | StartTournament
    | Advance
    | PlaceFixture
    | BeginFixture
    | ReportResult
    | ConcludeFixture
    | SettleFixture
    | NoteErasure
)
