"""A tournament's events as its readers see them. Whatever is not listed here is withheld."""

from mus.rules.commands import snake_case
from mus.rules.text import Json, Reader
from mus.rules.views.events import plain
from mus.rules.views.texts import spelt_out
from mus.tournament import events as e

_SETTINGS = (
    "name",
    "stages",
    "rules",
    "tables",
    "draw",
    "auto_advance",
    "private",
    "reporting",
    "timezone",
    "signup",
    "announcement",
)

SHOWN: dict[type[e.Event], tuple[str, ...]] = {
    e.TournamentCreated: ("id", *_SETTINGS, "history_version"),
    e.TournamentAmended: (*_SETTINGS, "archived"),
    e.TournamentStarted: ("seed", "by_hand", "called_number"),
    e.TournamentAdvanced: ("seed", "by_hand", "called_number"),
    e.DrawnByHand: ("stage", "round"),
    e.HatOpened: ("stage", "round", "bye"),
    e.BallDrawn: ("pair",),
    e.BallPutBack: ("pair",),
    e.HatPutAway: ("balls",),
    e.DrawTakenBack: ("stage", "round", "reason", "void"),
    e.TournamentFinished: (),
    e.TournamentRanked: ("places",),
    e.TournamentReopened: (),
    e.TextsErased: (),
    e.TokensGranted: ("grants",),
    e.TokensRevoked: ("ids",),
    e.PairEntered: ("pair", "players", "name", "club", "seed", "group", "reserve", "unnamed"),
    e.QualifiersNoted: (),
    e.PairAmended: ("pair", "name", "club", "seed", "player_names", "reserve", "unnamed", "group"),
    e.PairWithdrawn: ("pair", "reason", "annul", "disqualified", "void", "keep_draw"),
    e.PairReinstated: ("pair", "reason", "replay", "void", "keep_draw"),
    e.PairRemoved: ("pair",),
    e.PairRestored: ("pair", "in_place"),
    e.PlayerReplaced: ("pair", "player", "substitute", "reason", "matches"),
    e.StageDrawn: ("stage", "rules", "entrants", "groups", "passed_over", "method"),
    e.StageUndrawn: ("stage",),
    e.StageRanked: ("stage", "groups"),
    e.StageReopened: ("stage",),
    e.TieDecided: ("stage", "order", "reason", "void", "keep_draw"),
    e.TieReopened: ("stage", "order", "reason", "void"),
    e.RoundDrawn: ("stage", "round", "draw"),
    e.RoundUndrawn: ("stage", "round"),
    e.PairAdmitted: ("stage", "entrant", "group", "line", "fresh"),
    e.PairsSwapped: ("stage", "pairs", "reason"),
    e.QualifiersChanged: ("stage", "moves", "entrants"),
    e.DrawKept: ("stage", "despite"),
    e.FixtureScheduled: ("match", "stage", "slot", "group", "round", "level", "pairs"),
    e.FixturePlaced: ("match", "table", "scheduled_at", "now", "booked", "redated"),
    e.StageDated: ("stage", "timetables", "timezone", "overwrite_from", "now"),
    e.DateProposed: ("match", "pair", "scheduled_at", "now"),
    e.DateAgreed: ("match", "scheduled_at", "now"),
    e.TimeReached: ("now",),
    e.TableAssigned: ("match", "table"),
    e.ClockSet: ("stage", "round", "action", "moment", "minutes", "match"),
    e.ClockPutBack: ("stage", "round", "match", "clock"),
    e.AttendanceNoted: ("match", "present"),
    e.FixtureBegun: ("match", "lineup"),
    e.ResultReported: ("match", "pair", "outcome", "alone"),
    e.ResultUpheld: ("match", "reason"),
    e.FixtureFinished: ("match", "outcome", "reason", "by_play"),
    e.FixtureResumed: ("match", "reason"),
    e.FixtureCorrected: ("match", "outcome", "previous", "reason", "void", "keep_draw"),
    e.FixtureReset: ("match",),
    e.FixtureReplaced: ("match", "by", "reason"),
    e.AdvancementKept: ("match", "outcome"),
    e.FixtureForfeited: ("match", "outcome"),
    e.FixtureSettled: ("match", "outcome", "revision", "final_hash"),
    e.FixtureVoided: ("match", "reason"),
}

WITHHELD: dict[type[e.Event], tuple[str, ...]] = {
    # The tournament itself shows the seed, once knowing it can no longer sway the draw.
    e.TournamentCreated: ("seed",),
    e.TextsErased: ("texts",),
    e.QualifiersNoted: ("source", "record"),
}
"""Listed only so that a test can tell these from fields not yet classified."""


def event_view(event: e.Event, read: Reader) -> Json:
    """The event's type and its listed fields, with their texts spelt out."""
    kind, shown = snake_case(type(event).__name__), SHOWN.get(type(event), ())
    if isinstance(event, e.TextsErased):
        return {"type": kind, "count": len(event.texts)}
    fields = plain(spelt_out(event, read))
    return {"type": kind} | {name: value for name, value in fields.items() if name in shown}
