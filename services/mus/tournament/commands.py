"""The commands of a tournament."""

from datetime import datetime

from msgspec import UNSET, Struct, UnsetType

from mus.rules.commands import snake_case
from mus.rules.outcome import Outcome
from mus.rules.ruleset import RuleOptions
from mus.rules.text import TextRef
from mus.tournament.announcement import NO_ANNOUNCEMENT, Announcement
from mus.tournament.events import DrawKind, Reporting
from mus.tournament.grants import RecordedGrant
from mus.tournament.hand import ByeRule, HandDraw
from mus.tournament.round_clock import ClockAction, RoundClock
from mus.tournament.signup import NO_SIGNUP, SignupTerms
from mus.tournament.stage import ONE_KNOCKOUT, Stage
from mus.tournament.timetable import Timetable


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
    reporting: Reporting = "both"
    timezone: str = ""
    signup: SignupTerms = NO_SIGNUP
    announcement: Announcement = NO_ANNOUNCEMENT


class Amend(_Command, frozen=True):
    """Change a tournament's settings. None means unchanged."""

    name: TextRef | None = None
    stages: tuple[Stage, ...] | None = None
    rules: RuleOptions | None = None
    tables: int | None = None
    draw: DrawKind | None = None
    auto_advance: bool | None = None
    private: bool | None = None
    archived: bool | None = None
    reporting: Reporting | None = None
    timezone: str | None = None
    signup: SignupTerms | None = None
    announcement: Announcement | None = None


class Entry(Struct, frozen=True):
    players: tuple[TextRef, TextRef]
    name: TextRef | None = None
    club: TextRef | None = None
    seed: int | None = None
    group: int | None = None
    """The group to be drawn into; for a late entry, to join instead of the smallest."""

    reserve: TextRef | None = None
    unnamed: bool = False
    """Whether `players` only stand in for names that are not known yet."""


class EnterPairs(_Command, frozen=True):
    entries: tuple[Entry, ...]


class NoteQualifiers(_Command, frozen=True):
    source: str
    record: str


class AmendPair(_Command, frozen=True):
    """Change a pair's names, club, seed or group. UNSET means unchanged, and None clears."""

    pair: str
    name: TextRef | UnsetType | None = UNSET
    club: TextRef | UnsetType | None = UNSET
    seed: int | UnsetType | None = UNSET
    player_names: tuple[TextRef, TextRef] | None = None
    reserve: TextRef | UnsetType | None = UNSET
    unnamed: bool = False
    """Whether `player_names`, if given, only stand in."""

    group: int | UnsetType | None = UNSET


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
    replay: bool = False
    """Whether to reopen the walkovers that its withdrawal gave."""

    void: tuple[str, ...] = ()
    keep_draw: bool = False


class RemovePair(_Command, frozen=True):
    pair: str


class RestorePair(_Command, frozen=True):
    pair: str


class ReplacePlayer(_Command, frozen=True):
    pair: str
    player: str
    name: TextRef
    reason: TextRef | None = None
    matches: tuple[str, ...] = ()
    returning: str | None = None
    """The id of the pair's reserve, or of a former player who comes back, in place of a new one."""


class SwapPairs(_Command, frozen=True):
    pairs: tuple[str, str]
    reason: TextRef
    stage: int | None = None
    """None means the latest stage that holds both."""


class StartTournament(_Command, frozen=True):
    seed: str | None = None
    """The secret of a new seed, which is used only if this is a redraw."""

    by_hand: HandDraw | None = None
    called_number: int | None = None


class Advance(_Command, frozen=True):
    seed: str | None = None
    """The secret of a new seed, which is used only if this is a redraw."""

    by_hand: HandDraw | None = None
    called_number: int | None = None


class OpenHat(_Command, frozen=True):
    stage: int | None = None
    """None means the first whose draw is due."""

    bye: ByeRule = "first"


class DrawBall(_Command, frozen=True):
    pair: str


class PutBallBack(_Command, frozen=True):
    pair: str


class PutHatAway(_Command, frozen=True):
    pass


class Undraw(_Command, frozen=True):
    reason: TextRef
    void: tuple[str, ...] = ()


class DecideTie(_Command, frozen=True):
    stage: int
    order: tuple[str, ...]
    reason: TextRef
    void: tuple[str, ...] = ()
    keep_draw: bool = False


class ReopenTie(_Command, frozen=True):
    """Take back an order that a tie was given."""

    stage: int
    order: tuple[str, ...]
    reason: TextRef
    void: tuple[str, ...] = ()


class PlaceFixture(_Command, frozen=True):
    """Set a match's table or date. UNSET means unchanged, and None clears."""

    match: str
    table: int | UnsetType | None = UNSET
    scheduled_at: str | UnsetType | None = UNSET
    now: str | None = None
    booked: bool | None = None
    """Whether the table waits for the date. None leaves that to the dates."""


class DateStage(_Command, frozen=True):
    stage: int
    timetables: tuple[Timetable, ...]
    timezone: str
    overwrite_from: int | None
    now: str


class ProposeDate(_Command, frozen=True):
    match: str
    pair: str
    scheduled_at: str | None
    now: str


class ReachTime(_Command, frozen=True):
    now: str


class SetClock(_Command, frozen=True):
    stage: int
    round: int
    action: ClockAction
    moment: datetime
    minutes: int | None = None
    """To start with, in place of the stage's; or to add."""

    match: str | None = None


class PutClockBack(_Command, frozen=True):
    stage: int
    round: int
    match: str | None
    clock: RoundClock | None


class NoteAttendance(_Command, frozen=True):
    match: str
    present: bool


class BeginFixture(_Command, frozen=True):
    match: str


class ReportResult(_Command, frozen=True):
    match: str
    pair: str
    outcome: Outcome
    alone: bool = False


class UpholdResult(_Command, frozen=True):
    match: str
    reason: TextRef | None = None


class ConcludeFixture(_Command, frozen=True):
    match: str
    outcome: Outcome | None
    reason: TextRef | None = None
    void: tuple[str, ...] = ()
    keep_draw: bool = False
    by_play: bool = False


class ResetFixture(_Command, frozen=True):
    """Count a reopened match, in which nobody has played, as not begun."""

    match: str


class ReplaceFixture(_Command, frozen=True):
    """Void a reopened match, and give its pairs a new one."""

    match: str
    reason: TextRef | None = None


class SettleFixture(_Command, frozen=True):
    match: str
    outcome: Outcome
    revision: int
    final_hash: str


class GrantTokens(_Command, frozen=True):
    grants: tuple[RecordedGrant, ...]


class RevokeTokens(_Command, frozen=True):
    ids: tuple[str, ...]


class NoteErasure(_Command, frozen=True):
    texts: tuple[TextRef, ...]


Command = (
    Create
    | Amend
    | EnterPairs
    | NoteQualifiers
    | AmendPair
    | Withdraw
    | Reinstate
    | RemovePair
    | RestorePair
    | ReplacePlayer
    | SwapPairs
    | StartTournament
    | Advance
    | OpenHat
    | DrawBall
    | PutBallBack
    | PutHatAway
    | Undraw
    | DecideTie
    | ReopenTie
    | PlaceFixture
    | DateStage
    | ProposeDate
    | ReachTime
    | SetClock
    | PutClockBack
    | NoteAttendance
    | BeginFixture
    | ReportResult
    | UpholdResult
    | ConcludeFixture
    | ResetFixture
    | ReplaceFixture
    | SettleFixture
    | GrantTokens
    | RevokeTokens
    | NoteErasure
)
