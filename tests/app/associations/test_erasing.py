"""Erasing a person, or one player, leaves no copy of the name in any table."""

import pytest

from mus.app.history import person_erasure
from mus.rules.refusal import Unavailable
from tests.support.clubs import Club, people_in, rebuilt_rows, stored_rows

PAIRS = ("Zuriñe Zabala/Jon Etxeberria", "Miren Goñi/Peio Ibarra")


def tables_holding(local, word):
    database = local.service.database
    tables = database.rows("SELECT tablename::text FROM pg_tables WHERE schemaname = 'public'")
    rows = {table: database.rows(f"SELECT * FROM {table}") for (table,) in tables}
    return {table for table, own in rows.items() if word in repr(own).lower()}


def test_a_person_is_erased_in_every_tournament_and_read_model(local):
    club = Club(local)
    cups = [club.cup(*PAIRS, private=private).play_out() for private in (False, True)]
    alias = club.cup("Txiki Zabala/Jon Etxeberria", start=False)
    person = people_in(cups[0])["Zuriñe Zabala"]
    club.post(f"/people/{people_in(alias)['Txiki Zabala']}/merge", {"into": person})
    preview = club.post(f"/people/{person}/erase", dry_run="true")
    assert preview["texts"] == ["Txiki Zabala", "Zuriñe Zabala"]
    assert tables_holding(local, "zabala") >= {"texts", "players", "people", "documents"}

    club.cup(PAIRS[0], start=False)  # No worker has seen this one.
    erasure = club.post(f"/people/{person}/erase", key="once")
    assert tables_holding(local, "zabala") == set()
    assert erasure["erased"] == club.post(f"/people/{person}/erase", key="once")["erased"] == 4
    assert local.send("GET", f"{club.path}/people/{person}").status == 404
    assert people_in(cups[1])["(erased)"] is None
    jon = club.person("Jon Etxeberria")
    assert (jon["wins"], jon["partners"], club.questions()) == (1, [], [])
    assert club.refusal("/changes/1/undo") == "changed_since"
    assert stored_rows(local) == rebuilt_rows(local)


def test_an_erased_player_leaves_the_person_only_their_other_tournaments(local):
    club = Club(local)
    cups = [club.cup(*PAIRS).play_out() for _ in range(2)]
    person = people_in(cups[0])["Zuriñe Zabala"]

    def erase(cup):
        local.post(f"{cup.path}/players/{cup.pairs[0]['players'][0]['id']}/erase")

    erase(cups[0])
    left = local.get(f"{club.path}/people/{person}")["entries"]
    assert [entry["tournament"] for entry in left] == [cups[1].id]
    erase(cups[1])
    assert tables_holding(local, "zabala") == set()
    assert person not in {each["id"] for each in club.everyone()}


def test_an_erasure_takes_sign_ups_and_tells_what_keeps_the_name(local):
    club = Club(local)
    first, leaving = (club.cup(*PAIRS, start=False) for _ in range(2))
    person = people_in(first)["Zuriñe Zabala"]
    club.cup("Zuriñe Zavala/Zuriñe", start=False)
    coming = club.cup(start=False, signup={"open": True})
    for players in (["ZURIÑE ZABALA", "Ane Arana"], ["Unai Lasa", "Peio Ibarra"]):
        local.post(f"{coming.path}/signups", {"players": players})
    local.work()
    local.patch(leaving.path, {"association": None})
    local.work()
    preview = club.post(f"/people/{person}/erase", dry_run="true")
    assert {each["name"] for each in preview["in_doubt"]} == {"Zuriñe Zavala", "Zuriñe"}
    assert (preview["left"], preview["signups"]) == ([leaving.id], 1)

    asking = f"/people/{person}/erase", {"also": ["Zuriñe Zavala"]}
    erasure = club.post(*asking, key="once")
    local.work()
    assert club.post(*asking, key="once") == erasure
    assert (erasure["left"], erasure["signups"]) == ([leaving.id], 1)
    assert [each["name"] for each in erasure["in_doubt"]] == ["Zuriñe"]
    assert tables_holding(local, "zavala") == set()
    assert tables_holding(local, "zabala") == {"texts"}  # The one that left.
    assert "signups" in tables_holding(local, "lasa")


@pytest.mark.parametrize("erased_by_then", [1, 2])
def test_an_erasure_that_was_cut_short_is_finished_by_its_retry(local, monkeypatch, erased_by_then):
    club = Club(local)
    cups, coming = [club.cup(PAIRS[0], start=False) for _ in "ab"], club.cup(start=False, signup={})
    local.post(f"{coming.path}/signups", {"players": ["Zuriñe Zabala", "Ane Arana"]})
    asking = f"/people/{people_in(cups[0])['Zuriñe Zabala']}/erase"
    erase_player, done = person_erasure.erase_player, []

    def until_postgres_dies(*arguments, dry_run):
        done.extend([] if dry_run else [arguments])
        erasure = erase_player(*arguments, dry_run=dry_run)
        if len(done) == erased_by_then:
            raise Unavailable("database_away", "the database is not answering")
        return erasure

    with monkeypatch.context() as patch:
        patch.setattr(person_erasure, "erase_player", until_postgres_dies)
        assert local.send("POST", club.path + asking, token=club.secretary, key="k").status == 503
    local.work()
    erasure = club.post(asking, key="k")
    assert (erasure["erased"], erasure["signups"]) == (2, 1)
    assert tables_holding(local, "zabala") == set()


def test_a_retry_of_a_players_erasure_still_counts_the_sign_up(local):
    cup = local.tournament(0, start=False, signup={})
    local.post(f"{cup.path}/signups", {"players": ["Zuriñe Zabala", "Ane Arana"]})
    player = local.post(f"{cup.path}/signups/enter")["items"][0]["players"][0]["id"]
    first, again = (local.post(f"{cup.path}/players/{player}/erase", key="k") for _ in "ab")
    assert (first["signups"], again) == (1, first)
