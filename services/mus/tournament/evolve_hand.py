"""Apply the events of a draw by hand."""

from msgspec.structs import replace

from mus.tournament import events as e
from mus.tournament.hand import Hat
from mus.tournament.state import Tournament


def hat_after(hat: Hat | None, event: e.Event) -> Hat | None:
    match event:
        case e.HatOpened(stage, round_, bye):
            return Hat(stage, round_, bye)
        case e.BallDrawn(pair) if hat:
            return replace(hat, balls=(*hat.balls, pair))
        case e.BallPutBack(pair) if hat:
            return replace(hat, balls=tuple(ball for ball in hat.balls if ball != pair))
        case e.StageDrawn(stage) | e.RoundDrawn(stage) if hat and hat.stage != stage:
            return hat
    return None


def after_round_undrawn(state: Tournament, stage: int, round_: int) -> Tournament:
    """Drop a hand draw's mark. No lot may replace that draw unasked, so a redraw is awaited."""
    drawn = state.drawn[stage]
    if round_ not in drawn.draw.by_hand:
        return state
    draw = replace(drawn.draw, by_hand=tuple(each for each in drawn.draw.by_hand if each != round_))
    stages = state.drawn.set(stage, replace(drawn, draw=draw))
    return replace(state, drawn=stages, awaits_redraw=True)
