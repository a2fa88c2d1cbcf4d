"""Estimate how long a stage takes, from its size, its tables and the length of a match."""

from math import ceil, comb

from mus.rules.ruleset import Ruleset
from mus.tournament.formats import FORMATS
from mus.tournament.formats.base import Format, Size
from mus.tournament.plan import stage_rules
from mus.tournament.stage import Stage

MINUTES_A_STONE = 15 / 40
"""An assumption, not a measurement: a quarter of an hour for a game to 40."""


def match_minutes(rules: Ruleset) -> float:
    """The likely length of a match between equal pairs that no clock cuts short."""
    games = _mean_length(rules.games_to_win) * _mean_length(rules.vacas_to_win)
    return games * rules.target * MINUTES_A_STONE


def _mean_length(to_win: int) -> float:
    """How many games a series between equals takes on average: 2.5 if the first to 2 wins."""
    return 2 * to_win * (1 - comb(2 * to_win, to_win) / (1 << 2 * to_win))


def stage_minutes(stage: Stage, size: Size, inherited: Ruleset, tables: int) -> float:
    """How long the stage takes with these tables to itself. With 0, there are always enough."""
    format_, rules = FORMATS[stage.format], stage_rules(stage, inherited)
    sittings = _sittings(format_, size, tables or size.matches) if size.matches else 0
    if stage.minutes:
        return sittings * stage.minutes
    last = [match_minutes(rules.at(level)) for level in format_.levels[::-1][:sittings]]
    return sum(last) + (sittings - len(last)) * match_minutes(rules.stage)


def table_minutes(stage: Stage, size: Size, inherited: Ruleset) -> float:
    """How long all of the stage's matches take, one after another."""
    return size.matches * (stage.minutes or match_minutes(stage_rules(stage, inherited).stage))


def _sittings(format_: Format, size: Size, tables: int) -> int:
    """How many times the tables are filled."""
    if format_.follows_results or format_.estimates_rounds:
        # The last rounds have 1, 2, 4… matches, and leave tables empty.
        thin = min(tables.bit_length(), size.rounds)
        return max(size.rounds, thin + ceil((size.matches - (1 << thin) + 1) / tables))
    if format_.name == "round_robin":
        return max(size.rounds, ceil(size.matches / tables))
    return size.rounds * ceil(size.matches / size.rounds / tables)
