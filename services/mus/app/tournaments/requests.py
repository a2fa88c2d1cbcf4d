"""What an organiser may ask of a tournament, once its schema has passed it."""

from msgspec import UNSET, Struct, UnsetType

from mus.app.matches.corrections import Correction
from mus.app.tournaments.signups.terms import TermsChange
from mus.rules.ruleset import RuleOptions
from mus.tournament.events import DrawKind, Reporting
from mus.tournament.stage import ONE_KNOCKOUT, Stage


class AnnouncementChange(Struct, frozen=True, kw_only=True):
    """UNSET means unchanged, and None clears."""

    starts_at: str | UnsetType | None = UNSET
    """A moment, or a local time in the tournament's zone."""

    venue: str | UnsetType | None = UNSET
    description: str | UnsetType | None = UNSET


class NewTournament(AnnouncementChange, frozen=True):
    name: str
    stages: tuple[Stage, ...] = ONE_KNOCKOUT
    rules: RuleOptions | None = None
    tables: int = 0
    draw: DrawKind = "random"
    auto_advance: bool = True
    private: bool = False
    reporting: Reporting = "both"
    timezone: str = ""
    signup: TermsChange | None = None
    association: str | None = None
    """None for a secretary's own, or the admin's none."""
    season: str | None = None
    weight: float | None = None


class TournamentChange(AnnouncementChange, frozen=True):
    """None means unchanged."""

    name: str | None = None
    stages: tuple[Stage, ...] | None = None
    rules: RuleOptions | None = None
    tables: int | None = None
    draw: DrawKind | None = None
    auto_advance: bool | None = None
    private: bool | None = None
    archived: bool | None = None
    reporting: Reporting | None = None
    timezone: str | None = None
    signup: TermsChange | UnsetType | None = UNSET
    """Here UNSET means unchanged, and None takes the terms away."""
    association: str | UnsetType | None = UNSET
    """Here UNSET means unchanged, and None takes it out of its association."""
    season: str | UnsetType | None = UNSET
    """Likewise."""
    weight: float | None = None


class PlanQuery(Struct, frozen=True):
    """None means the tournament's own."""

    stages: tuple[Stage, ...] | None = None
    pairs: int | None = None
    tables: int | None = None


class NewPair(Struct, frozen=True):
    players: tuple[str, str] | None = None
    name: str | None = None
    club: str | None = None
    seed: int | None = None
    group: int | None = None
    reserve: str | None = None


class PairChange(Struct, frozen=True):
    """UNSET means unchanged, and None clears."""

    name: str | UnsetType | None = UNSET
    club: str | UnsetType | None = UNSET
    seed: int | UnsetType | None = UNSET
    player_names: tuple[str, str] | UnsetType = UNSET
    players: tuple[str, str] | UnsetType = UNSET
    """`player_names`, under the name that an entry has for them."""

    reserve: str | UnsetType | None = UNSET
    group: int | UnsetType | None = UNSET


class PlayersGiven(Struct, frozen=True):
    players: tuple[str, str]


class Withdrawal(Correction, frozen=True, kw_only=True):
    annul: bool = False
    disqualified: bool = False


class Reinstatement(Correction, frozen=True, kw_only=True):
    replay: bool = False


class TieOrder(Correction, frozen=True, kw_only=True):
    stage: int
    order: tuple[str, ...]


class Undrawing(Struct, frozen=True):
    reason: str
    void: tuple[str, ...] = ()


class Replacement(Struct, frozen=True):
    player: str
    """The id of the player who leaves."""

    name: str | None = None
    """None brings in the pair's reserve."""

    reason: str | None = None


class Swap(Struct, frozen=True):
    pairs: tuple[str, str]
    reason: str
    stage: int | None = None


class Placement(Struct, frozen=True):
    """UNSET means unchanged, and None clears."""

    table: int | UnsetType | None = UNSET
    scheduled_at: str | UnsetType | None = UNSET
