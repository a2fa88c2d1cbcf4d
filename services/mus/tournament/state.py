"""A tournament as its events leave it."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from msgspec import Struct

from mus.rules.chance import Chance
from mus.rules.events import Player
from mus.rules.outcome import Outcome
from mus.rules.refusal import NotFound, Refusal
from mus.rules.ruleset import Ruleset
from mus.rules.state import Relief
from mus.rules.text import TextRef
from mus.tournament.announcement import NO_ANNOUNCEMENT, Announcement
from mus.tournament.draw import Draw
from mus.tournament.events import DrawKind, Reporting
from mus.tournament.final import FinalPlace, FinalTable
from mus.tournament.hand import Hat
from mus.tournament.links import sources_of
from mus.tournament.method import Method
from mus.tournament.persistent import Map
from mus.tournament.register import Register
from mus.tournament.round_clock import ClockKey, RoundClock
from mus.tournament.seeds import RevealedSeed
from mus.tournament.signup import NO_SIGNUP, SignupTerms
from mus.tournament.stage import Stage, StageRules
from mus.tournament.timetable import Timetable


class Removal(Struct, frozen=True):
    """How things stood when a pair was removed, so that it can be put back."""

    withdrawn: bool
    draws: dict[int, Draw]


class Pair(Struct, frozen=True):
    id: str
    number: int
    players: tuple[Player, Player]
    name: TextRef | None
    """None if the pair goes by its players' names."""

    club: TextRef | None
    seed: int | None
    withdrawn: bool = False
    disqualified: bool = False
    annulled: bool = False
    former_players: tuple[Player, ...] = ()
    walkovers: tuple[str, ...] = ()
    """The matches that it has forfeited since it last withdrew."""

    removal: Removal | None = None
    """Set if it was removed. It then counts as withdrawn, and only void matches name it."""

    reserve: Player | None = None
    former_reserves: tuple[Player, ...] = ()
    """Those taken off without coming in, whose names may still have to be erased."""

    unnamed: bool = False
    """Its players are not known yet. They have seats and ids, under names that stand in."""

    entered_players: tuple[str, ...] = ()
    """The ids of the two that it was entered with."""

    group: int | None = None
    """The group that it is to be drawn into, if the first stage has groups."""

    @property
    def known_players(self) -> tuple[Player, ...]:
        return () if self.unnamed else self.players

    @property
    def bench(self) -> tuple[Player, ...]:
        """Everyone whom the pair has named, besides the two who play now."""
        reserve = (self.reserve,) if self.reserve else ()
        return (*reserve, *self.former_players, *self.former_reserves)


class Fixture(Struct, frozen=True, gc=False):
    """The tournament's record of one match."""

    id: str
    number: int
    stage: int
    slot: str
    group: int | None
    round: int
    pairs: tuple[str, str]
    rules: Ruleset
    status: Literal["scheduled", "playing", "finished", "settled", "void"] = "scheduled"
    table: int | None = None
    """Where it is being played or, once it is over, where it was."""

    scheduled_at: str | None = None
    booked_table: int | None = None
    """The table that it is to be called to when its date comes."""

    called_by_hand: bool = False
    """The organiser gave it its table, so the lapse of its date does not take that away."""

    proposals: tuple[str | None, str | None] = (None, None)
    """The date that each side has proposed."""

    date_agreed: bool = False
    """Whether its pairs have ever agreed on a date."""

    calendar_revision: int = 0
    """How often its entry in a calendar has changed."""

    lineup: tuple[Player, ...] | None = None
    """Who played, by seat; fixed by the first move."""

    reliefs: tuple[Relief, ...] = ()
    """The changes of player since then."""

    reliefs_in_play: int = 0
    """How many of them it had when it last ended. Those after that came with reopening it."""

    billed: tuple[Player, ...] | None = None
    """Who was to play a match that was forfeited, once one of them has been replaced."""

    reports: tuple[Outcome | None, Outcome | None] = (None, None)
    """What each side says the result was."""

    lone_report: Outcome | None = None
    """The report that counted on one pair's word, until the organiser upholds it."""

    provisional: Outcome | None = None
    """An outcome that waits to be settled."""

    outcome: Outcome | None = None
    """The outcome that counts."""

    kept: Outcome | None = None
    """An outcome since corrected, which the bracket still follows."""

    forfeited: bool = False
    corrections: int = 0
    settled_revision: int = 0
    final_hash: str | None = None

    @property
    def live(self) -> bool:
        return self.status in ("scheduled", "playing")

    @property
    def over(self) -> bool:
        return self.status in ("finished", "settled")

    @property
    def begun(self) -> bool:
        """Whether anyone has played: a walkover that follows from a withdrawal is no play."""
        return self.lineup is not None or self.reports != (None, None)

    @property
    def unplayed(self) -> bool:
        return self.status == "scheduled" and not self.begun

    @property
    def listed_table(self) -> int | None:
        """Where it is, was, or is booked to be."""
        return self.table or self.booked_table

    @property
    def booked(self) -> bool:
        return self.booked_table is not None and self.live

    @property
    def called_off(self) -> bool:
        """Whether it is void or a walkover."""
        outcome = self.outcome or self.provisional
        return self.status == "void" or bool(outcome and outcome.absent)

    @property
    def draw_kept(self) -> bool:
        """Whether the bracket follows another winner than the result has."""
        return self.kept is not None and (
            not self.outcome or self.outcome.winner != self.kept.winner
        )

    def seats(self, player: str) -> bool:
        return self.status == "playing" and any(each.id == player for each in self.lineup or ())

    @property
    def agreed(self) -> Outcome | None:
        """The result that both pairs reported; one of them may have left out the stones."""
        first, second = self.reports
        if first is None or second is None:
            return None
        return first if first.bears_out(second) else second if second.bears_out(first) else None

    @property
    def open_to_objection(self) -> bool:
        """Whether its result rests on one pair's report, which the other has not confirmed."""
        lone = self.lone_report
        if lone is None or not self.over or lone != (self.outcome or self.provisional):
            return False
        return not all(report and report.agrees_with(lone) for report in self.reports)

    @property
    def disputed(self) -> bool:
        """Whether the reports differ from each other, or one of them from a result that counts."""
        if (lone := self.lone_report) and self.open_to_objection:
            return any(report and not report.agrees_with(lone) for report in self.reports)
        return self.live and None not in self.reports and self.agreed is None


