"""What befalls a tournament, dealt with at the desk and read back through the API."""

import pytest

from mus.app.core.context import RequestContext
from mus.app.tournaments.previews import preview_withdrawal
from mus.app.tournaments.requests import Withdrawal
from tests.support.api import WORKED_DEAL
from tests.web.pages import Visitor

LEAGUE = [{"format": "round_robin"}]


def match_of(local, match):
    return local.fresh(f"/matches/{match['id']}")


def desk_of(admin, match):
    return admin.open(f"/m/{match['id']}/desk")


def pair_desk(admin, cup, number):
    return admin.open(f"/t/{cup.id}/desk/pairs/{cup.pairs[number - 1]['id']}")


def test_a_dispute_is_settled_by_accepting_one_pairs_word(local, admin):
    cup = local.tournament(2)
    (match,) = cup.matches()
    local.result(match["id"], (2, 0), token=cup.token_of(match["pairs"][0]))
    stones = [[12, 40], [31, 40]]
    local.result(match["id"], None, stones=stones, token=cup.token_of(match["pairs"][1]))
    admin.open(f"/t/{cup.id}/desk")
    assert "Pair 2 say: Pair 2 won 2–0 (12–40, 31–40)" in admin.text
    words = [given["value"] for _, given in admin.page.tags if given.get("name") == "result"]
    admin.send(f"reports-{match['id']}", result=words[1])
    assert match_of(local, match)["finished_games"] == stones


@pytest.mark.parametrize(
    ("rules", "form", "typed", "expected"),
    [
        ({}, "games", {"games.1.0": 1, "games.1.1": 0, "reason": "Time"}, {"games": [1, 0]}),
        (
            {},
            "stones",
            {"stones.1.0": 40, "stones.1.1": 3, "stones.2.0": 40, "stones.2.1": 0},
            {"finished_games": [[40, 3], [40, 0]]},
        ),
        (
            {"vacas_to_win": 2},
            "games",
            {"vacas.1.0": 1, "vacas.1.1": 2, "vacas.2.0": 0, "vacas.2.1": 2},
            {"vacas": [0, 2]},
        ),
        (
            {"vacas_to_win": 2},
            "quick",
            {"vaca-1": "1 2", "vaca-2": "2 0", "vaca-3": "0 2"},
            {"finished_vacas": [[1, 2], [2, 0], [0, 2]]},
        ),
        ({}, "walkover", {"result": '{"absent": [0, 1]}'}, {"absent": [0, 1], "winner": None}),
    ],
    ids=["short", "stones", "vacas", "vacas tapped", "nobody came"],
)
def test_every_kind_of_result_can_be_entered(local, admin, rules, form, typed, expected):
    (match,) = local.tournament(2, rules=rules).matches()
    assert desk_of(admin, match).send(form, typed).status == 200
    assert match_of(local, match).items() >= expected.items()


@pytest.fixture
def correction(local, admin):
    """A semi-final is about to be turned round, though the final has been played."""
    cup = local.tournament(4).play_out()
    semi_final, _, final = cup.matches()
    desk_of(admin, semi_final).send("quick", result='{"games": [1, 2]}', reason="Wrong way round")
    return cup, semi_final, final


def test_a_correction_shows_its_effect_and_stores_nothing(local, admin, correction):
    cup, semi_final, _ = correction
    assert "Matches voided FinalPair 1 against Pair 2 Played: 2–0" in admin.text
    assert "Matches drawn FinalPair 4 against Pair 2" in admin.text
    assert (match_of(local, semi_final)["games"], cup.read()["status"]) == ([2, 0], "finished")


@pytest.mark.parametrize(("choice", "status"), [("yes", "void"), ("keep_draw", "settled")])
def test_a_confirmed_correction_voids_or_keeps_the_final(local, admin, correction, choice, status):
    _, semi_final, final = correction
    admin.send("confirm", confirmed=choice)
    assert match_of(local, semi_final)["games"] == [1, 2]
    assert match_of(local, final)["status"] == status


