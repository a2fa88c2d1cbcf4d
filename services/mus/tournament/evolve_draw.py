"""Apply the events that make, change or take back a draw."""

from msgspec.structs import replace

from mus.tournament import events as e
from mus.tournament.draw import Draw
from mus.tournament.evolve_hand import after_round_undrawn, hat_after
from mus.tournament.method import first_method
from mus.tournament.persistent import Map
from mus.tournament.state import DrawMade, DrawnStage, Tournament


def apply_to_draw(state: Tournament, event: e.Event) -> Tournament | None:
    """The next state, or None if the event is of another kind."""
    match event:
        case e.HatOpened() | e.BallDrawn() | e.BallPutBack() | e.HatPutAway():
            return replace(state, hat=hat_after(state.hat, event))
        case e.DrawnByHand(stage, made):
            draw = state.drawn[stage].draw
            draw = replace(draw, by_hand=(*draw.by_hand, made))
        case e.StageDrawn():
            return _drawn(replace(state, hat=hat_after(state.hat, event)), event)
        case e.StageUndrawn(stage):
            return _undrawn(state, stage)
        case e.RoundDrawn(stage, number, round_):
            state = replace(state, hat=hat_after(state.hat, event))
            if number > 1:
                state = replace(state, draws=(*state.draws, DrawMade(stage, number)))
            draw = state.drawn[stage].draw
            draw = replace(draw, rounds=(*draw.rounds, round_))
        case e.RoundUndrawn(stage, number):
            state = after_round_undrawn(state, stage, number)
            state = replace(state, draws=tuple(d for d in state.draws if d != (stage, number)))
            draw = state.drawn[stage].draw
            draw = replace(draw, rounds=draw.rounds[:-1])
        case e.PairAdmitted(stage, entrant, group, line, fresh):
            draw = state.drawn[stage].draw.admitting(entrant, group, line, fresh=fresh)
        case e.PairsSwapped(stage, pairs):
            draw = state.drawn[stage].draw.swapped(*pairs)
        case e.QualifiersChanged(stage, moves, entrants):
            draw = state.drawn[stage].draw.moved(dict(moves))
            draw = replace(draw, entrants=entrants, kept_for=None)
        case e.DrawKept(stage, despite):
            draw = replace(state.drawn[stage].draw, kept_for=despite)
        case _:
            return None
    return replace(state, drawn=state.drawn.set(stage, replace(state.drawn[stage], draw=draw)))


def _drawn(state: Tournament, event: e.StageDrawn) -> Tournament:
    """Store a stage's draw. One that is drawn again keeps its rules, method and matches."""
    draw = Draw(event.entrants, event.groups, passed_over=event.passed_over)
    method = event.method or first_method(state.stages[event.stage - 1])
    new = DrawnStage(draw, event.rules, method, Map(), 0, state.seed)
    drawn, made = state.drawn.get(event.stage, new), DrawMade(event.stage, None)
    draws = tuple(each for each in state.draws if each.stage != event.stage or each == made)
    state = replace(state, draws=draws if made in draws else (*draws, made))
    state = of_version_2(state) if event.method else state
    return replace(state, drawn=state.drawn.set(event.stage, replace(drawn, draw=draw)))


def _undrawn(state: Tournament, stage: int) -> Tournament:
    if stage in state.final_tables:
        state = replace(state, final_tables=state.final_tables.delete(stage))
    draws = tuple(each for each in state.draws if each.stage != stage)
    state = replace(state, drawn=state.drawn.delete(stage), draws=draws)
    return state if state.drawn else replace(state, status="open", ranking=None)


def of_version_2(state: Tournament) -> Tournament:
    return replace(state, history_version=max(state.history_version, 2))
