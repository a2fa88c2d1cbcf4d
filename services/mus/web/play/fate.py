"""What a pair's own page says of its place, its fate and its byes."""

from msgspec import Struct
from msgspec.structs import asdict

from mus.app.core.context import RequestContext
from mus.app.core.lookup import names_in
from mus.app.tournaments.documents import get_standings
from mus.tournament.state import Tournament
from mus.tournament.views.byes import RoundOff, rounds_off
from mus.tournament.views.standings import StandingsRow
from mus.web.common.titles import round_title, stage_title


class PairStanding(Struct, frozen=True):
    """The pair's row in the stage that it is still in, or else in its last."""

    stage: int
    title: str
    row: StandingsRow
    final_place: int | None


class TitledRoundOff(RoundOff, frozen=True):
    title: str = ""


def standing_of(context: RequestContext, state: Tournament, pair: str) -> PairStanding | None:
    standings = get_standings(context, state.id)
    # A worker may not have heard yet that a draw was taken back.
    rows = {
        stage: row for stage, (_, row) in standings.by_pair[pair].items() if stage in state.drawn
    }
    if not rows:
        return None
    stage = max(rows, key=lambda stage: (rows[stage].fate == "in", stage))
    final = standings.final if state.status == "finished" else []
    place = next((ranked.rank for ranked in final if ranked.pair == pair), None)
    title = stage_title(state, stage, names_in(context.service, state))
    return PairStanding(stage, title, rows[stage], place)


def own_rounds_off(state: Tournament, pair: str) -> list[TitledRoundOff]:
    return [
        TitledRoundOff(**asdict(off), title=round_title(state, off.stage, off.round, off.slot))
        for off in rounds_off(state)
        if off.pair == pair
    ]
