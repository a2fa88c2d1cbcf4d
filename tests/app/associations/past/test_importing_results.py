"""Importing past results, again and again, and taking them back."""

import pytest

from mus.store.batches import BATCH
from tests.app.associations.past.files import ONE, OTHER, line, table
from tests.support.clubs import Club, rebuilt_rows, stored_rows

THIRD = "Luis Sanz / Maite Olano"
IMPORT = "/results/import"


@pytest.fixture
def club(local):
    return Club(local)


def counts(club, *lines, **options):
    done = club.post(IMPORT, table(*lines), **options)
    return done["added"], done["already_imported"]


def take_back(club, number):
    return club.api.ok("DELETE", f"{club.path}/results/imports/{number}", token=club.secretary)


def texts(local):
    rows = local.service.database.rows("SELECT content FROM texts WHERE content IS NOT NULL")
    return {content for (content,) in rows}


def test_results_reach_people_by_the_usual_rules_and_are_unverified(club):
    club.cup("Ane Arana/Bo Berg", "Cleo Cruz/Dan Diaz")
    club.names()
    swapped = line(one="ANE ARANA / Eva Ruiz", other="Jon / Cleo Crus", score="0-3")
    assert counts(club, line(), swapped) == (2, 0)
    ane = club.person("Ane Arana")
    assert (ane["tournaments"], ane["matches"], ane["wins"]) == (2, 2, 1)
    assert {it["name"]: it["verified"] for it in ane["entries"]} == {"Cup": True, "Fiestas": False}
    asked = {it["name"]: it["kind"] for it in club.questions()}
    assert asked == {"Jon": "lone_name", "Cleo Crus": "near_miss"}
    assert [it.verified for it in club.ledger().results] == [False, False]


def test_a_preview_stores_nothing(club, local):
    preview = club.post(IMPORT, table(line(), line("2020-03-25")), dry_run="true")
    assert [(it["name"], it["day"], it["results"]) for it in preview["tournaments"]] == [
        *(("Fiestas", "2019-03-25", 1), ("Fiestas", "2020-03-25", 1))
    ]
    assert preview["items"][0]["sides"] == [ONE.split(" / "), OTHER.split(" / ")]
    assert (preview["number"], preview["added"], texts(local)) == (None, 2, {"Txoko"})


def test_only_new_rows_are_added_and_a_rematch_counts(club):
    assert counts(club, line(), line()) == (2, 0)
    assert counts(club, line(), line()) == (0, 2)
    retyped = line("25/3/19", "1:3", "FIESTAS", one="åsa oberg y Eva Ruiz", other=ONE)
    assert counts(club, retyped, line(other=THIRD), line(), line()) == (2, 2)
    ane = club.person("Ane Arana")
    assert (ane["matches"], len(ane["entries"])) == (4, 1)
    assert [it["number"] for it in club.read("/results/imports", as_secretary=True)["items"]] == [
        2,
        1,
    ]


def test_a_retry_gets_the_first_answer(club):
    first = club.post(IMPORT, table(line()), key="once")
    assert first["added"] == 1 and club.post(IMPORT, table(line()), key="once") == first


def test_a_corrected_row_is_pointed_out(club):
    counts(club, line(), line(other=THIRD))
    mended = table(line(score="3-2"), line(other=THIRD), line("2019-04-01"))
    assert [it["row"] for it in club.post(IMPORT, mended, dry_run="true")["resembling"]] == [2]


def test_a_bad_row_stops_the_import_unless_it_is_to_be_listed(club):
    data = table(line(), line(score="?"))
    assert (club.refusal(IMPORT, data), club.names()) == ("unreadable_score", [])
    done = club.post(IMPORT, data, skip_unreadable="true")
    assert (done["added"], [it["row"] for it in done["unreadable"]]) == (1, [3])
    assert counts(club, line(), line(score="3-0")) == (1, 1)


def test_taking_back_erases_what_no_other_import_needs(club, local):
    counts(club, line(), line(tournament="Copa"))
    counts(club, line(other=THIRD))
    assert len(club.names()) == 6
    assert take_back(club, 1)["taken_back"] and take_back(club, 1)["taken_back"]
    kept = ["Ane Arana", "Jon Goñi", "Luis Sanz", "Maite Olano"]
    assert (club.names(), texts(local)) == (kept, {"Txoko", "Fiestas", *kept})
    assert club.person("Ane Arana")["matches"] == 1
    assert stored_rows(local) == rebuilt_rows(local)
    take_back(club, 2)
    assert texts(local) == {"Txoko"} and not any(stored_rows(local).values())
    assert counts(club, line()) == (1, 0)
    reply = local.send("DELETE", f"{club.path}/results/imports/4", token=club.secretary)
    assert reply.json["code"] == "import_not_found"


def test_an_erased_person_does_not_come_back_with_the_same_file(club, local):
    lines = line(), line(one="Ane Arana / Luis Sanz")
    counts(club, *lines)
    club.post(f"/people/{club.person('Ane Arana')['id']}/erase")
    assert counts(club, *lines) == (0, 2)
    assert "Ane Arana" not in texts(local) and club.person("Eva Ruiz")["matches"] == 2
    assert stored_rows(local) == rebuilt_rows(local)


def test_a_tournament_longer_than_a_batch(club, local):
    lines = [line(one=f"Ane Arana / Socio {n}") for n in range(BATCH + 1)]
    assert counts(club, *lines) == (BATCH + 1, 0)
    assert club.person("Eva Ruiz", q="Eva")["matches"] == BATCH + 1
    assert counts(club, *lines, line()) == (1, BATCH + 1)
