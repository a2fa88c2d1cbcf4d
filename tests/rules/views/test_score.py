"""A match's score means the same, whether it is read from the match or from its outcome."""

from mus.rules.commands import EnterResult
from mus.rules.match import fold
from mus.rules.outcome import Outcome
from mus.rules.views.score import score_of_match, score_of_outcome
from tests.rules.table import Table, tally

VACAS = {"games_to_win": 4, "vacas_to_win": 2}
WON_WITH_FEWER_GAMES = Outcome(0, (8, 9), vacas=((4, 3), (0, 4), (4, 2)))


def numbers(score):
    return score.score, score.total_games, score.vaca_games


def test_a_match_won_with_fewer_games_shows_the_vacas_as_its_score():
    table = Table(**VACAS)
    table.send(EnterResult(outcome=WON_WITH_FEWER_GAMES))
    listed = score_of_outcome(WON_WITH_FEWER_GAMES, table.state.rules)
    assert numbers(listed) == ((2, 1), (8, 9), (4, 2))
    assert score_of_match(table.state) == listed
    view = table.view()
    assert (view["score"], view["total_games"], view["vaca_games"]) == ([2, 1], [8, 9], [4, 2])
    assert (view["games"], view["vacas"], view["winner"]) == ([4, 2], [2, 1], 0)


def test_total_games_counts_each_game_once_after_every_event():
    table = tally(**VACAS).award("game", side=1)
    for side in "110000" + "1111" + "110000":
        table.do("win_game", side=int(side))
    won = [0, 0]
    for count, event in enumerate(table.events, 1):
        if type(event).__name__ == "GameWon":
            won[event.side] += 1
        assert list(score_of_match(fold(table.events[:count])).total_games) == won
    assert numbers(score_of_match(table.state)) == ((2, 1), (8, 9), (4, 2))


def test_without_vacas_all_three_are_the_games():
    table = tally(games_to_win=3).do("win_game", side=1)
    assert numbers(score_of_match(table.state)) == ((0, 1),) * 3
    assert "vacas" not in table.view()


def test_a_match_without_a_result_stands_at_zero():
    score = score_of_outcome(None, Table(**VACAS).state.rules)
    assert (numbers(score), score.vacas, score.winner) == (((0, 0),) * 3, (0, 0), None)


def test_a_result_over_a_tally_leaves_no_stones_of_the_game_that_it_overtook():
    for outcome in Outcome(1, (1, 2)), Outcome(1, (0, 2), (), absent=(0,)):
        table = tally().do("win_game", side=1).do("stones", side=0, stones=17)
        table.send(EnterResult(outcome=outcome))
        assert table.view()["stones"] == [0, 0]
