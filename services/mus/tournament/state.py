"""A tournament as its events leave it."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from msgspec import Struct

from mus.rules.chance import Chance
from mus.rules.events import Player
from mus.rules.outcome import Outcome
from mus.rules.refusal import NotFound, Refusal
from mus.rules.ruleset import Ruleset
from mus.rules.text import TextRef
from mus.tournament.announcement import NO_ANNOUNCEMENT, Announcement
from mus.tournament.draw import Draw
from mus.tournament.events import DrawKind, Reporting
from mus.tournament.final import FinalPlace, FinalTable
from mus.tournament.fixture import Fixture
from mus.tournament.hand import Hat
from mus.tournament.indexes import Diary, Hall, Schedule
from mus.tournament.links import sources_of
from mus.tournament.method import Method
from mus.tournament.pair import Pair
from mus.tournament.persistent import Map
from mus.tournament.register import Register
from mus.tournament.round_clock import ClockKey, RoundClock
from mus.tournament.seeds import RevealedSeed
from mus.tournament.signup import NO_SIGNUP, SignupTerms
from mus.tournament.stage import Stage, StageRules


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
