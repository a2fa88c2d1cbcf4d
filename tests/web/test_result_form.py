"""The desk and a pair's page read a result alike."""

import pytest

from tests.web.pages import Visitor

WON_BY_SIDE_1 = {"1.0": 31, "1.1": 40, "2.0": 12, "2.1": 40}


class Desk:
    joint, two_nil = ".", '{"games": [2, 0]}'

    def __init__(self, app, cup, match):
        self.visitor = Visitor(app, cup.organiser).open(f"/m/{match['id']}/desk")
        self.form = "stones"

    def send(self, stones, **more):
        cells = {f"stones.{cell}".replace(".", self.joint): stones[cell] for cell in stones}
        assert cells.keys() <= self.visitor.page.forms[self.form].keys()
        return self.visitor.send(self.form, cells | more)


class PairsPage(Desk):
    joint, two_nil = "-", "games 2 0"

    def __init__(self, app, cup, match):
        pair = match["pairs"][0]
        self.visitor = Visitor(app, cup.token_of(pair)).open(f"/t/{cup.id}/pairs/{pair}")
        self.form = f"report-{match['id']}"


@pytest.fixture(params=[Desk, PairsPage], ids=["desk", "pair"])
def open_form(request, app, local):
    def opened(**rules):
        cup = local.tournament(2, rules=rules)
        return cup, request.param(app, cup, cup.matches()[0])

    return opened


def told(cup):
    """The stones of the result, or of the report."""
    (match,) = cup.matches()
    return (match["report"] or match)["finished_games"]


def assert_refused(cup, reply, sentence):
    assert reply.status == 422
    assert sentence in reply.text
    (match,) = cup.matches()
    assert (match["status"], match["report"]) == ("scheduled", None)


def test_a_blank_beside_a_number_is_refused_and_a_typed_nought_is_not(open_form):
    cup, form = open_form()
    stones = {"1.0": 40, "1.1": 3, "2.0": 40}
    assert_refused(cup, form.send(stones), "Game 2 needs the stones of both pairs.")
    form.send(stones | {"2.1": 0})
    assert told(cup) == [[40, 3], [40, 0]]


def test_stones_that_contradict_the_games_are_refused(open_form):
    cup, form = open_form()
    assert_refused(cup, form.send(WON_BY_SIDE_1, result=form.two_nil), "make it 0–2 in games")


def test_stones_that_contradict_the_vacas_are_refused(open_form):
    cup, form = open_form(games_to_win=1, vacas_to_win=2)
    vacas = {"vaca-1": "1 0", "vaca-2": "1 0"}
    assert_refused(cup, form.send(WON_BY_SIDE_1, **vacas), "make it 0–2 in games")


def test_stones_that_bear_the_games_out_are_kept(open_form):
    cup, form = open_form()
    form.send({"1.0": 40, "1.1": 3, "2.0": 40, "2.1": 9}, result=form.two_nil)
    assert told(cup) == [[40, 3], [40, 9]]


def test_an_empty_form_is_refused(open_form):
    cup, form = open_form()
    assert_refused(cup, form.send({}), "Say how the match ended.")


def test_the_desks_short_result_needs_both_numbers(local, admin):
    cup = local.tournament(2)
    admin.open(f"/m/{cup.matches()[0]['id']}/desk").send("games", {"games.1.0": 1}, reason="Time")
    assert_refused(cup, admin, "Give the games of both pairs.")