class PairResult(NamedTuple):
    """A result that counts, as one of its pairs has it."""

    opponent: str
    side: int
    outcome: Outcome


class DrawnStage(Struct, frozen=True):
    draw: Draw
    rules: StageRules
    method: Method
    matches: Map[str, str]
    """The match in each slot; void ones are left out."""

    undecided: int
    """How many of those have no outcome that counts."""

    seed: str
    """The seed that it was drawn with, which decides its lots whatever is redrawn later."""

    results: Map[str, Mapping[str, PairResult]] = Map()
    """Each pair's results by match, so that a new one is added up for its two pairs only."""

    tie_orders: tuple[tuple[str, ...], ...] = ()
    """The orders in which the organiser has put tied pairs, oldest first."""


class DrawMade(NamedTuple):
    stage: int
    round: int | None
    """None for the stage itself, which includes a first round."""


class Turn(Struct, frozen=True, order=True, gc=False):
    """A live match's place in the queue for tables: turns sort in order of play."""

    round: int
    number: int
    match: str
    pairs: tuple[str, str]
    stage: int


class Hall(Struct, frozen=True):
    """Indexes over the live matches, so that no command reads every fixture."""

    seated: Map[int, str] = Map()
    last_seated: Map[int, str] = Map()
    turns: Map[str, tuple[Turn, ...]] = Map()
    """Each pair's live matches."""

    engaged: Map[str, tuple[str, ...]] = Map()
    """Each pair's matches that are at a table or being played."""


class Schedule(Struct, frozen=True):
    """Indexes of the matches' ids, so that no page reads every fixture."""

    paths: Map[str, tuple[str, ...]] = Map()
    """By pair, as they were drawn. Void ones are left out."""

    void: Map[int, str] = Map()
    """By number."""

    reported: tuple[str, ...] = ()
    """The live matches for which a pair has reported a result, and the disputed ones."""

    latest: tuple[str, ...] = ()
    """The last few that got a result, newest first. They may have lost it since."""


class Diary(Struct, frozen=True):
    """When the matches are to be played."""

    timetables: Map[int, tuple[Timetable, ...]] = Map()
    """By stage, in order of their first rounds."""

    dates: Map[str, tuple[str, ...]] = Map()
    """The live matches by their date."""

    proposed: tuple[str, ...] = ()
    """The matches, not yet begun, for which a pair has proposed a date."""

    now: str | None = None
    """The time that the tournament was last told. The decider has no clock of its own."""


