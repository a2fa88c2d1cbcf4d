"""The events of a tournament. They are stored, so no name or field is ever changed.

The first event that a command causes holds all of that command, so that a verifier can give
the command again and compare what follows.
"""

from typing import Literal

from msgspec import Struct

from mus.rules.events import Player
from mus.rules.outcome import Outcome
from mus.rules.ruleset import Ruleset
from mus.rules.text import TextRef
from mus.tournament.announcement import NO_ANNOUNCEMENT, Announcement
from mus.tournament.draw import Entrant, Occupant, Round
from mus.tournament.final import FinalPlace, FinalTable
from mus.tournament.grants import RecordedGrant
from mus.tournament.hand import ByeRule, HandDraw
from mus.tournament.method import Method
from mus.tournament.round_clock import ClockAction, Moment, RoundClock
from mus.tournament.signup import NO_SIGNUP, SignupTerms
from mus.tournament.stage import Level, Stage, StageRules
from mus.tournament.timetable import Timetable

DrawKind = Literal["random", "seeded", "protected"]
Reporting = Literal["both", "either"]
"""Whose report makes a result count: both pairs', or either's alone."""

HISTORY_VERSION = 2
"""What a tournament's stream must hold. Version 2 added methods, final tables, ranking, grants."""


class Event(Struct, frozen=True):
    pass


class TournamentCreated(Event, frozen=True):
    id: str
    name: TextRef
    seed: str
    stages: tuple[Stage, ...]
    rules: Ruleset
    tables: int
    draw: DrawKind
    auto_advance: bool
    private: bool
    history_version: int = 1
    reporting: Reporting = "both"
    timezone: str = ""
    signup: SignupTerms = NO_SIGNUP
    announcement: Announcement = NO_ANNOUNCEMENT


class TournamentAmended(Event, frozen=True, omit_defaults=True):
    """The settings changed. None means unchanged."""

    name: TextRef | None = None
    stages: tuple[Stage, ...] | None = None
    rules: Ruleset | None = None
    tables: int | None = None
    draw: DrawKind | None = None
    auto_advance: bool | None = None
    private: bool | None = None
    archived: bool | None = None
    reporting: Reporting | None = None
    timezone: str | None = None
    signup: SignupTerms | None = None
    announcement: Announcement | None = None


class TournamentStarted(Event, frozen=True, omit_defaults=True):
    seed: str | None = None
    """The secret of a redraw's seed."""

    by_hand: HandDraw | None = None
    called_number: int | None = None
    """Mixed into the secret that this draw reveals."""


class TournamentAdvanced(Event, frozen=True, omit_defaults=True):
    """The organiser asked for the next round or stage."""

    seed: str | None = None
    """The secret of a redraw's seed."""

    by_hand: HandDraw | None = None
    called_number: int | None = None
    """Mixed into the secret that this draw reveals."""


class DrawnByHand(Event, frozen=True):
    """The draw just before was the organiser's, so the seed does not repeat it."""

    stage: int
    round: int | None
    """None if it was the draw of the whole stage."""


class HatOpened(Event, frozen=True):
    """A draw began to be made ball by ball."""

    stage: int
    round: int | None
    bye: ByeRule


class BallDrawn(Event, frozen=True):
    pair: str


class BallPutBack(Event, frozen=True):
    pair: str


class HatPutAway(Event, frozen=True):
    """The draw was given up, with this many balls out."""

    balls: int


class DrawTakenBack(Event, frozen=True):
    """The organiser took back the latest draw. Nothing is drawn until they ask for it."""

    stage: int
    round: int | None
    """None if it was the draw of the whole stage."""

    reason: TextRef
    void: tuple[str, ...]


class TournamentRanked(Event, frozen=True):
    """The final ranking: stored as the tournament finishes, and again if it changes."""

    places: tuple[FinalPlace, ...]


class TournamentFinished(Event, frozen=True):
    pass


class TournamentReopened(Event, frozen=True):
    """A finished tournament has something left to play after all."""


class TextsErased(Event, frozen=True):
    texts: tuple[TextRef, ...]


