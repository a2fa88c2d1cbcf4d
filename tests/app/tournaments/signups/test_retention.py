"""When contacts and sign-ups are deleted."""

from mus.app.tournaments.signups.retention import delete_old_contacts
from mus.workers.chores import standing_chores
from tests.app.tournaments.signups.books import Book


def with_contacts(local):
    book = Book(local)
    for name in ("Ane", "Cleo"):
        book.sign_up(name, "Bo", contact="600 111 222")
    return book


def finished(local):
    book = with_contacts(local)
    book.enter()
    local.post(f"{book.cup.path}/start")
    book.cup.play_out()
    return book


def kept_after(book, **span):
    book.api.service.clock.advance(**span)
    delete_old_contacts(book.api.service)
    return book.column("contact") == ["600 111 222"] * 2


def test_the_worker_deletes_contacts_30_days_after_the_end(local, clock):
    book, reopened = finished(local), finished(local)
    local.post(f"/matches/{reopened.cup.matches()[0]['id']}/reopen", {"reason": "Wrong"})
    assert kept_after(book, days=29, hours=23)
    clock.advance(hours=1)
    next(chore for chore in standing_chores(local.service) if chore.name == "old contacts").run()
    assert book.column("contact") == [None, None]
    assert kept_after(reopened, days=1)


def test_contacts_are_deleted_after_180_days_without_a_change_or_a_move(local, clock):
    book = with_contacts(local)
    assert kept_after(book, days=179)
    book.mark(book.read()["items"][0], paid=True)
    assert kept_after(book, days=179)
    local.patch(book.cup.path, {"name": "Bowl"})
    assert kept_after(book, days=179)
    assert not kept_after(book, days=1)
    assert book.column("paid") == [True, False]


def test_erasing_a_player_erases_their_sign_ups_and_no_namesakes(local):
    book = Book(local, places=1)
    book.sign_up("Zuriñe Etxarri", "Jon", contact="600 111 222")
    book.sign_up("zurine etxarri")
    book.sign_up("Jon", "Eva")
    [pair] = book.enter()
    erase = [f"{book.cup.path}/players/{player['id']}/erase" for player in pair["players"]]
    assert [local.post(path, dry_run="true")["signups"] for path in erase] == [2, 1]
    assert local.post(erase[0])["signups"] == 2
    assert (book.column("players"), book.column()) == ([["Jon", "Eva"]], ["waiting"])