class Tournament(Struct, frozen=True):
    id: str
    name: TextRef
    seed: str
    stages: tuple[Stage, ...]
    rules: Ruleset
    tables: int
    draw: DrawKind
    auto_advance: bool
    private: bool
    history_version: int
    """Rises from 1 at the first event that only version 2 has."""

    pairs: Register[Pair]
    fixtures: Register[Fixture]
    schedule: Schedule = Schedule()
    status: Literal["open", "running", "finished"] = "open"
    seq: int = 1
    drawn: Map[int, DrawnStage] = Map()
    hall: Hall = Hall()
    diary: Diary = Diary()
    timezone: str = ""
    """The IANA name of the zone in which dates are shown and typed. Empty for each reader's own."""

    rounds: Map[tuple[int, int], Mapping[str, Fixture]] = Map()
    """The fixtures that are not void, by stage and round. A view can tell which rounds changed."""

    withdrawn: tuple[str, ...] = ()
    players_entered: int = 0
    erasures: int = 0
    revoked: frozenset[str] = frozenset()
    """The ids of the tokens that its history says were revoked."""

    archived: bool = False
    reporting: Reporting = "both"
    signup: SignupTerms = NO_SIGNUP
    announcement: Announcement = NO_ANNOUNCEMENT
    draws: tuple[DrawMade, ...] = ()
    """The draws that stand, oldest first."""

    redraws: int = 0
    """How many draws the organiser has taken back."""

    awaits_redraw: bool = False
    """A draw was taken back, so nothing is drawn until the organiser asks."""

    qualifications: Map[str, str] = Map()
    """A sealed record for each tournament that has sent it qualifiers."""

    hat: Hat | None = None
    revealed: tuple[RevealedSeed, ...] = ()
    """Oldest first. While there is none, `seed` is the secret of the first."""

    final_tables: Map[int, FinalTable] = Map()
    """The stored table of each finished stage."""

    ranking: tuple[FinalPlace, ...] | None = None
    """The stored final ranking, while the tournament is finished."""

    clocks: Map[ClockKey, RoundClock] = Map()

    attended: Map[str, str | None] = Map()
    """The matches whose pairs were both seen at the table, each with the date that it then had."""

    called_at: Map[str, str] = Map()
    """When each match was last given a table. Only the store knows, so no decision may read it."""

    settled_at: Map[str, str] = Map()
    """When each match was first settled. Likewise only the store's, as is `created_at`."""

    created_at: str = ""

    def clock_key(self, fixture: Fixture) -> ClockKey:
        """The clock that a match goes by: its own if it has one, else its round's."""
        own = ClockKey(fixture.stage, fixture.round, fixture.id)
        return own if own in self.clocks else ClockKey(fixture.stage, fixture.round)

    def pair(self, pair_id: str) -> Pair:
        if pair_id not in self.pairs or self.pairs[pair_id].removal:
            raise NotFound("pair_not_found", "this tournament has no pair {pair}", pair=pair_id)
        return self.pairs[pair_id]

    def fixture(self, match: str) -> Fixture:
        if match not in self.fixtures:
            raise NotFound("match_not_found", "this tournament has no match {match}", match=match)
        return self.fixtures[match]

    def require_table(self, table: int) -> None:
        if not 1 <= table <= self.tables:
            raise Refusal(
                "no_such_table",
                "there is no table {table}: the tournament has {tables}",
                table=table,
                tables=self.tables,
            )

    def at_table(self, table: int) -> Fixture | None:
        """The match that is being played there, or is called to it."""
        match = self.hall.seated.get(table)
        return self.fixtures[match] if match else None

    def path(self, pair: str) -> list[Fixture]:
        """The pair's matches that are not void, as they were drawn."""
        return [self.fixtures[match] for match in self.schedule.paths.get(pair, ())]

    @property
    def playing(self) -> list[Fixture]:
        """The matches that are being played, by number."""
        engaged = {match for matches in self.hall.engaged.values() for match in matches}
        playing = (each for each in map(self.fixture, engaged) if each.status == "playing")
        return sorted(playing, key=lambda fixture: fixture.number)

    def last_at_table(self, table: int) -> Fixture | None:
        """The match that most recently ended there, if its result still stands."""
        match = self.hall.last_seated.get(table)
        fixture = self.fixtures[match] if match else None
        return fixture if fixture and fixture.status in ("finished", "settled") else None

    def lineup(self, fixture: Fixture) -> tuple[Player, ...]:
        """The four players by seat: those who played, or else those who would now."""
        first, second = (self.pairs[pair].players for pair in fixture.pairs)
        return fixture.lineup or (first[0], second[0], first[1], second[1])

    def followers(self, source: int) -> list[int]:
        """The drawn stages that take their pairs from this one."""
        return [stage for stage in sorted(self.drawn) if source in sources_of(self.stages, stage)]

    @property
    def earlier_seeds(self) -> tuple[str, ...]:
        return tuple(each.seed for each in self.revealed[:-1])

    @property
    def awaits_seed(self) -> bool:
        """Whether its next draw reveals a new seed."""
        return not self.revealed or (self.awaits_redraw and self.status != "finished")

    def chance(self, label: str) -> Chance:
        return Chance(bytes.fromhex(self.seed), label)

    @property
    def listed_pairs(self) -> list[Pair]:
        """The pairs in order of entry, less those that were removed."""
        return [pair for pair in self.pairs.values() if not pair.removal]

    def is_listed(self, fixture: Fixture) -> bool:
        """Whether lists show the match: not so the void ones of a pair that was removed."""
        return not any(self.pairs[pair].removal for pair in fixture.pairs)

    @property
    def latest_draw(self) -> str:
        """A mark that tells the latest draw from those before it, taken back or not."""
        return ".".join(map(str, (self.redraws, *(self.draws[-1] if self.draws else ()))))

    @property
    def hand_draws(self) -> list[DrawMade]:
        """Those of the draws that stand which were made by hand."""
        by_hand = {
            DrawMade(stage, None if round_ == 1 else round_)
            for stage, drawn in self.drawn.items()
            for round_ in drawn.draw.by_hand
        }
        return [each for each in self.draws if each in by_hand]

    @property
    def pair_count(self) -> int:
        """How many pairs are entered and have not withdrawn."""
        return len(self.pairs) - len(self.withdrawn)

    @property
    def field_size(self) -> int:
        """How many pairs the first stage has, or would have if it were drawn now."""
        return len(self.drawn[1].draw.entrants) if self.drawn else self.pair_count
