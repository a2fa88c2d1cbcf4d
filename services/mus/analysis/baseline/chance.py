"""Side 0's chance to win a match between equals, from the score alone."""

from math import comb, exp, sqrt

from mus.rules.outcome import Score
from mus.rules.series import wins
from mus.rules.state import Match

STEEPNESS = 1.2


def chance_of_match(match: Match) -> float | None:
    if match.outcome:
        return None if match.outcome.winner is None else 1.0 - match.outcome.winner
    if_lost, if_won = chances_after_game(match)
    return if_lost + (if_won - if_lost) * chance_of_game(match.score.stones, match.target)


def chance_of_game(stones: Score, target: int, steepness: float = STEEPNESS) -> float:
    """Logistic in the square roots of the stones that the sides lack."""
    if max(stones) >= target:
        return float(stones[0] > stones[1])
    ours, theirs = (sqrt(target - held) for held in stones)
    return 1 / (1 + exp(steepness * (ours - theirs)))


def chances_after_game(match: Match) -> tuple[float, float]:
    """The chance once the game in play is lost, and once it is won."""
    rules, score = match.rules, match.score
    games = [rules.games_to_win - won for won in score.games]
    vacas = [rules.vacas_to_win - won for won in wins(score.finished_vacas)]
    vaca_lost, vaca_won = _race(vacas[0], vacas[1] - 1), _race(vacas[0] - 1, vacas[1])
    lost, won = _race(games[0], games[1] - 1), _race(games[0] - 1, games[1])
    return vaca_lost + (vaca_won - vaca_lost) * lost, vaca_lost + (vaca_won - vaca_lost) * won


def _race(ours: int, theirs: int) -> float:
    """The chance of so many heads before so many tails."""
    if min(ours, theirs) <= 0:
        return float(ours <= 0)
    tosses = ours + theirs - 1
    return sum(comb(tosses, heads) for heads in range(ours, tosses + 1)) / 2.0**tosses
