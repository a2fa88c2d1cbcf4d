"""Spreadsheets of results, as clubs keep them."""

from datetime import date, datetime, time
from pathlib import Path

import pytest

from mus.app.associations.past.sheets import LIMITS
from tests.app.associations.past.files import (
    HEADER,
    ONE,
    OTHER,
    PLAIN,
    SIDES,
    days_in,
    line,
    read,
    refusal_of,
    results_in,
    table,
    workbook,
)

RESULT = ("2019-03-25", "Fiestas", SIDES, (3, 1))
(A, B), (C, D) = SIDES
FOUR, START = f"{A};{B};{C};{D}", "2019-03-25;Fiestas"
HEADINGS = HEADER.split(";")


@pytest.mark.parametrize(
    ("header", "row"),
    [
        (PLAIN, f"{START};{FOUR};3;1".replace(";", ",")),
        ("Fecha;Torneo;Pareja A;Pareja B;Resultado", f"{START};{A} y {B};{C} y {D};3 a 1"),
        ("Data;Txapelketa;1. bikotea;2. bikotea;Emaitza", f"{START};{A} eta {B};{OTHER};3:1"),
        ("Date;Tournoi;Équipe 1;Équipe 2;Score", f"{START};{A} et {B};{C} - {D};3 à 1"),
        ("Datum;Tävling;Hemmalag;Bortalag;Resultat", f"{START};{A} och {B};{C} & {D};3–1"),
        ("Data;Txapelketa;Etxekoak;Kanpokoak;Jokoak 1;Jokoak 2", f"{START};{ONE};{OTHER};3;1"),
        ("Fecha;Torneo;Local;Juegos;Visitante;Juegos", f"{START};{ONE};3;{OTHER};1"),
        ("Fecha;Torneo;Visitante;Juegos;Local;Juegos", f"{START};{OTHER};1;{ONE};3"),
        ("Date;Tournament;Winners;Losers;Score", f"{START};{ONE};{OTHER};1-3"),
        ("Date;Tournament;Pair 1;;Pair 2;;Score;", f"{START};{FOUR};3;1"),
        ("Date;Event;Player 1A;Player 1B;Player 2A;Player 2B;Score", f"{START};{FOUR};3-1"),
        (
            "Date;Event;Player 1A;Player 2B;Player 1B;Player 2A;Score",
            f"{START};{A};{C};{B};{D};3-1",
        ),
        ("Date;Event;Player 1A;Player 2A;Player 1B;Player 2B;Score", f"{START};{FOUR};3-1"),
        ("Fecha;Torneo;Nombre pareja 1;Nombre pareja 2;Resultado", line()),
        ("Fecha;Torneo;Jugador;Compañero;Rival 1;Rival 2;Marcador", f"{START};{FOUR};3-1"),
        ("Date;Tournoi;Gagnant 1;Gagnant 2;Perdant 1;Perdant 2;Score", f"{START};{FOUR};3-1"),
        (
            "Games 2;Player 3;Player 1;Notes;Tournament;Player 4;Games 1;Player 2;Date",
            f"1;{C};{A};late;Fiestas;{D};3;{B};2019-03-25",
        ),
        (
            "Fecha;Torneo;Jugador 1 pareja 1;Jugador 1 pareja 2;Jugador 2 pareja 1;"
            "Jugador 2 pareja 2;Tantos 1;Tantos 2;Juegos 1;Juegos 2",
            f"{START};{A};{C};{B};{D};100;140;3;1",
        ),
        ("Año;Mes;Día;Torneo;Pareja 1;Pareja 2;Resultado", f"2019;3;25;Fiestas;{ONE};{OTHER};3-1"),
        ("", line()),
        ("", f"{START};{FOUR};3;1".replace(";", "\t")),
        (HEADER.replace(";", "   "), line().replace(";", "   ")),
    ],
)
def test_columns_are_found_in_any_language_and_order(header, row):
    assert results_in(table(row, header=header)) == [RESULT]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "windows-1252", "macintosh"])
