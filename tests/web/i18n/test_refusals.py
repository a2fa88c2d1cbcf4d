"""What the desk, the pad and a pair's page say when they refuse."""

import json
from io import BytesIO

import pytest
from openpyxl import Workbook

from tests.web.pages import Visitor

CHAT = "Torneo de fiestas\n\n1. Jon y Ane\n2. Bo y Cleo\n"
CUT = {"type": "cut", "seat": 0}


def reader(app, token, language="en"):
    return Visitor(app, token, **{"Accept-Language": language})


def preview(app, local, language="en", **fields):
    cup = local.tournament(0, start=False)
    desk = reader(app, local.admin, language).open(f"/t/{cup.id}/desk/pairs")
    return desk.send("preview_list", fields).text


def tap(app, match, command, language="en"):
    pad = reader(app, match["table_token"], language).open(f"/m/{match['id']}/pad")
    form = next(form for form in pad.page.forms.values() if "as" in form)
    data = {"as": form["as"], "_csrf": form["_csrf"], "command": json.dumps(command)}
    headers = pad.headers | {"Accept": "application/json"}
    return pad.client.post(f"/m/{match['id']}/taps", data=data, headers=headers).json


@pytest.mark.parametrize(
    ("language", "words"),
    [
        ("en", "Row “12. Xabi y Gorka (pagado)” ends in brackets"),
        ("es", "La fila «12. Xabi y Gorka (pagado)» acaba con un paréntesis"),
        ("eu", "“12. Xabi y Gorka (pagado)” lerroa parentesiekin"),
        ("sv", "Rad ”12. Xabi y Gorka (pagado)” slutar med en parentes"),
    ],
)
def test_a_pasted_line_is_quoted(app, local, language, words):
    assert words in preview(app, local, language, list=CHAT + "12. Xabi y Gorka (pagado)")


@pytest.mark.parametrize(
    ("pasted", "words"),
    [
        (CHAT + "3. Ane y Jon", "“3. Ane y Jon” enters Ane and Jon again, after row “1. Jon y Ane"),
        (CHAT + "3. <b>{row}", "Row “3. <b>{row}” does not name two players"),
        (CHAT + "3. Xa\x07bi y Gorka", "Row “3. Xa\ufffdbi y Gorka” has a damaged"),
        (CHAT + "3. Ana y " + "X" * 201, f"Row “3. Ana y {'X' * 70}…” has a name of over"),
        (CHAT + "[1/2/26, 10:15] Eva: 3. Xabi", "Row “3. Xabi” does not name two players"),
        ("Player 1;Player 2\nJon;Ane\nXabi;", "Row “Xabi;” does not name two players"),
        ('Player 1;Player 2;Club\nJon;Ane;"Bar\nUno"\nXabi;;Dos', "Row “Xabi | Dos” does not"),
        (CHAT, "Not read as a pair: “Torneo de fiestas”."),
    ],
    ids=["twice", "markup", "control", "long", "sender", "csv", "cell of two lines", "skipped"],
)
def test_the_quote_is_of_the_right_line_and_stays_text(app, local, pasted, words):
    assert words in preview(app, local, list=pasted)


def test_a_workbooks_row_is_quoted_and_numbered(app, local):
    book, file = Workbook(), BytesIO()
    for row in (["Player 1", "Player 2"], ["Jon", "Ane"], ["Xabi", "Gorka"]):
        book.active.append(row)
    book.active.row_dimensions[3].hidden = True
    book.save(file)
    text = preview(app, local, file=(BytesIO(file.getvalue()), "pairs.xlsx"))
    assert "Row “Xabi | Gorka” (3) is hidden" in text


def test_the_api_gives_the_rows_number_and_no_quote(local):
    path = f"{local.tournament(0, start=False).path}/pairs/import"
    reply = local.send("POST", path, (CHAT + "3. Xabi").encode(), token=local.admin)
    assert (reply.json["code"], reply.json["row"]) == ("missing_player", 5)
    assert reply.json["detail"].startswith("row 5 ") and "Xabi" not in str(reply.json)


@pytest.mark.parametrize(
    ("language", "sentence"),
    [
        ("en", "Cleo cannot pass in Grande: it is the turn of Ane."),
        ("es", "Cleo no puede elegir «paso» en Grande: le toca a Ane."),
        ("eu", "Cleo jokalariak ezin du “paso” egin (Handia): Ane jokalariaren txanda da."),
        ("sv", "Cleo kan inte välja pass i Grande: Ane står på tur."),
    ],
)
def test_the_pad_names_the_players(app, local, language, sentence):
    match = local.friendly("scribed")
    local.play(match["id"], {"type": "deal"}, CUT)
    refused = tap(app, match, {"type": "pass", "seat": 3}, language)
    assert (refused["code"], refused["detail"]) == ("not_your_turn", sentence)


def test_the_pad_names_the_cards(app, local):
    match = local.friendly("scribed")
    hands = [["Ro", "Ro", "1c", "4e"], None, None, None]
    assert "one rey of oros too many" in tap(app, match, {"type": "deal", "hands": hands})["detail"]


