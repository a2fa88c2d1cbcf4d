"""The pages say why each pair has its place, and what became of it."""

from tests.web.pages import Visitor

LEAGUE, SWISS = [{"format": "round_robin"}], [{"format": "swiss"}]
WIDE, NARROW = [[40, 0], [40, 5]], [[40, 39], [40, 38]]


def between(cup, *numbers):
    names = {f"Pair {number}" for number in numbers}
    return next(m for m in cup.matches() if {*m["names"]} == names and m["status"] != "void")


def beat(local, cup, winner, loser, stones=None, **more):
    match = between(cup, winner, loser)
    turn = 1 if match["names"][0] == f"Pair {winner}" else -1
    if stones:
        local.result(match["id"], None, stones=[game[::turn] for game in stones])
    else:
        local.result(match["id"], [2, 0][::turn], **more)


def text_of(app, local, cup, page, **headers):
    local.work()
    return Visitor(app, local.admin, **headers).open(f"/t/{cup.id}{page}").text


def own_page(app, local, cup, number):
    return text_of(app, local, cup, f"/pairs/{cup.pairs[number - 1]['id']}")


def test_the_whole_chain_is_on_the_page_the_print_out_and_the_sheet(app, local):
    cup = local.tournament(4, stages=LEAGUE)
    for result in (1, 2, WIDE), (2, 3, NARROW), (3, 1, NARROW), (1, 4, WIDE), (2, 4, WIDE), (3, 4):
        beat(local, cup, *result)
    chain = (
        "2 wins (3 pairs level) → Head to head among 3 pairs: 1 (level)"
        " → Game difference: +2 (level) → Games won: 4 (level)"
        " → Stone difference skipped: a result has no stones → Drawn by lot among 3 pairs"
    )
    for page in "/standings", "/print/standings":
        text = text_of(app, local, cup, page)
        assert chain in text and "157–157*" in text and "* Incomplete" in text
    assert chain in own_page(app, local, cup, 1)
    swedish = text_of(app, local, cup, "/standings", **{"Accept-Language": "sv"})
    assert "Stenskillnad hoppas över: ett resultat saknar stenar" in swedish
    sheet = local.send("GET", f"{cup.path}/standings.csv").data.decode()
    assert "stone_difference skipped: stones_missing; lots among 3: decided" in sheet


def test_the_cut_between_groups_is_explained(app, local):
    groups = {"format": "round_robin", "groups": 2, "qualifiers_total": 3}
    cup = local.tournament(7, stages=[groups, {"format": "single_elimination"}]).play_out()
    text = text_of(app, local, cup, "/standings")
    assert "Place 2, compared between groups The best one goes on." in text
    assert "Place 3 in group 1 → Wins per match: " in text


def test_a_bye_is_named_on_every_page(app, local):
    cup = local.tournament(7, stages=SWISS)
    assert "Has a bye: it counts when the round ends" in text_of(app, local, cup, "/standings")
    for page in "", "/matches", "/bracket", "/desk", "/desk/matches":
        assert "Bye: Pair 7" in text_of(app, local, cup, page)
    assert "Bye · Round 1" in own_page(app, local, cup, 7)
    for first in 1, 2, 3:
        beat(local, cup, first, first + 3)
    assert "1 bye, counted as a win" in text_of(app, local, cup, "/standings")
    assert "1 bye" in text_of(app, local, cup, "/hall?show=standings")
    assert "Round 1Bye" in text_of(app, local, cup, "/pairs")


def test_the_hall_ranks_nobody_before_the_first_result(app, local):
    cup = local.tournament(3, stages=LEAGUE)
    text = text_of(app, local, cup, "/hall?show=standings")
    assert "– Pair 1 0/0 0–0 – Pair 2 0/0 0–0 – Pair 3" in text


def test_a_running_elimination_lists_the_better_record_first_and_without_a_rank(app, local):
    cup = local.tournament(4, stages=[{"format": "double_elimination"}])
    beat(local, cup, 4, 1)
    local.post(f"{cup.path}/pairs/{cup.pairs[0]['id']}/withdraw")
    text = text_of(app, local, cup, "/standings")
    assert "– Pair 4 1 1–0 2–0 Still in – Pair 2" in text
    assert text.count("Still in") == 3 and "– Pair 1 Withdrawn" in text


def test_absent_pairs_lost_to_nobody_and_are_told_that_they_are_out(app, local):
    cup = local.tournament(4)
    local.result(between(cup, 1, 4)["id"], None, absent=[0, 1])
    pairs = text_of(app, local, cup, "/pairs")
    assert "Neither they nor Pair 4 came" in pairs and "Lost to" not in pairs
    own = own_page(app, local, cup, 1)
    assert "Out of the tournament" in own and "Did not come: Semi-final" in own
    assert "Out of the tournament" not in own_page(app, local, cup, 2)


def test_an_annulled_result_is_no_win(app, local):
    cup = local.tournament(4, stages=LEAGUE)
    beat(local, cup, 1, 2)
    local.post(f"{cup.path}/pairs/{cup.pairs[1]['id']}/withdraw", {"annul": True})
    own = f"/pairs/{cup.pairs[0]['id']}"
    for page in "/pairs", "/matches", "/bracket", "/desk", "/hall?show=results", own:
        text = text_of(app, local, cup, page)
        assert "Annulled" in text and "Beat" not in text and "(won)" not in text
    assert "Annulled" in text_of(
        app, local, cup, f"/print/draw?stage=1&round={between(cup, 1, 2)['round']}"
    )
    for page in "", "/desk":
        own = Visitor(app, local.admin).open(f"/m/{between(cup, 1, 2)['id']}{page}").text
        assert "This result is annulled" in own


def test_the_true_winner_under_a_kept_draw_is_not_said_to_have_lost(app, local):
    cup = local.tournament(8).play_out()
    beat(local, cup, 8, 1, reason="Misread", keep_draw=True)
    text = text_of(app, local, cup, "/standings")
    assert "Pair 8 1 1–0 2–0 Quarter-final: the result was corrected, but the draw stands" in text
    assert "corrected; the draw stands" in text_of(app, local, cup, "/hall?show=bracket")
    own = Visitor(app).open(f"/m/{between(cup, 1, 8)['id']}").text
    assert "the later matches stand as they were drawn" in own


def test_a_match_names_who_played_on(app, local):
    cup = local.tournament(2)
    match, pair = cup.matches()[0]["id"], cup.pairs[0]
    local.play(match, {"type": "start", "mode": "tally"}, {"type": "win_game", "side": 0})
    change = {"player": pair["players"][0]["id"], "name": "Miren"}
    local.post(f"{cup.path}/pairs/{pair['id']}/replace", change)
    organiser = Visitor(app, local.admin)
    for path in f"/m/{match}", f"/m/{match}/desk", f"/t/{cup.id}/matches":
        assert "Miren played on for Ane 1" in organiser.open(path).text
    assert "Ane 1 → Miren" in organiser.open(f"/m/{match}/pad").text
    (row,) = local.get(f"/matches/{match}/scoreboard.json")
    assert "Miren" in row.values() and "Ane 1" not in row.values()
