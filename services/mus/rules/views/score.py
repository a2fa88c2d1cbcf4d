"""A match's score. Every view, list, feed and message takes it from here."""

from msgspec import Struct

from mus.rules.outcome import Outcome, Score
from mus.rules.results import game_winners
from mus.rules.ruleset import Ruleset
from mus.rules.series import total, wins
from mus.rules.state import Match, Scoresheet, add
from mus.rules.terms import SIDES

_UNPLAYED = Scoresheet()


class MatchScore(Struct, frozen=True):
    score: Score
    """What decides the match: its vacas if it has them, else its games."""

    total_games: Score
    """Games won over the whole match, awarded ones included."""

    vaca_games: Score
    """Games won in the current vaca, or the last one. Without vacas, `total_games`."""

    vacas: Score | None
    """Vacas won; None in a match without them."""

    stones: Score
    """In the current game, or the last one; 0–0 if the result does not say how that ended."""

    finished_games: tuple[Score, ...]
    """The final stones of each game played, as far as they are known."""

    finished_vacas: tuple[Score, ...]
    awarded_games: Score
    winner: int | None = None
    absent: tuple[int, ...] = ()
    unfinished_game: Score | None = None
    """The stones of a last game that the result cut short."""

    @property
    def game(self) -> int:
        """The number of the game that `stones` are of."""
        return sum(self.total_games) + (self.winner is None or self.unfinished_game is not None)


class PlacedAward(Struct, frozen=True):
    """A game that the referee gave to a side, and its place in the match, counted from 1."""

    side: int
    game: int
    vaca: int
    game_of_vaca: int


def awards_of(match: Match) -> tuple[PlacedAward, ...]:
    """List the games awarded, each in its place among those that were played."""
    sheet, placed = match.score, []
    if not sheet.awards:
        return ()
    awarded = {award.after + earlier for earlier, award in enumerate(sheet.awards)}
    vaca, games = 1, (0, 0)
    for index, side in enumerate(game_winners(sheet.finished_games, sheet.awards)):
        games = add(games, side, 1)
        if index in awarded:
            placed.append(PlacedAward(side, index + 1, vaca, sum(games)))
        if max(games) == match.rules.games_to_win:
            vaca, games = vaca + 1, (0, 0)
    return tuple(placed)


def score_of_match(match: Match) -> MatchScore:
    """The score as it stands. A void match has no result, and shows what was played."""
    if match.outcome is None or match.void:
        return _running(match.score, match.rules)
    return _decided(match.outcome, match.rules, match.score)


def score_of_outcome(outcome: Outcome | None, rules: Ruleset) -> MatchScore:
    """The score of a result or a report; all zeros if there is none yet."""
    return _decided(outcome, rules, _UNPLAYED) if outcome else _running(_UNPLAYED, rules)


def _running(sheet: Scoresheet, rules: Ruleset) -> MatchScore:
    vacas, awarded = _vacas_won(sheet.finished_vacas, rules), sheet.awarded
    # Counted game by game: a vaca just won is both the current one and a finished one.
    games = total((wins(sheet.finished_games), awarded)) if vacas else sheet.games
    return MatchScore(
        score=vacas or games,
        total_games=games,
        vaca_games=sheet.games,
        vacas=vacas,
        stones=sheet.stones,
        finished_games=sheet.finished_games,
        finished_vacas=sheet.finished_vacas,
        awarded_games=awarded,
    )


def _decided(outcome: Outcome, rules: Ruleset, sheet: Scoresheet) -> MatchScore:
    vacas = _vacas_won(outcome.vacas, rules)
    return MatchScore(
        score=vacas or outcome.games,
        total_games=outcome.games,
        vaca_games=outcome.vacas[-1] if outcome.vacas else outcome.games,
        vacas=vacas,
        stones=_last_stones(outcome, sheet),
        finished_games=_games_behind(outcome, sheet.finished_games),
        finished_vacas=outcome.vacas,
        awarded_games=sheet.awarded,
        winner=outcome.winner,
        absent=outcome.absent,
        unfinished_game=outcome.unfinished,
    )


def _last_stones(outcome: Outcome, sheet: Scoresheet) -> Score:
    """The last game's stones. A log that a result overtook does not have them."""
    if outcome.all_stones:
        return outcome.all_stones[-1]
    logged = total((wins(sheet.finished_games), sheet.awarded))
    return sheet.stones if logged == outcome.games and not outcome.absent else (0, 0)


def _vacas_won(vacas: tuple[Score, ...], rules: Ruleset) -> Score | None:
    return wins(vacas, rules.games_to_win) if rules.vacas_to_win > 1 else None


def _games_behind(outcome: Outcome, logged: tuple[Score, ...]) -> tuple[Score, ...]:
    """A result without stones keeps the games that the log has, unless it contradicts them."""
    if outcome.stones is not None or not logged:
        return outcome.stones or ()
    return logged if all(wins(logged)[side] <= outcome.games[side] for side in SIDES) else ()
