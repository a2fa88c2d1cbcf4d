"""The tally, undo, rulings, bare results, voiding and settling."""

import pytest
from msgspec.structs import replace

from mus.rules import commands as cmd
from mus.rules.match import fold
from mus.rules.outcome import Outcome
from mus.rules.refusal import Conflict, Refusal
from mus.rules.results import BareResult, read_result, walkover
from mus.rules.review import ledger
from mus.rules.ruleset import resolve
from mus.rules.terms import MAX_PUBLIC_EVENTS
from tests.rules.table import ALL_PASS, REFEREE, WORKED_HANDS, Table, dealt, scribed, tally

VACAS = {"games_to_win": 4, "vacas_to_win": 2}


def won(table, *sides):
    for side in sides:
        table.do("win_game", side=side)
    return table


def result(body, match=None, allow_short=False, **rules):
    return read_result(resolve(rules), BareResult(**body), match, allow_short=allow_short)


def test_a_tally_stops_at_the_target():
    table = tally().do("stones", side=1, stones=7).do("stones", side=0, stones=45)
    assert won(table, 0).state.outcome == Outcome(0, (2, 0), ((40, 7), (40, 0)))
    assert (table.state.ended_by_play, table.stones) == (True, [40, 0])


def test_vacas_win_the_match_and_games_are_the_current_vacas():
    table = won(tally(vacas_to_win=2), 0, 0, 1)
    assert (table.view()["vacas"], table.view()["games"]) == ([1, 0], [0, 1])
    outcome = won(table, 1, 0, 1, 1).state.outcome
    assert (outcome.winner, outcome.games, outcome.vacas) == (1, (3, 4), ((2, 0), (0, 2), (1, 2)))


def test_each_undo_goes_one_command_further_back():
    table = tally().do("stones", side=0, stones=1).do("stones", side=0, stones=2)
    assert table.do("undo").stones == [1, 0]
    assert table.do("undo").stones == [0, 0]
    assert table.refusal("undo").code == "nothing_to_undo"
    assert [entry.undone for entry in ledger(table.events)] == [True, True]


def test_undo_never_goes_past_a_ruling_but_a_note_changes_nothing():
    table = tally().do("stones", side=0, stones=1).award("stones", side=1, stones=2)
    table.do("stones", side=0, stones=5).award("note", about=3)
    assert table.do("undo").stones == [1, 2]
    assert table.refusal("undo").code == "nothing_to_undo"


def test_undoing_the_end_of_a_settled_match_is_a_new_revision():
    table = won(tally(), 0, 0)
    table.send(cmd.Settle("ab"))
    assert (table.state.status, table.send(cmd.Settle("ab"))) == ("settled", [])
    state = table.do("undo").state
    assert (state.status, state.outcome, state.revision) == ("playing", None, 2)
    assert (won(table, 0).state.status, table.state.revision) == ("finished", 3)


def test_thousands_of_steps_can_be_undone_compared_and_freed():
    table = tally(target=10_000)
    for _ in range(5_000):
        table.send(cmd.Stones(0, 1))
    assert fold(table.events) == table.state
    assert len(repr(table.state)) < 5_000
    for _ in range(5_000):
        table.send(cmd.Undo())
    assert table.stones == [0, 0]


def test_a_match_past_its_limit_can_only_get_a_result():
    table = tally()
    table.state = replace(table.state, seq=MAX_PUBLIC_EVENTS)
    assert table.refusal("win_game", side=0).code == "too_many_events"
    assert table.view(REFEREE)["legal"] == []
    table.send(cmd.EnterResult(result({"games": [2, 0]})))
    assert table.view()["winner"] == 0


def test_a_dealt_match_has_no_undo():
    assert dealt().say("0 mus").refusal("undo").code == "wrong_mode"


def test_a_ruling_takes_away_no_more_stones_than_there_are():
    table = tally().do("stones", side=0, stones=3).award("stones", side=0, stones=-5)
    assert table.stones == [0, 0]


def test_a_game_awarded_before_the_start_counts_but_has_no_stones():
    table = won(Table().award("game", side=1).do("start", mode="tally"), 1)
    assert table.state.outcome == Outcome(1, (0, 2), ((0, 40),))


def test_a_redeal_returns_the_deals_stones_and_keeps_the_mano():
    table = dealt().say("0 cut, 0 bet 2, 1 decline").award("stones", side=1, stones=2)
    before = table.state.deal.hands
    view = table.award("redeal").view()
    assert (view["stones"], view["deal"]["mano"], view["deal"]["number"]) == ([0, 2], 0, 2)
    assert table.state.deal.hands != before


def test_a_counted_deal_can_be_struck_out_once():
    table = scribed(*WORKED_HANDS).say(
        f"0 cut, {ALL_PASS}, {ALL_PASS}, 0 pass, 3 pass, 1 pass, 2 pass"
    )
    view = table.award("redeal").view()
    assert (view["stones"], view["mano"]) == ([0, 0], 0)
    assert table.refusal("rule", award="redeal").code == "nothing_to_redeal"


