"""Ratings and forecasts, through the API."""

from mus.app.projections.rebuild import rebuild_read_models
from tests.support.clubs import Club, people_in, stored_rows

PAIRS = ("Ane Arana/Jon Etxeberria", "Miren Goñi/Peio Ibarra")
MIXED = ("Ane Arana/Miren Goñi", "Jon Etxeberria/Peio Ibarra")
TABLES = ("ratings", "rating_spreads")


def play(club, pairs=PAIRS, winner=0, at=None, **settings):
    """A tournament of one match."""
    cup = club.cup(*pairs, **settings)
    [match] = cup.matches()
    if at:
        club.api.patch(f"/matches/{match['id']}", {"scheduled_at": f"{at}T19:00:00Z"})
    enter(cup, winner)
    return cup


def enter(cup, winner, **body):
    [match] = cup.matches()
    games = [0, 0]
    games[winner] = match["rules"]["games_to_win"]
    cup.api.result(match["id"], games, **body)


def figures(club):
    rows = club.api.items(f"{club.path}/ratings")
    return {it["name"]: (it["rank"], it["rating"], it["uncertainty"]) for it in rows}


def forecast(club, *people, **options):
    return club.api.send("GET", f"{club.path}/forecast", people=",".join(people), **options)


def test_ratings_are_ranked_paged_and_provisional_at_first(local):
    club = Club(local)
    assert local.fresh(f"{club.path}/ratings") == {"items": [], "next": None}
    who = people_in(play(club))
    play(club, MIXED)
    first = local.fresh(f"{club.path}/ratings", limit=3)
    rest = local.get(f"{club.path}/ratings", limit=3, cursor=first["next"])
    best, *_, worst = rows = first["items"] + rest["items"]
    assert ([it["rank"] for it in rows], rest["next"]) == ([1, 2, 3, 4], None)
    assert (best["name"], best["person"]) == ("Ane Arana", who["Ane Arana"])
    assert best["rating"] > 1500 > worst["rating"]
    assert best["uncertainty"] > best["rating"] - 1500
    assert {(it["provisional"], it["matches"]) for it in rows} == {(True, 2)}


def test_results_count_by_date_and_a_correction_gives_what_a_fresh_start_would(local):
    mended, straight = Club(local), Club(local)
    play(mended, MIXED, at="2021-03-01")
    old = play(mended, winner=1, at="2020-03-01")
    wrong = figures(mended)
    enter(old, 0, reason="Wrong way round")
    play(straight, at="2020-03-01")
    play(straight, MIXED, at="2021-03-01")
    assert wrong != figures(mended) == figures(straight)
    stored = stored_rows(local, TABLES)
    for table in TABLES:
        local.service.database.run(f"DELETE FROM {table}")
    assert not any(each.fault for each in rebuild_read_models(local.service))
    assert stored_rows(local, TABLES) == stored


def test_walkovers_and_private_tournaments_change_no_figure(local):
    club = Club(local)
    who = people_in(play(club))
    before = figures(club), forecast(club, *who.values()).json
    local.result(club.cup(*MIXED).matches()[0]["id"], None, absent=[0])
    private = play(club, ("Ane Arana/Zuriñe Sola", PAIRS[1]), winner=1, private=True)
    assert (figures(club), forecast(club, *who.values()).json) == before
    assert forecast(club, *people_in(private).values()).problem == (404, "person_not_found")
    local.patch(private.path, {"private": False})
    assert "Zuriñe Sola" in figures(club)
    local.patch(private.path, {"private": True})
    assert "Zuriñe" not in str(local.get(f"{club.path}/ratings"))  # Before they are computed again.
    assert figures(club) == before[0]


def test_a_forecast_favours_the_winners_and_takes_the_unrated_as_newcomers(local):
    club, other = Club(local), Club(local)
    a, b, c, d = people_in(play(club)).values()
    new = people_in(club.cup("Karin Lind/Olle Berg", "Luz Vega/Iker Sanz", start=False)).values()
    ahead = forecast(club, a, b, c, d).json
    assert (0.5 < ahead["chance"] < 0.6, ahead["provisional"]) == (True, True)
    assert round(ahead["chance"] + forecast(club, c, d, a, b).json["chance"], 4) == 1
    assert forecast(club, *new).json["chance"] == 0.5
    assert forecast(club, a, b, c, a).problem == (422, "same_person_twice")
    assert forecast(club, a, b, c).status == 422
    assert forecast(club, a, b, c, "nobody").problem == (404, "person_not_found")
    assert forecast(other, a, b, c, d).problem == (404, "person_not_found")


def test_a_rating_stops_being_provisional_after_enough_matches(local, monkeypatch):
    monkeypatch.setattr("mus.app.associations.ratings.PROVISIONAL_MATCHES", 2)
    club = Club(local)
    play(club)
    play(club, ("Ane Arana/Jon Etxeberria", "Luz Vega/Iker Sanz"))
    rows = local.items(f"{club.path}/ratings")
    assert {it["name"] for it in rows if not it["provisional"]} == set(PAIRS[0].split("/"))


def test_a_person_has_a_rating_and_its_history_once_they_have_played(local):
    club = Club(local)
    club.cup(*PAIRS, start=False)
    unrated = club.person("Ane Arana")
    assert (unrated["rating"], unrated["provisional"], unrated["rating_history"]) == (
        None,
        True,
        [],
    )
    play(club, at="2021-03-01")
    play(club, MIXED, at="2020-03-01")
    ane = club.person("Ane Arana")
    first, last = ane["rating_history"]
    assert (first["day"], last["day"]) == ("2020-03-01", "2021-03-01")
    assert (ane["rating"], ane["uncertainty"]) == figures(club)["Ane Arana"][1:]
    assert first["rating"] < last["rating"] == ane["rating"]


def test_a_merge_gives_what_one_name_would_have_and_an_erasure_leaves_no_row(local):
    merged, straight = Club(local), Club(local)
    for club, name in ((merged, "Anne-Marie Zubiri"), (straight, "Ane Arana")):
        play(club, at="2020-03-01")
        play(club, (f"{name}/Miren Goñi", MIXED[1]), at="2020-04-01")
    ane, alias = (merged.person(name)["id"] for name in ("Ane Arana", "Anne-Marie Zubiri"))
    merged.post(f"/people/{alias}/merge", {"into": ane})
    assert figures(merged) == figures(straight)
    others = [it["id"] for it in merged.everyone() if it["id"] != ane]
    assert forecast(merged, alias, *others).json == forecast(merged, ane, *others).json
    merged.post(f"/people/{ane}/erase")
    assert "Ane Arana" not in figures(merged)
    assert f"'{ane}'" not in str(stored_rows(local, TABLES))