class TokensGranted(Event, frozen=True):
    grants: tuple[RecordedGrant, ...]


class TokensRevoked(Event, frozen=True):
    ids: tuple[str, ...]


class PairEntered(Event, frozen=True, omit_defaults=True):
    pair: str
    players: tuple[Player, Player]
    name: TextRef | None
    club: TextRef | None
    seed: int | None
    group: int | None
    """The group asked for: in the draw to come or, for a late entry, in the one made."""

    reserve: Player | None = None
    unnamed: bool = False
    """Whether the players are not known yet, so that their names only stand in for them."""


class QualifiersNoted(Event, frozen=True):
    """The desk took qualifiers from another tournament, or acted on a correction there."""

    source: str
    """Stands for that tournament, without naming it."""

    record: str
    """Which pairs and places. It is sealed, as that tournament may be private."""


class PairAmended(Event, frozen=True, omit_defaults=True):
    pair: str
    name: TextRef | None
    club: TextRef | None
    seed: int | None
    player_names: tuple[TextRef, TextRef]
    reserve: Player | None = None
    unnamed: bool = False
    group: int | None = None


class PairWithdrawn(Event, frozen=True):
    pair: str
    reason: TextRef | None
    annul: bool
    disqualified: bool
    void: tuple[str, ...]
    keep_draw: bool


class PairReinstated(Event, frozen=True, omit_defaults=True):
    pair: str
    reason: TextRef | None
    replay: bool = False
    void: tuple[str, ...] = ()
    keep_draw: bool = False


class PairRemoved(Event, frozen=True):
    """The pair is on no list any more, and its places in any draw are byes."""

    pair: str


class PairRestored(Event, frozen=True):
    pair: str
    in_place: bool
    """Whether it got back the places that it had in the draws."""


class PlayerReplaced(Event, frozen=True):
    pair: str
    player: str
    substitute: Player
    reason: TextRef | None
    matches: tuple[str, ...] = ()
    """Matches begun, but without a move yet, in which the substitute takes the seat."""


class StageDrawn(Event, frozen=True):
    stage: int
    rules: StageRules
    entrants: tuple[Entrant, ...]
    groups: tuple[tuple[Occupant, ...], ...]
    passed_over: tuple[str, ...]
    method: Method | None = None
    """None in a history of version 1, where it means `first_method`."""


class StageUndrawn(Event, frozen=True):
    """The stage is no longer drawn. If it is the first, the entry is open again."""

    stage: int


class StageRanked(Event, frozen=True):
    """A stage's final table: stored as the stage ends, and again if it changes."""

    stage: int
    groups: FinalTable


class StageReopened(Event, frozen=True):
    """A finished stage has something left to play after all, so its table is no longer final."""

    stage: int


class TieDecided(Event, frozen=True):
    """The organiser put the pairs of a full tie in order, best first."""

    stage: int
    order: tuple[str, ...]
    reason: TextRef
    void: tuple[str, ...]
    keep_draw: bool


class TieReopened(Event, frozen=True):
    """The organiser took back that order."""

    stage: int
    order: tuple[str, ...]
    reason: TextRef
    void: tuple[str, ...]


class RoundDrawn(Event, frozen=True):
    stage: int
    round: int
    draw: Round


class RoundUndrawn(Event, frozen=True):
    """The latest round's draw was taken back, by the organiser or after a correction."""

    stage: int
    round: int


class PairAdmitted(Event, frozen=True, omit_defaults=True):
    """A pair joined a stage already drawn: in a group, or on a bye's line of a bracket."""

    stage: int
    entrant: Entrant
    group: int
    line: int | None
    fresh: bool = False
    """It comes as it goes out of another stage, so it has missed no round of this one."""


class PairsSwapped(Event, frozen=True):
    stage: int
    pairs: tuple[str, str]
    reason: TextRef


class QualifiersChanged(Event, frozen=True):
    """Other pairs qualified. Each move gives the place of its first occupant to its second."""

    stage: int
    moves: tuple[tuple[str, Occupant], ...]
    entrants: tuple[Entrant, ...]


