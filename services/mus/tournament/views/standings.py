from mus.rules.text import Json, Reader
from mus.tournament.standings.ranking import Tables, final_ranking, stage_tables
from mus.tournament.standings.rows import Row
from mus.tournament.state import Tournament
from mus.tournament.views.overview import stage_heading
from mus.tournament.views.pairs import pair_names


def standings_view(state: Tournament, read: Reader) -> Json:
    names, tables = pair_names(state, read), stage_tables(state)
    final = final_ranking(state, tables) if state.status == "finished" else []
    return {
        "status": state.status,
        "stages": [_stage(state, n, tables, names) for n in range(1, len(state.stages) + 1)],
        "final": [
            {"rank": rank, "pair": pair, "name": names[pair], "stage": stage}
            for rank, pair, stage in final
        ],
    }


def _stage(state: Tournament, number: int, tables: Tables, names: dict[str, str]) -> Json:
    went_to = {pair: n for n in state.followers(number) for pair in state.drawn[n].draw.pairs}
    groups = [
        {"group": group, "rows": [_row(state, row, names, went_to) for row in rows]}
        for group, rows in enumerate(tables.get(number, ()), 1)
    ]
    return stage_heading(state, number) | {"groups": groups}


def _row(state: Tournament, row: Row, names: dict[str, str], went_to: dict[str, int]) -> Json:
    return {
        "rank": row.rank,
        "pair": row.pair,
        "name": names[row.pair],
        "played": row.played,
        "won": row.won,
        "lost": row.lost,
        "byes": row.byes,
        "games_won": row.games_won,
        "games_lost": row.games_lost,
        "stones_won": row.stones_won,
        "stones_lost": row.stones_lost,
        "decided_by": row.decided_by,
        "measure": row.measure,
        "among": row.among,
        "withdrawn": state.pairs[row.pair].withdrawn,
        "next_stage": went_to.get(row.pair),
    }
