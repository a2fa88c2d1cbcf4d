"""Bare results: from what a person reports to an outcome that the rules allow."""

from collections.abc import Sequence

from msgspec import Struct

from mus.rules.outcome import Outcome, Score
from mus.rules.refusal import Refusal
from mus.rules.ruleset import Ruleset
from mus.rules.series import total, wins
from mus.rules.state import AwardedGame, Match, Scoresheet, add
from mus.rules.terms import SIDES


class BareResult(Struct, frozen=True):
    """A result as a person gives it, in exactly one of four forms."""

    games: Sequence[int] | None = None
    stones: Sequence[Sequence[int]] | None = None
    """The final stones of each game."""

    vacas: Sequence[Sequence[int]] | None = None
    """The games of each vaca."""

    absent: Sequence[int] | None = None


def read_result(
    rules: Ruleset, told: BareResult, match: Match | None, *, allow_short: bool
) -> Outcome:
    """The outcome that `told` stands for, with the games that the referee awarded in `match`."""
    if sum(form is not None for form in (told.games, told.stones, told.vacas, told.absent)) != 1:
        raise Refusal("wrong_result", "give exactly one of games, stones, vacas and absent")
    if told.absent is not None:
        return walkover(rules, tuple(told.absent))
    logged = match.score if match else Scoresheet()
    awarded, stones = logged.awarded, None
    if told.stones is not None:
        stones, vacas = _from_stones(rules, _scores(told.stones), logged.awards, allow_short)
    else:
        vacas = _from_games(rules, told)
    games = total(vacas)
    winner = _winner(rules, vacas, allow_short)
    # Whoever may enter a short result may also overrule a mistaken award.
    if not allow_short and any(games[side] < awarded[side] for side in SIDES):
        raise Refusal(
            "awarded_games",
            "the result must include the games that the referee awarded: {first}–{second}",
            first=awarded[0],
            second=awarded[1],
        )
    return Outcome(winner, games, stones, vacas if rules.vacas_to_win > 1 else ())


def walkover(rules: Ruleset, absent: tuple[int, ...]) -> Outcome:
    """A win without a game lost, and without stones. If both stay away, both lose."""
    if sorted(absent) not in ([0], [1], [0, 1]):
        raise Refusal("wrong_result", "absent lists side 0, side 1 or both, once each")
    if len(absent) == 2:
        return Outcome(None, (0, 0), (), absent=SIDES)
    winner = 1 - absent[0]
    vacas = (add((0, 0), winner, rules.games_to_win),) * rules.vacas_to_win
    return Outcome(winner, total(vacas), (), vacas if rules.vacas_to_win > 1 else (), absent)


def _scores(listed: Sequence[Sequence[int]]) -> tuple[Score, ...]:
    if not listed or any(len(score) != 2 or min(score) < 0 for score in listed):
        raise Refusal("wrong_result", "a score is two numbers, neither below zero")
    return tuple((score[0], score[1]) for score in listed)


def _from_games(rules: Ruleset, told: BareResult) -> tuple[Score, ...]:
    """The games of each vaca; a match without vacas counts as having one."""
    if told.games is not None and rules.vacas_to_win > 1:
        raise Refusal("wrong_result", "this match has vacas: give the games of each vaca")
    if told.vacas is not None and rules.vacas_to_win == 1:
        raise Refusal("wrong_result", "this match has no vacas: give its games or stones")
    vacas = _scores(told.vacas or () if told.games is None else [told.games])
    for number, games in enumerate(vacas, 1):
        unfinished = max(games) < rules.games_to_win and number < len(vacas)
        if unfinished or max(games) > rules.games_to_win or min(games) >= rules.games_to_win:
            raise Refusal(
                "wrong_result",
                "{first}–{second} in games is impossible when the first to {games} wins",
                first=games[0],
                second=games[1],
                games=rules.games_to_win,
            )
    if _is_decided(rules, vacas[:-1]):
        raise _played_on()
    return vacas


def _from_stones(
    rules: Ruleset, stones: tuple[Score, ...], awards: Sequence[AwardedGame], may_overrule: bool
) -> tuple[tuple[Score, ...], tuple[Score, ...]]:
    for game in stones:
        if max(game) != rules.target or game[0] == game[1]:
            raise Refusal(
                "wrong_result",
                "{first}–{second} is no finished game: one side has exactly {target} stones",
                first=game[0],
                second=game[1],
                target=rules.target,
            )
    readings = [(stones, awards), (_without_awarded(rules, stones, awards), awards)]
    if may_overrule:
        readings.append((stones, ()))
    for played, standing in readings:
        if vacas := _into_vacas(rules, game_winners(played, standing)):
            return played, vacas
    raise _played_on()


def game_winners(played: tuple[Score, ...], awards: Sequence[AwardedGame]) -> list[int]:
    """The winner of each game in turn. An award keeps its place, which decides its vaca."""
    winners = [int(second > first) for first, second in played]
    for earlier_awards, award in enumerate(awards):
        winners.insert(award.after + earlier_awards, award.side)
    return winners


def _without_awarded(
    rules: Ruleset, stones: tuple[Score, ...], awards: Sequence[AwardedGame]
) -> tuple[Score, ...]:
    """The games without those that stand for awards: a score sheet often shows one as 40–0."""
    played = list(stones)
    for award in awards:
        whitewash = add((0, 0), award.side, rules.target)
        if played[award.after : award.after + 1] == [whitewash]:
            del played[award.after]
        elif whitewash in played:
            played.remove(whitewash)
    return tuple(played)


def _into_vacas(rules: Ruleset, winners: list[int]) -> tuple[Score, ...] | None:
    """The games of each vaca; None if games go on after the match was won."""
    vacas: list[Score] = [(0, 0)]
    for side in winners:
        if _is_decided(rules, vacas):
            return None
        if max(vacas[-1]) == rules.games_to_win:
            vacas.append((0, 0))
        vacas[-1] = add(vacas[-1], side, 1)
    return tuple(vacas)


def _is_decided(rules: Ruleset, vacas: Sequence[Score]) -> bool:
    return max(wins(vacas, rules.games_to_win)) >= rules.vacas_to_win


def _played_on() -> Refusal:
    return Refusal("wrong_result", "the result goes on after the match was won")


def _winner(rules: Ruleset, vacas: tuple[Score, ...], allow_short: bool) -> int:
    """The side ahead on vacas and then, in a short match, on the games of the unfinished one."""
    won = wins(vacas, rules.games_to_win)
    unfinished = vacas[-1] if max(vacas[-1]) < rules.games_to_win else (0, 0)
    first, second = zip(won, unfinished, strict=True)
    if first == second:
        raise Refusal("drawn_result", "a match is never drawn: one side must be ahead")
    if not (allow_short or _is_decided(rules, vacas)):
        raise Refusal(
            "short_result",
            "nobody has won the match yet; a short result needs the organiser and a reason",
        )
    return int(second > first)
