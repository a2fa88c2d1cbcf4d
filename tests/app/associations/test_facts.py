"""The results and places that workers keep for an association, and the figures made from them."""

from datetime import date

from mus.app.projections import figures
from mus.app.projections.rebuild import rebuild_read_models
from tests.support.clubs import Club, people_in, rebuilt_rows, stored_rows

PAIRS = (
    "Ane Arana/Jon Etxeberria",
    "Miren Goñi/Peio Ibarra",
    "Karin Lind/Olle Berg",
    "Luz Vega/Iker Sanz",
)


def test_results_and_places_follow_a_correction_and_equal_a_rebuild(local):
    club = Club(local)
    cup = club.cup(*PAIRS).play_out()
    who, final = people_in(cup), cup.matches()[-1]
    ledger = club.ledger()
    assert [it.place for it in ledger.places] == [1, 2, 3, 3]
    assert ledger.places[0].people == (who["Ane Arana"], who["Jon Etxeberria"])
    assert ledger.results[-1].people[0] == ledger.places[0].people
    local.result(final["id"], [0, final["rules"]["games_to_win"]], reason="Wrong way round")
    corrected = club.ledger()
    assert corrected.places[0].people == (who["Miren Goñi"], who["Peio Ibarra"])
    assert [it.winner for it in corrected.results] == [0, 0, 1]
    local.post(f"/matches/{final['id']}/reopen", {"reason": "Play it again"})
    assert (len(club.ledger().results), club.ledger().places) == (2, [])
    cup.play_out()
    assert stored_rows(local) == rebuilt_rows(local)


def test_a_substitute_gets_the_matches_played_and_a_walkover_is_marked(local):
    club = Club(local)
    cup = club.cup(*PAIRS)
    first, second = cup.matches()
    local.result(first["id"], [first["rules"]["games_to_win"], 0])
    local.result(second["id"], None, absent=[1])
    pair = cup.pairs[0]
    leaving = {"player": pair["players"][1]["id"], "name": "Unai Zubiri"}
    local.post(f"{cup.path}/pairs/{pair['id']}/replace", leaving)
    who = people_in(cup.play_out())
    semi, walkover, final = club.ledger().results
    assert semi.people[0] == (who["Ane Arana"], who["Jon Etxeberria"])
    assert final.people[0] == (who["Ane Arana"], who["Unai Zubiri"])
    assert [it.walkover for it in (semi, walkover, final)] == [False, True, False]
    assert club.ledger().places[0].people == (*final.people[0], who["Jon Etxeberria"])
    assert stored_rows(local) == rebuilt_rows(local)


def test_a_match_counts_for_a_substitute_who_came_in_during_it_and_for_who_left(local):
    club = Club(local)
    cup = club.cup(*PAIRS[:2])
    match, pair = cup.matches()[0]["id"], cup.pairs[0]
    local.play(match, {"type": "start", "mode": "tally"}, {"type": "win_game", "side": 0})
    leaving = {"player": pair["players"][1]["id"], "name": "Unai Zubiri", "reason": "Ill"}
    local.post(f"{cup.path}/pairs/{pair['id']}/replace", leaving)
    local.play(match, {"type": "win_game", "side": 0})
    who, [result] = people_in(cup), club.ledger().results
    assert result.people[0] == (who["Ane Arana"], who["Jon Etxeberria"], who["Unai Zubiri"])
    assert club.person("Unai Zubiri")["wins"] == club.person("Jon Etxeberria")["wins"] == 1


def test_a_result_has_its_matchs_date_in_the_tournaments_zone(local):
    club = Club(local)
    cup = club.cup(*PAIRS[:2], timezone="Europe/Madrid")
    local.patch(f"/matches/{cup.matches()[0]['id']}", {"scheduled_at": "2019-03-01T23:30:00Z"})
    cup.play_out()
    ledger = club.ledger()
    assert ledger.results[0].day == ledger.tournaments[cup.id].day == date(2019, 3, 2)


def test_figures_are_computed_after_each_change_and_by_a_rebuild(local, monkeypatch):
    seen = []

    def count(_service, _state, ledger):
        seen.append([it.private for it in ledger.results])

    monkeypatch.setattr(figures, "FIGURES", (count,))
    cup = Club(local).cup(*PAIRS[:2]).play_out()
    assert seen[-1] == [False]
    local.patch(cup.path, {"private": True})
    local.work()
    assert seen[-1] == [True]
    seen.clear()
    list(rebuild_read_models(local.service))
    assert seen == [[True]]


def test_the_announced_start_dates_the_results_that_have_no_date(local):
    club = Club(local)
    club.cup(*PAIRS[:2]).play_out()
    cup = club.cup(*PAIRS[:2]).play_out()
    local.patch(cup.path, {"starts_at": "2018-05-01T19:00:00Z"})
    earliest = club.ledger().results[0]
    assert (earliest.tournament, earliest.day) == (cup.id, date(2018, 5, 1))
