"""What a pair's own page says of its place, its fate and its byes."""

from msgspec import Struct
from msgspec.structs import asdict

from mus.app.core.context import RequestContext
from mus.app.core.lookup import names_in
from mus.app.tournaments.documents import get_standings
from mus.tournament.state import Tournament
from mus.tournament.views.byes import RoundOff, rounds_off
from mus.tournament.views.podiums import prize_stages
from mus.tournament.views.standings import StandingsRow, StandingsView
from mus.web.common.cuts import cut_notes
from mus.web.common.titles import round_off_title, stage_title


class PairStanding(Struct, frozen=True):
    """The pair's row in the stage that it is still in, or else in its last."""

    stage: int
    title: str
    row: StandingsRow
    final_place: int | None
    cut_note: str | None
    prizes: list[tuple[str, int]]
    """Where several stages have a podium: the title of each that it stands on, and its rank."""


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
    read = names_in(context.service, state)
    note = cut_notes(state, standings.stages[stage - 1]).get(pair)
    prizes = [(stage_title(state, n, read), rank) for n, rank in _prizes(state, standings, pair)]
    return PairStanding(stage, stage_title(state, stage, read), rows[stage], place, note, prizes)


def _prizes(state: Tournament, standings: StandingsView, pair: str) -> list[tuple[int, int]]:
    if len(prize_stages(state.stages)) < 2:
        return []
    ended = (stage for stage in standings.stages if stage.stage in state.final_tables)
    return [(each.stage, p.rank) for each in ended for p in each.podium if p.pair == pair]


def own_rounds_off(context: RequestContext, state: Tournament, pair: str) -> list[TitledRoundOff]:
    read = names_in(context.service, state)
    return [
        TitledRoundOff(**asdict(off), title=round_off_title(state, off, read))
        for off in rounds_off(state)
        if off.pair == pair
    ]
