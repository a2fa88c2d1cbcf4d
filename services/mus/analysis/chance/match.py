"""A match's chance: the game in play by its fitted curve, and every later game as even."""

from functools import cache
from math import comb

from mus.analysis.chance.fitted import CURVES
from mus.rules.outcome import Score
from mus.rules.ruleset import Ruleset
from mus.rules.series import wins
from mus.rules.state import Match

Chance = tuple[float, float]
"""By side, in thousandths."""

EVEN: Chance = (0.5, 0.5)


def match_chance(match: Match) -> Chance | None:
    """Each side's chance; None for a match that is void or that neither side came to."""
    if match.void:
        return None
    if match.outcome:
        return final_chance(match.outcome.winner)
    edge = _game_edge(match.rules, match.target, _stones_in_play(match), _mano_side(match))
    return _undecided(_match_edge(match, edge))


def game_weight(match: Match) -> float:
    """How much likelier the match is to be won if the game in play is won than if it is lost."""
    return (_match_edge(match, 1) - _match_edge(match, -1)) / 2


def final_chance(winner: int | None) -> Chance | None:
    return None if winner is None else (1.0 - winner, float(winner))


def game_chance(rules: Ruleset, target: int, stones: Score, mano_side: int | None) -> float:
    """Side 0's chance in one game, not rounded."""
    return (1 + _game_edge(rules, target, stones, mano_side)) / 2


def _match_edge(match: Match, game_edge: float) -> float:
    rules, sheet = match.rules, match.score
    # A vaca just won is both the current one and a finished one.
    counted = sum(map(sum, sheet.finished_vacas)) == len(sheet.finished_games) + len(sheet.awards)
    edge = _series_edge(game_edge, rules.games_to_win, (0, 0) if counted else sheet.games)
    return _series_edge(edge, rules.vacas_to_win, wins(sheet.finished_vacas))


def _game_edge(rules: Ruleset, target: int, stones: Score, mano_side: int | None) -> float:
    if max(stones) >= target:
        return 1.0 if stones[0] >= target else -1.0
    nearest_preset = "basic" if not rules.bonuses else "standard" if rules.kings == 8 else "basque"
    mano = 0 if mano_side is None else 1 - 2 * mano_side
    return CURVES[nearest_preset].edge(target - stones[0], target - stones[1], mano)


def _stones_in_play(match: Match) -> Score:
    """A game's stones stay on the sheet from the event that wins it until the next game begins."""
    sheet = match.score
    won = sheet.finished_games[-1:] == (sheet.stones,) and max(sheet.stones) >= match.target
    return (0, 0) if won and not (match.deal or match.last_deal_counts) else sheet.stones


def _mano_side(match: Match) -> int | None:
    if match.mode in (None, "tally"):
        return None
    return (match.deal.mano if match.deal else match.mano) % 2


def _series_edge(edge: float, to_win: int, won: Score) -> float:
    """The edge in a series, given that in the game or vaca being played."""
    ours, theirs = to_win - won[0], to_win - won[1]
    if min(ours, theirs) <= 0:
        return _race(ours, theirs)
    if_won, if_lost = _race(ours - 1, theirs), _race(ours, theirs - 1)
    return (if_won + if_lost + edge * (if_won - if_lost)) / 2


@cache
def _race(ours: int, theirs: int) -> float:
    """The edge of needing so many heads before so many tails."""
    if min(ours, theirs) <= 0:
        return 1.0 if ours <= 0 else -1.0
    tosses = ours + theirs - 1
    ways = sum(comb(tosses, heads) for heads in range(ours, tosses + 1))
    return 2 * ways / (1 << tosses) - 1


def _undecided(edge: float) -> Chance:
    """Round both sides alike, and keep 1 and 0 for a result."""
    lead = max(-499, min(499, round(500 * edge)))
    return (500 + lead) / 1000, (500 - lead) / 1000