def test_a_field_that_no_form_shows_is_not_named(app, local):
    refused = tap(app, local.friendly("scribed"), {"type": "pass", "for_both": True})
    assert refused["detail"].endswith("The page sent something that cannot be used. Load it again.")


def test_a_pairs_page_names_the_player_whose_seat_is_taken(app, local):
    cup = local.tournament(2)
    match = cup.matches()[0]
    local.play(match["id"], {"type": "start", "mode": "dealt"})
    pair, name = match["pairs"][0], local.get(f"/matches/{match['id']}")["players"][2]["name"]
    page = Visitor(app, cup.token_of(pair)).open(f"/t/{cup.id}/pairs/{pair}")
    form = next(key for key, form in page.page.forms.items() if form["_action"] == ["take_seat"])
    local.post(f"/matches/{match['id']}/seats/2")
    assert f"The seat of {name} is taken." in page.send(form, seat=2).text


def test_a_link_to_an_opposing_seat_names_the_player_whose_seat_is_held(app, local):
    match = local.friendly("dealt")["id"]
    own, opposing = (local.post(f"/matches/{match}/seats/{seat}")["token"] for seat in (0, 1))
    assert "holds the seat of Ane," in Visitor(app, own).open(f"/enter/{opposing}").text


def test_a_records_line_is_quoted_and_its_players_are_named_as_it_seats_them(local, admin):
    record = "players: Bo, Cleo, Ane, Ada\ndeal:\nmus: Bo cut\ngrande: Ada pass\n"
    admin.open(f"/m/{local.friendly()['id']}/desk").send("upload_record", record=record)
    assert (
        "Line “grande: Ada pass” (4) is illegal: Ada cannot pass in Grande: it is the turn of Bo."
    ) in admin.text


SPANISH_SHEET = (
    "jugadores: Ane y Bo contra Ada y Cleo\nreparto:\nmus: Ane corto\ngrande: Ada paso\n"
)
IN_SPANISH = (
    "La línea «grande: Ada paso» (4) va contra las reglas: "
    "Ada no puede elegir «paso» en Grande: le toca a Ane."
)


def test_the_api_tells_a_sheets_fault_in_its_language_and_keeps_the_code(app, local):
    path = f"/api/v1/matches/{local.friendly()['id']}/record"
    headers = {"Authorization": f"Bearer {local.admin}"}
    reply = app.test_client().put(path, data=SPANISH_SHEET.encode(), headers=headers)
    assert (reply.json["code"], reply.json["line"]) == ("illegal_record", 4)
    assert (reply.json["detail"], reply.headers["Content-Language"]) == (IN_SPANISH, "es")


def test_the_desk_tells_a_sheets_fault_in_its_language_and_keeps_its_own(local, admin):
    admin.open(f"/m/{local.friendly()['id']}/desk").send("upload_record", record=SPANISH_SHEET)
    assert IN_SPANISH in admin.text
    assert "Written record" in admin.text


@pytest.mark.parametrize(("rules", "told"), [("", True), ("rules: basic\n", False)])
def test_the_desk_says_which_rules_scored_a_record_that_names_none(local, admin, rules, told):
    admin.open(f"/m/{local.friendly()['id']}/desk").send("upload_record", record=rules + "deal:")
    assert "The record is played" in admin.text
    assert ("scored by the match’s own: Basic." in admin.text) is told


def test_a_reason_is_asked_for_only_where_it_can_be_given(app, local, admin):
    cup = local.tournament(2)
    match = cup.matches()[0]
    pair = match["pairs"][0]
    page = Visitor(app, cup.token_of(pair)).open(f"/t/{cup.id}/pairs/{pair}")
    page.send(f"report-{match['id']}", {"stones-1-0": 40, "stones-1-1": 3})
    assert "does not finish the match" in page.text and "reason" not in page.text
    admin.open(f"/m/{match['id']}/desk").send("stones", {"stones.1.0": 40, "stones.1.1": 3})
    assert "give the reason why it was cut short" in admin.text

    admin.open(f"/t/{cup.id}/desk")
    local.result(match["id"], [2, 0])
    admin.send(f"result-{match['id']}", result='{"games": [0, 2]}')
    assert "already has a result" in admin.text and "reason" not in admin.text


@pytest.mark.parametrize(
    ("fields", "sentence"),
    [
        ({"1.legs": 0}, "Stage 1 · Times that two pairs meet: It must be from 1 to 20."),
        ({"1.qualifiers": 1, "1.qualifiers_total": 2}, "from each group or in all, not both."),
        ({"2.format": "single_elimination"}, "Say how many go on from stage 1"),
        (
            {"1.rules.signals": "own", "1.rules.signal_two_kings": "2 dedos"},
            "Signals: The gesture for “Two kings” needs a short name",
        ),
    ],
)
def test_the_stages_editor_speaks_in_its_own_labels(local, admin, fields, sentence):
    admin.open(f"/t/{local.tournament(4, start=False).id}/desk/stages")
    assert sentence in admin.send("save_stages", {"1.format": "round_robin"} | fields).text


def test_a_form_too_large_to_read_is_refused_in_words(app, local):
    most = app.config["MAX_CONTENT_LENGTH"]
    assert "more than the server takes at once" in preview(app, local, list="x" * (most + 1))