def test_excels_encodings(encoding):
    assert results_in(f"sep=;\r\n{HEADER}\r\n{line()}\r\n;;;;\r\n".encode(encoding)) == [RESULT]


@pytest.mark.parametrize(
    "written",
    [
        *("25/03/2019", "25.3.19", "3/25/2019", "2019/03/25", "20190325", "43549", "25-Mar-19"),
        *("25 de marzo de 2019", "martes, 25 mar. 2019", "March 25th, 2019", "le 25 mars 2019"),
        *("2019ko martxoaren 25a", "den 25 mars 2019", "2019-03-25T21:30:00Z", "25/3/19 9:30 PM"),
    ],
)
def test_dates_as_people_write_them(written):
    assert days_in(written) == ["2019-03-25"]


def test_a_month_or_a_year_alone_is_its_first_day():
    days = days_in("2019", "août 2019", "2019ko abendua", "5/2019", "1 maj 98")
    assert days == ["2019-01-01", "2019-08-01", "2019-12-01", "2019-05-01", "1998-05-01"]


def test_day_and_month_are_asked_about_unless_another_row_settles_them():
    question = refusal_of(table(line("05/05/2019"), line("01/02/2019")), skip_unreadable=True)
    assert (question.code, question.params["row"]) == ("ambiguous_date", 3)
    assert question.params["readings"] == {"dmy": "2019-02-01", "mdy": "2019-01-02"}
    assert days_in("01/02/2019", date_order="mdy") == ["2019-01-02"]
    assert days_in("01/02/2019", "13/02/2019")[0] == "2019-02-01"
    assert days_in("01/02/2019", "02/13/2019")[0] == "2019-01-02"
    assert days_in("05/05/2019") == ["2019-05-05"]


def test_rows_that_disagree_about_the_order_settle_nothing():
    data = table(line("13/02/2019"), line("02/13/2019"))
    assert refusal_of(data).code == "ambiguous_date"
    refusal = refusal_of(data, date_order="dmy")
    assert (refusal.code, refusal.params["row"]) == ("unreadable_date", 3)


def test_a_swedish_or_basque_file_may_put_a_short_year_first():
    header = HEADER.replace("Date", "Datum")
    assert refusal_of(table(line("19-03-25"), header=header)).code == "ambiguous_date"
    assert days_in("19-03-25", "19-03-30", header=header)[0] == "2019-03-25"


def test_a_date_or_tournament_holds_until_the_next():
    lines = ("2019-03-25;Fiestas;;;", line("", tournament=""), "Semifinales;;;;")
    more = (
        line("2019-03-26", tournament="idem"),
        HEADER,
        line("", tournament="Copa"),
        "Total;;;;3",
    )
    file = read(table(*lines, *more, header=f"Txoko\n{HEADER}"))
    assert [(it.day.day, it.tournament) for it in file.results] == [
        *((25, "Fiestas"), (26, "Fiestas"), (26, "Copa"))
    ]
    assert file.sheets[0].aside == {1: "title", 3: "title", 5: "note", 7: "header", 9: "note"}


def test_a_missing_year_is_taken_from_the_tournament_or_the_sheet():
    assert results_in(table(line("25/3", tournament="Copa 2018")))[0][0] == "2018-03-25"
    rows = [HEADINGS[2:], [ONE, OTHER, "3-1"]]
    file = read(workbook(**{"2017": rows, "Socios": [["Ane", "Jon"]], "Liga 2018": rows}))
    assert [(it.sheet, it.tournament) for it in file.results] == [
        *(("2017", "2017"), ("Liga 2018", "2018"))
    ]
    assert file.file.ignored_sheets == ("Socios",)


@pytest.mark.parametrize(
    ("cell", "games"),
    [
        *(("03-ene", (3, 1)), ("01-févr", (1, 2)), ("Mar-00", (3, 0)), ("3:01", (3, 1))),
        *(("12:03:00 AM", (0, 3)), ("03/01/2024", (3, 1)), ('"=""3-1"""', (3, 1))),
    ],
)
def test_scores_that_excel_has_changed(cell, games):
    assert results_in(table(line(score=cell)))[0][3] == games