class DrawKept(Event, frozen=True):
    """The stage stands as drawn, although its source now ends as in `despite`."""

    stage: int
    despite: tuple[Entrant, ...]


class FixtureScheduled(Event, frozen=True):
    match: str
    stage: int
    slot: str
    group: int | None
    round: int
    level: Level
    pairs: tuple[str, str]


class FixturePlaced(Event, frozen=True, omit_defaults=True):
    """The organiser chose a date and a table; `TableAssigned` events carry out the move."""

    match: str
    table: int | None
    scheduled_at: str | None
    now: str | None = None
    booked: bool = False
    """The table waits for the date, and is not taken yet."""

    redated: bool = False
    """The date is another than before. Release 1.0.0 recorded neither this nor `now`."""


class StageDated(Event, frozen=True):
    """Each match of the stage that has not begun, or is drawn later, takes its round's date."""

    stage: int
    timetables: tuple[Timetable, ...]
    """All of the stage's. With none, the rounds have no dates."""

    timezone: str
    overwrite_from: int | None
    """From this round on, also the matches that had a date of their own."""

    now: str


class DateProposed(Event, frozen=True):
    """A pair proposed a date or, with None, took its proposal back."""

    match: str
    pair: str
    scheduled_at: str | None
    now: str


class DateAgreed(Event, frozen=True):
    match: str
    scheduled_at: str
    now: str


class TimeReached(Event, frozen=True):
    """A match's date has come, or lapsed."""

    now: str


class TableAssigned(Event, frozen=True):
    match: str
    table: int | None


class ClockSet(Event, frozen=True):
    """The organiser started, paused, resumed, extended or reset a round's clock."""

    stage: int
    round: int
    action: ClockAction
    moment: Moment
    minutes: int | None
    match: str | None = None
    """The match whose own clock is meant, in place of its round's."""


class ClockPutBack(Event, frozen=True):
    """The organiser undid a `ClockSet`, so the clock is as it would have been without it."""

    stage: int
    round: int
    match: str | None
    clock: RoundClock | None


class AttendanceNoted(Event, frozen=True):
    """The organiser saw both pairs at the table, or took that back."""

    match: str
    present: bool


class FixtureBegun(Event, frozen=True):
    match: str
    lineup: tuple[Player, ...]


class ResultReported(Event, frozen=True, omit_defaults=True):
    match: str
    pair: str
    outcome: Outcome
    alone: bool = False
    """Whether it counts without the other pair's word."""


class ResultUpheld(Event, frozen=True):
    """The organiser let a disputed result stand."""

    match: str
    reason: TextRef | None


class FixtureFinished(Event, frozen=True, omit_defaults=True):
    """The match has an outcome, which will count once it is settled."""

    match: str
    outcome: Outcome
    reason: TextRef | None
    by_play: bool = False
    """A move at the table ended it, so nobody stepped in."""


class FixtureResumed(Event, frozen=True):
    """An outcome was taken back before it counted."""

    match: str
    reason: TextRef | None


class FixtureCorrected(Event, frozen=True):
    """An outcome that counted was changed or, with None, taken back."""

    match: str
    outcome: Outcome | None
    previous: Outcome
    reason: TextRef | None
    void: tuple[str, ...]
    keep_draw: bool


class FixtureReset(Event, frozen=True):
    """A reopened match holds no play, so it counts as not begun."""

    match: str


class FixtureReplaced(Event, frozen=True):
    """A reopened match cannot be played on. It is voided, and `by` takes its slot."""

    match: str
    by: str
    reason: TextRef | None


class AdvancementKept(Event, frozen=True):
    """The bracket goes on as if the match had ended in `outcome`."""

    match: str
    outcome: Outcome


class FixtureForfeited(Event, frozen=True):
    match: str
    outcome: Outcome


class FixtureSettled(Event, frozen=True):
    match: str
    outcome: Outcome
    revision: int
    final_hash: str


class FixtureVoided(Event, frozen=True):
    match: str
    reason: TextRef | None


EVENT_TYPES: tuple[type[Event], ...] = tuple(Event.__subclasses__())
