"""Lists that land in the entry book, and spreadsheets that read back the same."""

import pytest

from tests.app.tournaments.signups.books import Book

TABLE = """Jugador 1;Jugador 2;Teléfono;Pagado
Iñaki;Begoña;+34 600 111 222;Sí
Åsa;Björn;asa@example.org;0,00 €
Jon;Ane;;10 €
"""
AWKWARD = [
    {"players": ["=1+1", "a;=b"], "name": "Total", "club": 'Bar "Uno", Dos', "reserve": "-"},
    {"players": ["Ane y Bo", "Jon / Eva"], "name": "#1"},
    {"players": ["Ane y Bo", "Jon / Eva"]},
]


def without(keys, rows):
    return [{key: value for key, value in row.items() if key not in keys} for row in rows]


def test_a_table_keeps_its_telephones_and_payments_only_when_told_to(local):
    plain, told = Book(local), Book(local, places=2)
    plain.upload(TABLE)
    assert (plain.column("contact"), plain.column("paid")) == ([None] * 3, [False] * 3)
    preview = told.upload(TABLE, contact="telefono", paid="D", dry_run="true").json
    assert (len(preview["items"]), told.column()) == (3, [])
    told.upload(TABLE, contact="telefono", paid="D")
    assert told.column("contact") == ["+34 600 111 222", "asa@example.org", None]
    assert told.column("paid") == [True, False, True]
    assert told.column() == ["accepted", "accepted", "waiting"]
    told.enter()
    assert told.upload(TABLE).json["already_listed"] == [2, 3, 4]


def test_pasted_lines_keep_their_own_telephones_and_not_the_senders(local):
    book = Book(local)
    pasted = "[1/2/26, 10:15] +34 699 999 999: 1. Jon y Ane 600 111 222\n2. Bo y Cleo"
    book.upload(pasted, keep_contacts="true")
    assert book.column("contact") == ["600 111 222", None]


def test_a_payment_that_is_unclear_refuses_the_whole_list(local):
    book = Book(local)
    reply = book.upload(TABLE + "Bo;Cleo;;mañana", paid="D")
    assert (reply.problem, reply.json["row"], book.column()) == ((422, "unclear_tick"), 5, [])


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_the_book_reads_back_the_same(local, kind):
    book, again = Book(local, places=3), Book(local, places=3)
    ane, bo, cleo, _ = (book.sign_up(name) for name in ("Ane", "Bo", "Cleo", "Dan"))
    book.mark(ane, partner=bo["id"], present=True)
    book.mark(cleo, paid=True)
    made = [book.sign_up(*it["players"], **without({"players"}, [it])[0]) for it in AWKWARD]
    book.mark(made[0], paid=True, contact="+34 600 111 222")
    book.mark(cleo, players=["Cleo", "Eva"])
    file = local.send("GET", f"{book.path}.{kind}", token=local.admin).data
    assert again.upload(file).json["already_listed"] == []
    rows = [without({"id", "partner", "signed_at"}, it.read()["items"]) for it in (book, again)]
    assert rows[0] == rows[1] and len(rows[0]) == 7
    assert again.upload(file).json["items"] == []
    as_pairs = local.send("POST", f"{again.cup.path}/pairs/import", file, token=local.admin)
    assert as_pairs.problem == (422, "missing_player")


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_the_pairs_read_back_the_same(local, kind):
    cup, again = (local.tournament(0, start=False) for _ in range(2))
    for pair in [*AWKWARD, {"name": "Bar Txoko", "seed": 3, "group": 2, "reserve": "Kepa"}]:
        local.post(f"{cup.path}/pairs", pair)
    file = local.send("GET", f"{cup.path}/pairs.{kind}").data
    entered = local.post(f"{again.path}/pairs/import", file)["items"]
    assert local.send("GET", f"{again.path}/pairs.{kind}").data == file
    assert [player["name"] for player in entered[0]["players"]] == ["=1+1", "a;=b"]
    bar = entered[3]
    assert (bar["players"], bar["seed"], bar["group"], bar["reserve"]["name"]) == ([], 3, 2, "Kepa")


def test_a_retyped_status_is_understood_and_a_bar_keeps_its_name(local):
    book = Book(local, pairs=1, places=1)
    header = "pair_name;player1;player2;club;seed;reserve;group;status"
    [bar] = book.upload(f"{header}\nTxoko;;;;;;;Accepted.\n;Jon;Ane;;;;;WITHDRAWN.").json["items"]
    assert (bar["name"], bar["status"]) == ("Txoko", "accepted")
    reply = local.send("PATCH", f"{book.path}/{bar['id']}", {"name": None}, token=local.admin)
    assert reply.problem == (422, "name_needed")
