"""The sign-up form, a sign-up's private page, and the entry book at the desk."""

import re

import pytest

from tests.app.tournaments.signups.books import Book
from tests.web.pages import Visitor

PAIR = {"first": "Iñaki <b>", "second": "Begoña", "contact": "600 111 222"}


def at_desk(app, book, part=""):
    return Visitor(app, book.cup.organiser).open(f"/t/{book.id}/desk/signups{part}")


def test_the_desk_opens_sign_up_with_a_deadline_in_the_tournaments_zone(app, local):
    cup = local.tournament(0, start=False, timezone="Europe/Madrid")
    desk = Visitor(app, cup.organiser).open(f"/t/{cup.id}/desk/signups/terms")
    desk.send("save_terms", places="16", closes_at="2999-07-01T20:00", fee="12.50")
    assert cup.read()["signup"]["closes_at"] == "2999-07-01T18:00:00Z"
    text = Visitor(app).open(f"/t/{cup.id}/signup").text
    for told in ("16 / 16", "20:00", "€12.50", "deleted 30 days after", "180 days"):
        assert told in text
    desk.send("undo_action")
    assert "not taking sign-ups" in Visitor(app).open(f"/t/{cup.id}/signup").text


def test_a_stranger_signs_up_once_mends_it_and_gets_the_pairs_page(app, local):
    book, phone = Book(local), Visitor(app)
    form = phone.open(f"/t/{book.id}/signup").page.forms["sign_up"] | PAIR
    taps = [phone.client.post(phone.path, data=form).location for _ in range(2)]
    assert taps[0] == taps[1] and book.column("players") == [["Iñaki <b>", "Begoña"]]
    assert "Signed up from this device Iñaki <b> / Begoña" in phone.open(phone.path).text
    assert "Has a place" in phone.open(taps[0]).text
    link = re.search(r"/enter/\w+", phone.reply.text)[0]
    assert "saved" in phone.send("mend", first="Iñaki").text
    assert Visitor(app).open(taps[0]).status == 401
    [pair] = book.enter()
    for holder in (phone.open(taps[0]), Visitor(app).open(link)):
        assert holder.path == f"/t/{book.id}/pairs/{pair['id']}"


def test_a_cancellation_moves_the_next_up_even_in_a_private_tournament(app, local):
    book = Book(local, places=1, private=True)
    viewer = book.cup.token("viewer")
    made = [book.sign_up(name, "Bo", token=viewer) for name in ("Ane", "Cleo")]
    first, second = (Visitor(app).open(f"/enter/{each['token']}") for each in made)
    assert "Waiting list: number 1" in second.text
    assert "The sign-up is cancelled" in first.send("cancel").text
    assert "Has a place" in second.open(second.path).text
    assert (second.open("/").status, second.open("/keys").status) == (200, 200)


@pytest.mark.parametrize("paid", [False, True])
def test_a_cancelled_sign_up_says_so_to_a_second_tap_a_bookmark_and_its_link(app, local, paid):
    book = Book(local)
    [made] = book.fill(1)
    book.mark(made, paid=paid)
    phone, partner = (Visitor(app).open(f"/enter/{made['token']}") for _ in range(2))
    own = phone.path
    for each in (phone, partner):
        assert "The sign-up is cancelled" in each.send("cancel").text
    assert "This sign-up was cancelled" in phone.open(own).text
    assert "that was cancelled or removed" in phone.open(f"/enter/{made['token']}").text
    assert "cancelled" not in phone.open(f"/enter/{made['token']}x").text


def test_undoing_the_entering_gives_back_places_turns_and_links(app, local):
    book = Book(local, places=2)
    ane, bo = book.sign_up("Ane"), book.sign_up("Bo")
    book.mark(ane, partner=bo["id"], paid=True)
    first, _ = book.fill(2)
    before = book.read()
    desk = at_desk(app, book).send("enter")
    assert book.column() == ["entered", "entered", "entered", "waiting"]
    assert "It is undone" in desk.send("undo_action").text
    assert (book.read(), book.cup.read()["pair_count"]) == (before, 0)
    assert book.own("DELETE", first).status == 200
    assert len(book.enter()) == 2
    assert "/pairs/" in Visitor(app).open(f"/enter/{bo['token']}").path


def test_a_late_sign_up_goes_back_to_the_book_only_once_the_undo_is_confirmed(app, local):
    book = Book(local, 3)
    [late] = book.fill(1)
    local.post(f"{book.cup.path}/start")
    desk = at_desk(app, book).send("enter").send("undo_action")
    assert "Undo it?" in desk.text and book.column() == ["entered"]
    desk.send("confirm", confirmed="yes")
    assert book.own("GET", late).json["status"] == "accepted"


def test_public_pages_call_a_full_and_closed_book_neither_empty_nor_open(app, local):
    book = Book(local, places=1)
    book.fill(2)
    book.terms(open=False)
    local.work()
    text = Visitor(app).open(f"/t/{book.id}").text
    assert "Before the draw" in text and "once the organiser enters them" in text
    assert "0 pairs" not in text and "Entry open" not in text


def test_a_form_sent_too_late_says_why(app, local):
    book = Book(local)
    phone = Visitor(app).open(f"/t/{book.id}/signup")
    book.terms(open=False)
    assert phone.send("sign_up", PAIR).text.count("not taking sign-ups") == 1
    assert (phone.status, book.column()) == (409, [])


def test_the_door_pairs_checks_in_and_goes_on_to_the_draw(app, local):
    book = Book(local, fee=10)
    here, _ = book.fill(2)
    ane, bo = book.sign_up("Ane"), book.sign_up("Bo")
    desk = at_desk(app, book, f"/{ane['id']}").send("pair_up")
    for each in (here, ane, bo):
        desk.send("mark", mark=f"{each['id']} present yes")
    desk.send("mark", mark=f"{bo['id']} paid yes")
    assert "Money taken€5.00" in desk.text and "Enter those present (2)" in desk.text
    assert desk.send("enter", only_present="yes").path.endswith("/desk/format")
    assert book.column() == ["entered", "accepted", "entered", "entered"]
    at_desk(app, book, f"/{here['id']}").send("mend", contact="600")
    assert book.column("contact")[0] == "600"


def test_a_flood_is_cleared_from_its_first_row_on(app, local):
    book = Book(local)
    _, first, paid, _ = book.fill(4)
    book.mark(paid, paid=True)
    desk = at_desk(app, book, f"/clear?from={first['id']}")
    assert "2 sign-ups are removed" in desk.send("clear").text
    assert [players[0] for players in book.column("players")] == ["Iker 0", "Iker 2"]


def test_a_pasted_table_lands_with_the_columns_that_were_chosen(app, local):
    book = Book(local)
    table = "Jugador 1\tJugador 2\tMóvil\tPagado\nJon\tAne\t600111222\tsí"
    desk = at_desk(app, book, "/list").send("preview_list", list=table)
    assert "600111222 · Paid" in desk.send("columns", contact="C", paid="D").text
    assert book.column() == []
    desk.send("import_list")
    assert (book.column("contact"), book.column("paid")) == (["600111222"], [True])
