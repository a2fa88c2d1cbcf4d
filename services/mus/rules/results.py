"""Bare results: from what a person reports to an outcome that the rules allow."""

from collections.abc import Sequence
from typing import NamedTuple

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
    """The final stones of each game. The last may be unfinished."""

    vacas: Sequence[Sequence[int]] | None = None
    """The games of each vaca."""

    absent: Sequence[int] | None = None


class _Games(NamedTuple):
    """What a result says was played."""

    vacas: tuple[Score, ...]
    stones: tuple[Score, ...] | None = None
    unfinished: Score | None = None


def read_result(
    rules: Ruleset,
    told: BareResult,
    match: Match | None,
    *,
    allow_short: bool,
    time_is_up: bool = False,
) -> Outcome:
    """The outcome that `told` stands for, with the games that the referee awarded in `match`.

    With `allow_short` it may stop short, and overrule an award. With `time_is_up`, only the first.
    """
    if sum(form is not None for form in (told.games, told.stones, told.vacas, told.absent)) != 1:
        raise Refusal("wrong_result", "give exactly one of games, stones, vacas and absent")
    if told.absent is not None:
        return walkover(rules, tuple(told.absent))
    logged = match.score if match else Scoresheet()
    if told.stones is not None:
        played = _from_stones(rules, _scores(told.stones), logged.awards, allow_short)
    else:
        played = _Games(_from_games(rules, told))
    winner = _winner(rules, played, allow_short or time_is_up)
    games, vacas = total(played.vacas), played.vacas if rules.vacas_to_win > 1 else ()
    if not allow_short:
        _require_awards(games, logged.awarded)
    return Outcome(winner, games, played.stones, vacas, unfinished=played.unfinished)


def as_it_stands(sheet: Scoresheet) -> BareResult:
    """The running score as a result, with the game in play unfinished."""
    return BareResult(stones=(*sheet.finished_games, sheet.stones))


def is_short(rules: Ruleset, outcome: Outcome) -> bool:
    """Whether the match was stopped before either side had won enough."""
    return not (outcome.absent or _is_decided(rules, outcome.vacas or [outcome.games]))


def _require_awards(games: Score, awarded: Score) -> None:
    if any(games[side] < awarded[side] for side in SIDES):
        raise Refusal(
            "awarded_games",
            "the result must include the games that the referee awarded: {first}–{second}",
            first=awarded[0],
            second=awarded[1],
        )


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
) -> _Games:
    for game in stones[:-1]:
        _require_finished(game, rules.target)
    readings = [(stones, awards), (_without_awarded(rules, stones, awards), awards)]
    if may_overrule:
        readings.append((stones, ()))
    for played, standing in readings:
        if games := _read_games(rules, played, standing):
            return games
    raise _played_on()


def _read_games(
    rules: Ruleset, played: tuple[Score, ...], awards: Sequence[AwardedGame]
) -> _Games | None:
    """Tell the finished games from an unfinished last one; None if they go on after the match."""
    if played:
        target = _target_of_last(rules, played, awards)
        if target is None:
            return None
        if max(played[-1]) < target:
            vacas = _before_next(rules, game_winners(played[:-1], awards))
            return _Games(vacas, played[:-1], played[-1]) if vacas else None
        _require_finished(played[-1], target)
    vacas = _into_vacas(rules, game_winners(played, awards))
    return _Games(vacas, played) if vacas else None


def _target_of_last(
    rules: Ruleset, played: tuple[Score, ...], awards: Sequence[AwardedGame]
) -> int | None:
    earlier = game_winners(played[:-1], [award for award in awards if award.after < len(played)])
    vacas = _before_next(rules, earlier)
    return rules.target_of(len(earlier) + 1, vacas) if vacas else None


def _before_next(rules: Ruleset, winners: list[int]) -> tuple[Score, ...] | None:
    """The games of each vaca as another game begins; None if the match is won already."""
    vacas = _into_vacas(rules, winners)
    if vacas is None or _is_decided(rules, vacas):
        return None
    return (*vacas, (0, 0)) if max(vacas[-1]) == rules.games_to_win else vacas


def _require_finished(game: Score, target: int) -> None:
    if max(game) != target or game[0] == game[1]:
        raise Refusal(
            "wrong_result",
            "{first}–{second} is no finished game: one side has exactly {target} stones",
            first=game[0],
            second=game[1],
            target=target,
        )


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


def _winner(rules: Ruleset, played: _Games, may_stop_short: bool) -> int:
    """The side ahead on vacas; in a short match, then on the last one's games, then on stones."""
    vacas, stones = played.vacas, played.unfinished
    if stones and not may_stop_short:
        raise Refusal(
            "wrong_result",
            "{first}–{second} is no finished game; until time is up, a game that was cut short"
            " needs the organiser and a reason",
            first=stones[0],
            second=stones[1],
        )
    games = vacas[-1] if max(vacas[-1]) < rules.games_to_win else (0, 0)
    first, second = zip(wins(vacas, rules.games_to_win), games, stones or (0, 0), strict=True)
    if first == second:
        raise _level(stones)
    if not (may_stop_short or _is_decided(rules, vacas)):
        raise Refusal(
            "short_result",
            "nobody has won the match yet; a short result needs the organiser and a reason",
        )
    return int(second > first)


def _level(stones: Score | None) -> Refusal:
    if stones is None:
        return Refusal("drawn_result", "a match is never drawn: one side must be ahead")
    return Refusal(
        "drawn_result",
        "the pairs are level in games, and at {first}–{second} in stones: play one more deal",
        first=stones[0],
        second=stones[1],
    )