def test_a_match_begun_after_the_effect_was_shown_is_not_voided_unseen(local, admin):
    cup = local.tournament(4)
    for match in cup.matches():
        local.result(match["id"])
    semi_final, _, final = cup.matches()
    desk_of(admin, semi_final).send("quick", result='{"games": [1, 2]}', reason="Wrong way round")
    local.play(final["id"], {"type": "start", "mode": "tally"})
    admin.send("confirm", confirmed="yes")
    assert "1 match that has been begun or played would be voided." in admin.text
    assert match_of(local, final)["status"] == "playing"


def test_overturning_a_match_by_a_ruling_shows_the_places_that_change(local, admin):
    cup = local.tournament(2, stages=LEAGUE).play_out()
    (match,) = cup.matches()
    desk_of(admin, match).send("rule", award="match", side=1, reason="Cheating")
    assert f"League{match['names'][1]} 2 → 1" in admin.text
    admin.send("confirm", confirmed="yes")
    assert match_of(local, match)["winner"] == 1


def test_rulings_are_made_and_a_move_is_taken_back(local, admin):
    (match,) = local.tournament(2).matches()
    desk_of(admin, match).send("rule", award="game", side=1, reason="Late")
    local.play(match["id"], {"type": "start", "mode": "tally"})
    desk_of(admin, match).send("rule", award="stones", side=0, stones=3, reason="Misdeal")
    local.play(match["id"], {"type": "stones", "side": 0, "stones": 5})
    desk_of(admin, match).send("undo")
    now = match_of(local, match)
    assert (now["games"], now["stones"]) == ([0, 1], [3, 0])


def test_a_match_changes_table_and_is_put_off_to_the_browsers_time(local, admin):
    cup = local.tournament(4, tables=2)
    first, _ = cup.matches()
    desk_of(admin, first).send("place", table=2)
    assert [match["table"] for match in cup.matches()] == [2, 1]
    admin.client.set_cookie("mus_zone", "Europe%2FMadrid")
    admin.send("place", when="2027-07-06T20:30")
    now = match_of(local, first)
    assert (now["scheduled_at"], now["table"]) == ("2027-07-06T18:30:00Z", None)
    assert admin.page.forms["place"]["when"] == ["2027-07-06T20:30"]


def test_a_seat_is_freed(local, admin):
    match = local.friendly("dealt")
    local.claim_seats(match["id"])
    desk_of(admin, match).send("reopen_seat", seat=2)
    assert match_of(local, match)["claimed"] == [True, True, False, True]


def test_a_written_record_is_played_onto_a_match(local, admin):
    played, blank = local.friendly("scribed"), local.friendly()
    local.play(played["id"], *WORKED_DEAL)
    record = local.send("GET", f"/matches/{played['id']}/record").data.decode()
    desk_of(admin, blank).send("upload_record", record=record)
    assert match_of(local, blank)["stones"] == match_of(local, played)["stones"] != [0, 0]


def test_the_next_round_is_drawn_by_a_button_if_so_chosen(local, admin):
    cup = local.tournament(4, stages=[{"format": "swiss"}], auto_advance=False).play_out()
    admin.open(f"/t/{cup.id}/desk").send("advance")
    assert len(cup.matches(status="scheduled")) == 2
    assert admin.send("advance").status == 409


def test_a_late_pair_joins_and_two_pairs_swap(local, admin):
    cup = local.tournament(3)
    admin.open(f"/t/{cup.id}/desk/pairs").send("add_pair", first="Cleo", second="Dan", name="Late")
    pair_desk(admin, cup, 1).send("swap", other=cup.pairs[1]["id"], reason="Family")
    meetings = {frozenset(match["names"]) for match in cup.matches(status="scheduled")}
    assert meetings == {frozenset({"Pair 2", "Late"}), frozenset({"Pair 1", "Pair 3"})}


def test_a_pair_is_mended_and_a_player_replaced(local, admin):
    cup = local.tournament(2)
    pair_desk(admin, cup, 1).send("amend", first="Anne", name="", club="Tolosa")
    admin.send("replace_player", player=cup.pairs[0]["players"][1]["id"], name="Cleo")
    pair = cup.read("/pairs")["items"][0]
    assert (pair["name"], pair["club"]) == ("Anne / Cleo", "Tolosa")