def test_a_score_in_a_date_cell_is_asked_about_since_it_decides_who_won():
    scores = (datetime.fromisoformat("2024-01-03"), date(2000, 3, 1), time(2, 3))
    data = workbook(S=[HEADINGS, *([date(2019, 3, 2), "Copa", ONE, OTHER, it] for it in scores)])
    question = refusal_of(data)
    assert question.code == "ambiguous_score"
    assert question.params == {"row": 2, "one": "3-1", "other": "1-3", "sheet": "S"}
    found = results_in(data, score_order="day_first")
    assert [(it[0], it[3]) for it in found] == [
        ("2019-03-02", it) for it in ((3, 1), (3, 0), (2, 3))
    ]
    assert results_in(data, score_order="month_first")[0][3] == (1, 3)
    assert refusal_of(table(line("25/03/2019", "1-Mar"))).code == "ambiguous_score"


def test_a_walkover_is_marked():
    assert read(table(line(score="3-0 (W.O.)"))).results[0].walkover


FAULTS = {
    line(score=""): "unreadable_score",
    line(score="aplazado"): "unreadable_score",
    line(score="2-2"): "drawn_match",
    line(score="#REF!"): "unreadable_cell",
    line("31/02/2019"): "unreadable_date",
    line("pronto"): "unreadable_date",
    line("9" * 5000): "unreadable_date",
    line("2031-01-01"): "future_date",
    line(one=A): "missing_player",
    line(one=f"{A} / {B} / {C}"): "ambiguous_row",
    line(one=f"{A} / EVA RUIZ"): "same_player_twice",
    line(one=f"{A} / {'x' * 201}"): "name_too_long",
    line() + ";more": "ambiguous_row",
    f";;{ONE};;": "missing_player",
}


def test_every_row_that_cannot_be_read_is_named_with_its_cause():
    data = table(line(), *FAULTS)
    file = read(data, skip_unreadable=True)
    assert [(it.params["row"], it.code) for it in file.faults] == list(
        enumerate(FAULTS.values(), 3)
    )
    assert len(file.results) == 1
    assert refusal_of(data).params["row"] == 3


def test_a_first_row_without_a_date_is_not_given_one():
    assert refusal_of(table(line(""), line())).code == "missing_date"


def test_a_players_cell_holds_one_player():
    row = f"2019,Copa,{ONE},Luis Sanz,{C},{D},3,1"
    assert refusal_of(table(row, header=PLAIN)).code == "missing_player"


def test_a_month_on_a_row_of_its_own_ends_the_date_above():
    data = table(line(), "Abril;;;;", line(""))
    assert refusal_of(data).params == {"row": 4, "text": "Abril"}


def test_a_winners_column_is_checked_against_the_score():
    header = f"{HEADER};Ganador"
    assert results_in(table(f"{line()};{ONE}", header=header)) == [RESULT]
    assert refusal_of(table(f"{line()};{OTHER}", header=header)).code == "winner_differs"


@pytest.mark.parametrize(
    ("data", "code"),
    [
        (b"", "no_results"),
        (table(), "no_results"),
        (b"Player 1,Player 2\nAne,Jon", "no_results"),
        (b"%PDF-1.4", "unsupported_file"),
        (table(line(one='"Ane'), line()), "unclosed_quote"),
        (b"x\n" * (LIMITS.rows + 1), "too_many_rows"),
        (b"x" * (LIMITS.upload + 1), "file_too_large"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_a_file_that_cannot_be_used(data, code):
    assert refusal_of(data).code == code


def test_the_two_examples_in_the_docs_hold_the_same_results():
    examples = Path(__file__).parents[4] / "docs/examples"
    plain, spanish = (results_in(path.read_bytes()) for path in examples.glob("past-*.csv"))
    assert plain == spanish and len(plain) == 4
