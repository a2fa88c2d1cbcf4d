"""Why only some of the pairs that share a place in ceros go on, in the reader's language."""

from collections.abc import Iterator
from itertools import groupby, pairwise

from flask_babel import gettext

from mus.tournament.state import Tournament
from mus.tournament.views.standings import StandingsRow, StandingsStage
from mus.web.common.reasons import rule_name


def cut_notes(state: Tournament, stage: StandingsStage) -> dict[str, str]:
    """A note for each pair in a shared place that the cut runs through."""
    given = state.stages[stage.stage - 1]
    if given.format != "ceros" or stage.stage not in state.final_tables:
        return {}
    rules = ["wins", *(["game_difference"] if given.rounds else []), "lots"]
    present = (row for group in stage.groups for row in group.rows if not row.withdrawn)
    notes: dict[str, str] = {}
    for _, sharing in groupby(present, key=lambda row: row.rank):
        rows = list(sharing)
        if needed := max(_rules_needed(rows, rules), default=0):
            said = gettext(
                "Who goes on from this shared place: %(rules)s",
                rules=" → ".join(map(rule_name, rules[:needed])),
            )
            notes |= dict.fromkeys((row.pair for row in rows), said)
    return notes


def _rules_needed(rows: list[StandingsRow], rules: list[str]) -> Iterator[int]:
    """For each two neighbours that part ways, how many of the rules it took to tell them apart."""
    for above, below in pairwise(rows):
        if (above.fate, above.next_stage) != (below.fate, below.next_stage):
            level = (_figure(above, rule) == _figure(below, rule) for rule in rules[:-1])
            yield [*level, False].index(False) + 1


def _figure(row: StandingsRow, rule: str) -> int:
    return row.won if rule == "wins" else row.games_won - row.games_lost