def test_a_withdrawal_shows_its_walkovers_first_and_can_be_taken_back(local, admin):
    cup = local.tournament(3, stages=LEAGUE)

    def withdrawn():
        return cup.read("/pairs")["items"][0]["withdrawn"]

    pair_desk(admin, cup, 1).send("withdraw")
    assert (admin.text.count("Pair 1 absent"), withdrawn()) == (2, False)
    admin.send("confirm", confirmed="yes")
    assert withdrawn()
    admin.send("reinstate", replay=None)
    assert not withdrawn()


def test_a_name_is_erased_after_the_texts_are_shown(local, admin):
    cup = local.tournament(2)
    pair_desk(admin, cup, 1).send("erase_name")
    assert "would be erased Ane 1" in admin.text
    assert cup.read("/pairs")["items"][0]["players"][0]["name"] == "Ane 1"
    assert "Ane 1" not in admin.send("confirm", confirmed="yes").text
    assert "A name erased from" in admin.open(f"/t/{cup.id}/desk/records").text


@pytest.mark.parametrize(
    "stage",
    [
        {"format": "single_elimination", "third_place": True},
        {"format": "double_elimination"},
        {"format": "round_robin", "groups": 2, "legs": 2},
        {"format": "swiss"},
        {"format": "ceros"},
    ],
    ids=lambda stage: stage["format"],
)
def test_each_format_is_shown_before_during_and_after_play(local, admin, stage):
    cup = local.tournament(5, start=False, stages=[stage])

    def look():
        cup.read()
        for page in ("/bracket", "/print/bracket", "/standings", "/matches", "/pairs", "/desk", ""):
            assert admin.open(f"/t/{cup.id}{page}").status == 200

    look()
    local.post(f"{cup.path}/start")
    local.result(cup.matches()[0]["id"], None, absent=[0, 1])
    look()
    cup.play_out()
    look()
    assert f"Champions {cup.read('/standings')['final'][0]['name']}" in admin.text


def test_standings_give_the_reason_for_each_place(local, admin):
    cup = local.tournament(3, stages=LEAGUE)
    games_lost_by = {("Pair 1", "Pair 2"): 0, ("Pair 2", "Pair 3"): 1, ("Pair 3", "Pair 1"): 1}
    for match in cup.matches():
        names = tuple(match["names"])
        as_drawn = names in games_lost_by
        games = (2, games_lost_by[names if as_drawn else names[::-1]])
        local.result(match["id"], games if as_drawn else games[::-1])
    cup.read()
    text = admin.open(f"/t/{cup.id}/standings").text
    level = "1 win (3 pairs level) → Head to head among 3 pairs: 1 (level)"
    assert f"1 Pair 1 2 1–1 3–2 {level} → Game difference: +1" in text
    assert f"3 Pair 2 2 1–1 2–3 {level} → Game difference: −1" in text


def test_a_withdrawals_preview_leaves_a_match_that_was_just_won_by_play(local):
    cup = local.tournament(3, stages=LEAGUE, rules={"games_to_win": 1})
    match = cup.matches()[0]
    local.play(match["id"], {"type": "start", "mode": "tally"})
    local.play(match["id"], {"type": "stones", "side": 0, "stones": 40})
    effect = preview_withdrawal(
        RequestContext(local.service, local.admin), cup.id, match["pairs"][0], Withdrawal()
    )
    (walked_over,) = effect.changed
    assert walked_over.becomes.id != match["id"]


def test_a_reported_result_is_told_in_vacas_though_its_winner_has_fewer_games(app, local, admin):
    cup = local.tournament(2, rules={"games_to_win": 3, "vacas_to_win": 2})
    (match,) = cup.matches()
    first, second = map(cup.token_of, match["pairs"])
    local.result(match["id"], None, vacas=[[3, 2], [0, 3], [3, 2]], token=first)
    other_pair = Visitor(app, second).open(f"/t/{cup.id}/pairs/{match['pairs'][1]}")
    for reader in (admin.open(f"/t/{cup.id}/desk"), other_pair):
        assert "Pair 1 won 2–1 (3–2, 0–3, 3–2)" in reader.text
