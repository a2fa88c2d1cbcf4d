from random import Random

import pytest
from msgspec.structs import replace

from mus.analysis.chance.match import match_chance
from mus.rules.outcome import Outcome
from mus.rules.ruleset import PRESETS
from mus.rules.state import Match, Scoresheet, add
from mus.web.displays.chance_bar import percentages
from tests.rules.random_play import random_play
from tests.rules.table import Table


def any_match(rng):
    target = rng.choice([1, 2, 25, 40, 40, 10_000])
    rules = replace(
        rng.choice(list(PRESETS.values())),
        target=target,
        deciding_target=rng.choice([0, rng.randint(1, target)]),
        games_to_win=(to_win := rng.choice([1, 2, 3, 20])),
        vacas_to_win=rng.choice([1, 2, 20]),
    )
    vacas = ((to_win, 0),) * rng.randrange(rules.vacas_to_win)
    vacas += ((0, to_win),) * rng.randrange(rules.vacas_to_win)
    games = (rng.randrange(to_win), rng.randrange(to_win))
    finished = ((target + 1, 0),) * (len(vacas) * to_win + sum(games))
    mode, sheet = rng.choice(["dealt", "tally"]), Scoresheet((0, 0), games, finished, vacas)
    match = Match(rules, (), None, None, 1, mode=mode, mano=rng.randrange(4), score=sheet)
    return at(match, (rng.randrange(match.target), rng.randrange(match.target)))


def at(match, stones):
    return replace(match, score=replace(match.score, stones=stones))


def mirrored(match):
    sheet = match.score
    games, vacas = (
        tuple(s[::-1] for s in it) for it in (sheet.finished_games, sheet.finished_vacas)
    )
    other = Scoresheet(sheet.stones[::-1], sheet.games[::-1], games, vacas)
    return replace(match, score=other, mano=(match.mano + 1) % 4)


def test_any_score_is_symmetric_undecided_and_no_worse_for_a_stone():
    rng = Random(1)
    for _ in range(5000):
        match = any_match(rng)
        chance = match_chance(match)
        assert match_chance(mirrored(match)) == chance[::-1]
        assert min(chance) > 0
        assert sum(chance) == pytest.approx(1)
        assert min(percentages(chance)) > 0
        assert sum(percentages(chance)) == 100
        for side in (0, 1):
            assert match_chance(at(match, add(match.score.stones, side, 1)))[side] >= chance[side]


@pytest.mark.parametrize("mode", ["dealt", "scribed", "tally"])
def test_in_any_play_only_a_result_is_certain(mode):
    for seed in range(8):
        for table in random_play(seed, mode, moves=80):
            chance, outcome = match_chance(table.state), table.state.outcome
            if outcome is None:
                assert 0 < chance[0] < 1
            else:
                assert chance == {0: (1, 0), 1: (0, 1), None: None}[outcome.winner]


def test_games_count_as_even_and_the_deciding_game_has_its_own_target():
    match = Table(deciding_target=20).state
    assert match_chance(match) == (0.5, 0.5)
    one_up = Scoresheet((0, 0), (1, 0), ((40, 3),))
    assert match_chance(replace(match, score=one_up)) == (0.75, 0.25)
    assert match_chance(at(replace(match, score=one_up), (40, 3))) == (0.75, 0.25)
    deciding = replace(match, score=Scoresheet((18, 5), (1, 1), ((40, 3), (3, 40))))
    assert match_chance(deciding) == match_chance(at(Table(games_to_win=1).state, (38, 25)))
    assert match_chance(deciding)[0] > 0.7


def test_a_walkover_is_certain_and_a_void_match_has_no_chance():
    match = Table().state
    walkover = replace(match, outcome=Outcome(winner=1, games=(0, 2), absent=(0,)))
    assert match_chance(walkover) == (0, 1)
    assert percentages((0.0, 1.0)) == (0, 100)
    assert match_chance(replace(walkover, void=True)) is None
