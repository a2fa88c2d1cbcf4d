"""Apply a tournament's events to its state. Nothing here decides, draws or refuses."""

from msgspec.structs import asdict, replace

from mus.tournament import events as e
from mus.tournament.evolve_clock import with_attendance, with_clock
from mus.tournament.evolve_diary import apply_to_diary
from mus.tournament.evolve_draw import apply_to_draw, of_version_2
from mus.tournament.evolve_fixture import apply_to_fixture
from mus.tournament.evolve_pair import apply_to_pair
from mus.tournament.register import Register
from mus.tournament.seeds import RevealedSeed
from mus.tournament.state import Tournament


def evolve(state: Tournament | None, event: e.Event) -> Tournament:
    if state is None:
        if not isinstance(event, e.TournamentCreated):
            raise ValueError(f"a tournament cannot begin with {type(event).__name__}")
        return Tournament(
            **asdict(event), pairs=Register(f"{event.id}-p"), fixtures=Register(f"{event.id}-m")
        )
    state = replace(state, seq=state.seq + 1)
    return (
        apply_to_fixture(state, event)
        or apply_to_diary(state, event)
        or apply_to_draw(state, event)
        or apply_to_pair(state, event)
        or _apply_to_whole(state, event)
    )


def _apply_to_whole(state: Tournament, event: e.Event) -> Tournament:
    match event:
        case e.TournamentAmended():
            return replace(state, **{k: v for k, v in asdict(event).items() if v is not None})
        case e.StageRanked(stage, groups):
            return replace(of_version_2(state), final_tables=state.final_tables.set(stage, groups))
        case e.StageReopened(stage):
            return replace(state, final_tables=state.final_tables.delete(stage))
        case e.TieDecided() | e.TieReopened():
            return _tie_ordered(state, event)
        case e.TournamentRanked(places):
            return replace(state, ranking=places)
        case e.TournamentStarted():
            return replace(_reseeded(state, event), status="running", ranking=None)
        case e.TournamentReopened():
            return replace(state, status="running", ranking=None)
        case e.TournamentFinished():
            return replace(state, status="finished")
        case e.ClockSet() | e.ClockPutBack():
            return with_clock(state, event)
        case e.AttendanceNoted():
            return with_attendance(state, event)
        case e.TokensGranted():
            return state
        case e.TokensRevoked(ids):
            return replace(state, revoked=state.revoked.union(ids))
        case e.TextsErased():
            return replace(state, erasures=state.erasures + 1)
        case e.TournamentAdvanced():
            return _reseeded(state, event)
        case e.DrawTakenBack():
            return replace(state, redraws=state.redraws + 1, awaits_redraw=True, hat=None)
    raise ValueError(f"{type(event).__name__} cannot happen to a tournament that exists")


def _tie_ordered(state: Tournament, event: e.TieDecided | e.TieReopened) -> Tournament:
    drawn = state.drawn[event.stage]
    others = tuple(order for order in drawn.tie_orders if order != event.order)
    orders = (*others, event.order) if isinstance(event, e.TieDecided) else others
    return replace(state, drawn=state.drawn.set(event.stage, replace(drawn, tie_orders=orders)))


def _reseeded(state: Tournament, event: e.TournamentStarted | e.TournamentAdvanced) -> Tournament:
    if event.seed is None and state.revealed:
        return state
    new = RevealedSeed.of(event.seed or state.seed, event.called_number)
    return replace(state, seed=new.seed, revealed=(*state.revealed, new), awaits_redraw=False)
