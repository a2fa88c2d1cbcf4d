"""Places, the waiting list, a sign-up's own token, and the limits on strangers."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import timedelta
from threading import Barrier

import pytest

from mus.app.core.service import Service
from mus.app.tournaments.signups import book as entry_book
from tests.app.tournaments.signups.books import Book
from tests.support.api import LocalApi

A, W, E = "accepted", "waiting", "entered"
KEY = "a-random-key-of-22-char"


def together(count, act):
    ready = Barrier(count)

    def run(number):
        ready.wait()
        return act(number)

    with ThreadPoolExecutor(count) as pool:
        return list(pool.map(run, range(count)))


def test_terms_are_changed_key_by_key_and_null_takes_them_away(local):
    assert local.tournament(0, start=False).read()["signup"] is None
    book = Book(local, places=16, fee=12.5, closes_at="2999-01-01T20:00:00+01:00")
    assert book.terms(places=None, contact="required") == {
        "open": True,
        "places": None,
        "closes_at": "2999-01-01T19:00:00Z",
        "fee": 12.5,
        "currency": "EUR",
        "contact": "required",
    }
    assert book.cup.events()[-1]["signup"]["fee"] == 12.5
    assert local.patch(book.cup.path, {"name": "Bowl"})["signup"]["open"]
    assert local.patch(book.cup.path, {"signup": None})["signup"] is None


def test_of_those_who_race_for_the_last_place_one_gets_it(local):
    book = Book(local, pairs=2, places=3)
    made = together(4, lambda n: book.sign_up(f"Iker {n}", f"Maite {n}"))
    assert sorted((each["status"], each["waiting_place"]) for each in made) == [
        (A, None), (W, 1), (W, 2), (W, 3),
    ]  # fmt: skip
    assert book.column() == [A, W, W, W]


def test_the_waiting_list_moves_up_and_nobody_moves_down(local):
    book = Book(local, pairs=1, places=2)
    first, second, *_ = book.fill(5)
    assert book.own("DELETE", first).json["status"] == "cancelled"
    assert book.own("GET", second).json["status"] == A
    assert book.own("GET", first).status == 401
    book.terms(places=3)
    book.terms(places=1)
    assert book.column() == [A, A, W, W]
    book.terms(places=3)
    local.ok("DELETE", f"{book.cup.path}/pairs/{book.cup.pairs[0]['id']}")
    assert book.column() == [A, A, A, W]
    places = local.get(f"{book.cup.path}/places")
    assert places == {"open": True, "places": 3, "taken": 3, "waiting": 1}


def test_sign_up_closes_by_switch_deadline_and_draw_but_not_for_the_organiser(local, clock):
    def refused(book):
        return book.send("Ane", "Bo").problem == (409, "signup_closed")

    assert refused(Book(local, open=False))
    timed = Book(local, closes_at=(clock.now() + timedelta(hours=1)).isoformat())
    timed.sign_up("Ane", "Bo")
    clock.advance(hours=1)
    assert refused(timed)
    assert timed.sign_up("Cleo", "Dan", token=timed.cup.organiser)["status"] == A
    drawn = Book(local, pairs=2)
    local.post(f"{drawn.cup.path}/start")
    assert refused(drawn)


def test_a_repeated_request_makes_one_sign_up(local):
    book = Book(local)
    made = together(3, lambda _: book.sign_up("Ane", "Bo", key=KEY))
    assert made[0] == made[1] == made[2]
    book.terms(open=False)
    assert book.sign_up("Ane", "Bo", key=KEY) == made[0]
    assert book.send("Cleo", "Dan", key=KEY).problem == (422, "key_reused")
    assert book.send("Cleo", "Dan", key=KEY[:21]).problem == (400, "invalid_key")
    assert book.column() == [A]


def test_a_contact_is_kept_only_if_asked_for_and_never_as_part_of_a_name(local):
    assert Book(local, contact="required").send("A", "B").problem == (422, "contact_needed")
    assert Book(local, contact="none").sign_up("A", "B", contact="a@b.eus")["contact"] is None
    book = Book(local)
    made = book.sign_up("Ane 600 123 456", "Bo", name="bo@example.org", contact="a@b.eus")
    assert (made["players"], made["name"], made["contact"]) == (["Ane", "Bo"], None, "a@b.eus")
    assert book.own("PATCH", made, {"club": "Txoko 600123456"}).json["club"] == "Txoko"
    assert book.send("600 123 456", "Bo").problem == (422, "not_a_name")


def test_the_token_mends_its_sign_up_and_then_becomes_the_pairs(local):
    book = Book(local, places=2)
    own, _, waiting = book.fill(3)
    mended = book.own("PATCH", own, {"players": ["Iñaki", "Begoña"], "contact": "600"}).json
    assert (mended["status"], mended["contact"]) == (A, "600")
    assert book.own("PATCH", waiting, {"status": A}).status == 403
    pairs = book.enter()
    assert (pairs[0]["name"], pairs[0]["token"]) == ("Iñaki / Begoña", own["token"])
    assert (book.enter(), book.column()) == ([], [E, E, W])
    seen = book.own("GET", own).json
    assert (seen["pair"], seen["contact"]) == (pairs[0]["id"], None)
    assert book.own("DELETE", own).problem == (409, "signup_entered")
    local.post(f"{book.cup.path}/start")
    local.result(book.cup.matches()[0]["id"], token=own["token"])
    roles = [token["role"] for token in book.cup.read("/tokens")["items"]]
    assert roles == ["organiser", "pair", "pair"]


def test_only_those_present_are_entered_and_the_rest_can_come_late(local):
    book = Book(local, places=3, fee=15)
    first, second, late, waiting = book.fill(4)
    for each in (first, second, waiting):
        book.mark(each, present=True, paid=True)
    assert len(book.enter(only_present=True)) == 2
    assert book.mark(waiting, status=A)["status"] == A
    assert book.read()["totals"]["money_taken"] == 45
    assert [pair["name"] for pair in book.enter(only_present=True)] == ["Iker 3 / Maite 3"]
    local.post(f"{book.cup.path}/start")
    assert book.enter()[0]["token"] == late["token"]


def test_two_who_came_alone_are_paired_at_the_earlier_ones_turn(local):
    book = Book(local, places=1, fee=10)
    ane, (holder, _), bo = book.sign_up("Ane"), book.fill(2), book.sign_up("Bo")
    assert (ane["status"], ane["waiting_place"]) == (W, None)
    for wrong in (ane, holder):
        body = {"partner": wrong["id"]}
        reply = local.send("PATCH", f"{book.path}/{ane['id']}", body, token=local.admin)
        assert reply.problem == (409, "not_alone")
    assert book.mark(bo, partner=ane["id"], paid=True)["waiting_place"] == 1
    assert book.read()["totals"]["money_taken"] == 5
    book.own("DELETE", holder)
    assert book.column() == [A, W, A]
    [pair] = book.enter()
    assert pair["name"] == "Ane / Bo"
    assert {book.own("GET", each).json["pair"] for each in (ane, bo)} == {pair["id"]}


def test_one_whose_partner_cancels_is_alone_again_and_a_payment_stays_in_sight(local):
    book = Book(local, fee=10)
    ane, bo = book.sign_up("Ane", contact="600"), book.sign_up("Bo")
    book.mark(ane, partner=bo["id"], paid=True)
    book.own("DELETE", ane)
    read = book.read()
    assert [(row["status"], row["partner"]) for row in read["items"]] == [(W, None)]
    assert [(row["players"], row["contact"]) for row in read["refunds"]] == [(["Ane"], None)]
    assert (read["totals"]["money_taken"], book.own("GET", ane).status) == (5, 401)


def test_a_private_tournament_takes_only_its_readers_and_a_sign_up_opens_nothing(local):
    book = Book(local, private=True)
    assert book.send("Ane", "Bo").status == 401
    made = book.sign_up("Ane", "Bo", token=book.cup.token("viewer"))
    assert local.send("GET", book.cup.path, token=made["token"]).status == 403


def test_the_book_is_paged_marks_repeats_and_is_cleared_at_once(local):
    book = Book(local, places=1)
    rubbish = [book.sign_up("x", "X") for _ in range(3)]
    book.sign_up("Ane", "Bo")
    assert book.column("repeated") == [False, True, True, False]
    first = local.get(book.path, token=local.admin, limit=3)
    ids = [each["id"] for each in rubbish]
    assert local.post(f"{book.path}/clear", {"ids": [*ids, "gone"]}) == {"removed": 3}
    [last] = local.get(book.path, token=local.admin, cursor=first["next"])["items"]
    assert (last["players"], last["status"]) == (["Ane", "Bo"], A)


@pytest.mark.parametrize(
    ("body", "status"),
    [({"players": []}, 422), ({"players": ["a"], "paid": True}, 422), ({"name": "x" * 20000}, 413)],
)
def test_a_strangers_body_is_checked(local, body, status):
    assert local.send("POST", Book(local).path, body).status == status


def test_the_book_has_a_limit(local, monkeypatch):
    monkeypatch.setattr(entry_book, "MAX_SIGNUPS", 2)
    book = Book(local)
    book.fill(2)
    assert book.send("Ane", "Bo").problem == (409, "book_full")


def test_the_rate_is_counted_by_address_and_tournament_and_spares_retries(local):
    assert local.service.settings.signup_rate >= 2 * 150  # A hall of players who come alone.
    with Service(replace(local.service.settings, signup_rate=2)) as service:
        book = Book(LocalApi(service))
        made = book.sign_up("Ane", "Bo", key=KEY)
        book.fill(1)
        refused = book.send("Cleo", "Dan")
        assert refused.problem == (429, "too_many_signups") and refused.headers["Retry-After"]
        assert book.sign_up("Ane", "Bo", key=KEY) == made
        book.sign_up("Cleo", "Dan", token=book.cup.organiser)
        Book(book.api).sign_up("Cleo", "Dan")
        elsewhere = book.api.app.test_client().post(
            f"/api/v1{book.path}", json={"players": ["Eva"]}, environ_base={"REMOTE_ADDR": "::1"}
        )
        assert elsewhere.status_code == 201