def test_the_match_can_be_awarded_and_overturned():
    table = won(tally(), 0).award("match", side=1)
    assert (table.state.outcome, table.state.ended_by_play) == (
        Outcome(1, (1, 2), ((40, 0),)),
        False,
    )
    assert table.refusal("undo").code == "match_over"
    assert table.refusal("rule", award="match", side=1).code == "already_won"
    assert table.award("match", side=0).state.outcome == Outcome(0, (2, 0), ())


@pytest.mark.parametrize(
    "fields",
    [
        {"award": "game"},
        {"award": "stones", "side": 0},
        {"award": "game", "side": 0, "stones": 2},
        {"award": "note", "about": 99},
    ],
)
def test_a_ruling_needs_just_its_own_fields(fields):
    assert tally().refusal("rule", **fields).code == "wrong_ruling"


def test_a_result_over_an_unfinished_log_keeps_the_log():
    table = scribed(*WORKED_HANDS).say("0 cut, 0 ordago, 1 accept").deal()
    assert len(table.send(cmd.EnterResult(result({"games": [2, 1]})))) == 1
    view = table.view()
    assert (view["games"], view["finished_games"], view["deal"]) == ([2, 1], [[40, 0]], None)
    assert table.send(cmd.EnterResult(table.state.outcome)) == []


def test_a_void_match_takes_only_notes_and_erasures():
    table = dealt()
    table.send(cmd.Void())
    assert isinstance(table.refusal(say="0 mus"), Conflict)
    assert table.refusal("rule", award="match", side=0).code == "match_void"
    table.award("note").send(cmd.EraseNames(("text:Ane",)))
    assert table.history()[-1] == {"seq": table.state.seq, "type": "names_erased", "count": 1}
    assert table.view()["status"] == "void"


def test_each_form_of_result():
    assert result({"games": [1, 2]}) == Outcome(1, (1, 2))
    games = ((40, 31), (22, 40), (40, 38))
    assert result({"stones": games}) == Outcome(0, (2, 1), games)
    vacas = ((4, 0), (3, 4), (3, 4))
    assert result({"vacas": vacas}, **VACAS) == Outcome(1, (10, 8), None, vacas)
    assert result({"stones": [[0, 40]] * 8}, **VACAS).vacas == ((0, 4), (0, 4))
    assert result({"absent": [0]}) == Outcome(1, (0, 2), (), absent=(0,))
    assert result({"absent": [1, 0]}) == Outcome(None, (0, 0), (), absent=(0, 1))
    assert walkover(resolve(VACAS), (1,)).vacas == ((4, 0), (4, 0))


@pytest.mark.parametrize(
    ("body", "rules", "code"),
    [
        ({}, {}, "wrong_result"),
        ({"games": [2, 2]}, {}, "wrong_result"),
        ({"games": [3, 0]}, {}, "wrong_result"),
        ({"games": [1, 1]}, {}, "drawn_result"),
        ({"games": [1, 0]}, {}, "short_result"),
        ({"games": [4, 0]}, VACAS, "wrong_result"),
        ({"vacas": [[2, 0]]}, {}, "wrong_result"),
        ({"vacas": [[3, 0], [4, 0]]}, VACAS, "wrong_result"),
        ({"vacas": [[4, 0], [4, 0], [0, 4]]}, VACAS, "wrong_result"),
        ({"vacas": [[4, 0], [0, 4], [1, 2]]}, VACAS, "short_result"),
        ({"stones": [[40, 40], [40, 0]]}, {}, "wrong_result"),
        ({"stones": [[39, 1], [40, 0]]}, {}, "wrong_result"),
        ({"stones": [[40, 1], [40, 0], [0, 40]]}, {}, "wrong_result"),
        ({"absent": [0, 0]}, {}, "wrong_result"),
    ],
)
def test_a_wrong_result_is_refused(body, rules, code):
    with pytest.raises(Refusal) as caught:
        result(body, **rules)
    assert caught.value.code == code


def test_a_short_result_goes_to_the_side_ahead():
    assert result({"games": [2, 1]}, allow_short=True, games_to_win=4).winner == 0
    assert result({"vacas": [[4, 0], [0, 4], [1, 2]]}, allow_short=True, **VACAS).winner == 1


def test_a_result_includes_the_games_awarded():
    match = Table().award("game", side=1).state
    for stones in ([[31, 40]], [[0, 40], [31, 40]]):
        assert result({"stones": stones}, match) == Outcome(1, (0, 2), ((31, 40),))
    with pytest.raises(Refusal, match="must include the games"):
        result({"games": [2, 0]}, match)


def test_an_awarded_game_keeps_its_place_among_the_games_played():
    decided_by_award = won(tally(), 0, 1).award("game", side=0).state
    stones = ((40, 30), (20, 40))
    assert result({"stones": stones}, decided_by_award) == Outcome(0, (2, 1), stones)

    in_second_vaca = won(tally(vacas_to_win=2), 0, 0).award("game", side=1).state
    outcome = result({"stones": [[40, 1]] * 4}, in_second_vaca, vacas_to_win=2)
    assert outcome.vacas == ((2, 0), (2, 1))


def test_whoever_may_give_a_short_result_may_overrule_an_award_with_stones():
    match, stones = Table().award("match", side=0).state, ((30, 40), (20, 40))
    with pytest.raises(Refusal, match="goes on after"):
        result({"stones": stones}, match)
    assert result({"stones": stones}, match, allow_short=True) == Outcome(1, (0, 2), stones)
