import pytest

from tests.app.tournaments.entry_lists.lists import (
    HEADER,
    PAIRS,
    joined,
    pairs_in,
    players_in,
    read,
    refusal_of,
)

UNNAMED = [pair[1:] for pair in PAIRS]


@pytest.mark.parametrize(
    "header",
    [
        "Team;Player A;Player B",
        "pair_name;player_1;player_2",
        "TeamName;FirstPlayer;SecondPlayer",
        "Team name *;Player 1's name;Player #2 (required)",
        "Team;Captain;Partner",
        "Name;Player;Player",
        "NOMBRE DE LA PAREJA;1er jugador;2º jugador",
        "Equipo;Jugador/a 1;Jugador/a 2",
        "Pareja;Nombre y apellidos (jugador 1);Nombre y apellidos (jugador 2)",
        "Pareja;1ª jugadora;2ª jugadora",
        "Pareja;J1;J2",
        "Pareja;Nombre;Nombre",
        "Pareja;Nombre 1;Nombre 2",
        "Pareja;Jugadores;",
        "Bikotearen izena;Lehen jokalaria;Bigarren jokalaria",
        "Taldea / Equipo;1. jokalaria / Jugador 1;2. jokalaria / Jugador 2",
        "Nom de l'équipe;Joueur n°1;Joueur n°2",
        "Équipe;Nom et prénom 1;Nom et prénom 2",
        "Lagnamn;Spelare 1;Spelare 2",
        "Par;Namn 1;Namn 2",
        "Pareja;Titular 1;Titular 2",
        "Mannschaft;Spieler 1;Spieler 2",
    ],
)
def test_headings_are_understood_as_people_write_them(header):
    assert pairs_in(f"{header}\n{joined(PAIRS)}") == PAIRS


@pytest.mark.parametrize("separator", [";", "\t", "|", " | ", " ; ", ":", "    "])
def test_any_common_separator_will_do(separator):
    assert pairs_in(joined([HEADER, *PAIRS], separator)) == PAIRS


def test_columns_may_come_in_any_order():
    assert pairs_in(joined(row[::-1] for row in [HEADER, *PAIRS])) == PAIRS


@pytest.mark.parametrize(
    "text",
    [
        "Nombre 1;Apellidos 1;Nombre 2;Apellidos 2\nIñaki;Ruiz Peña;Ane;Muñoz",
        "Nombre 1;Nombre 2;Apellidos 1;Apellidos 2\nIñaki;Ane;Ruiz Peña;Muñoz",
        "Nom;Prénom;Nom;Prénom\nRuiz Peña;Iñaki;Muñoz;Ane",
        "Nombre;Apellido 1;Apellido 2;Nombre;Apellido 1;Apellido 2\nIñaki;Ruiz;Peña;Ane;Muñoz;",
        "Jugador 1;;Jugador 2;\nNombre;Apellidos;Nombre;Apellidos\nIñaki;Ruiz Peña;Ane;Muñoz",
        "Nombre;Pareja\nIñaki Ruiz Peña;Ane Muñoz",
        "Nombre,Compañera\nIñaki Ruiz Peña,Ane Muñoz",
        "Pareja;Teléfono\nIñaki Ruiz Peña y Ane Muñoz;600123456",
        "Pareja;Club\nIñaki Ruiz Peña / Ane Muñoz;Tolosa",
        "Pareja;Jugador 1;Jugador 2;Jugador 3\n1;Iñaki Ruiz Peña;Ane Muñoz;",
        "| Player 1 | Player 2 |\n|---|---|\n| Iñaki Ruiz Peña | Ane Muñoz |",
        '"player1,player2"\n"Iñaki Ruiz Peña,Ane Muñoz"',
        "```csv\nIñaki Ruiz Peña,Ane Muñoz\n```",
        "# player1,player2\nIñaki Ruiz Peña,Ane Muñoz",
    ],
)
def test_the_players_are_found_in_other_layouts(text):
    assert pairs_in(text) == [(None, "Iñaki Ruiz Peña", "Ane Muñoz")]


def test_both_players_may_share_a_column_beside_the_name():
    rows = [(name, f"{one} eta {other}") for name, one, other in PAIRS]
    assert pairs_in(joined([("Taldea", "Jokalariak"), *rows])) == PAIRS
    assert pairs_in(joined(rows)) == PAIRS


@pytest.mark.parametrize("repeated", [True, False])
def test_a_pair_may_take_a_row_for_each_player(repeated):
    rows = [("Equipo", "Jugador")]
    for name, one, other in PAIRS:
        rows += [(name, one), (name if repeated else "", other)]
    assert pairs_in(joined(rows)) == PAIRS
    assert refusal_of(joined(rows[:-1])).params == {"row": 8}


@pytest.mark.parametrize("separator", [",", ";", "\t"])
@pytest.mark.parametrize(
    "row",
    [
        ("{0}", "{1}"),
        ("{n}", "{0}", "{1}"),
        ("{n}. {0}", "{1}"),
        ("25/12/2026 10:0{n}", "{0}", "600 12 34 5{n}", "{1}", "a{n}@example.org", "sí"),
    ],
)
def test_without_a_header_the_two_columns_of_names_are_the_players(separator, row):
    rows = [[cell.format(*pair, n=n) for cell in row] for n, pair in enumerate(UNNAMED, 1)]
    assert players_in(joined(rows, separator)) == UNNAMED
    for title in ("Torneo de mus, 2026\n", "San Juan\n\n"):
        assert players_in(title + joined(rows, separator)) == UNNAMED


def test_without_a_header_a_third_column_must_show_what_it_is():
    assert pairs_in(joined(PAIRS)) == PAIRS
    assert pairs_in("Txikis;Jon Ruiz;Ane Peña") == [("Txikis", "Jon Ruiz", "Ane Peña")]
    clubs = read(joined((*pair, "Bar Txoko") for pair in UNNAMED)).entries
    assert [(entry.players, entry.club) for entry in clubs] == [(p, "Bar Txoko") for p in UNNAMED]
    remarks = read(joined((*pair, "Remarks") for pair in UNNAMED)).entries
    assert [(entry.players, entry.club) for entry in remarks] == [(p, None) for p in UNNAMED]
    assert refusal_of("Jon;Ane;Lasarte\nMikel;Leire;Tolosa").code == "ambiguous_columns"


@pytest.mark.parametrize("name", ["Los del Mus", "La Pareja", "Total", "#1", "31", "=1+1", "NA"])
def test_a_pair_with_an_odd_name_is_still_a_pair(name):
    rows = [(name, "Jon", "Ane"), *PAIRS]
    assert pairs_in(joined([HEADER, *rows])) == rows
    assert pairs_in(joined([HEADER, *rows[::-1]])) == rows[::-1]
    if name not in ("#1", "31", "=1+1"):
        assert pairs_in(joined(rows)) == rows


def test_titles_comments_a_repeated_header_and_a_total_are_skipped_and_listed():
    rows = [("Parejas",), ("Organiza:", "Peña Hordago", "Tolosa"), HEADER, *PAIRS[:2], HEADER]
    rows += [("# second page",), *PAIRS[2:], ("Total", "4", "")]
    assert pairs_in(joined(rows)) == PAIRS
    skipped = {row.row: row.reason for row in read(joined(rows)).reading.skipped_rows}
    assert skipped == {1: "title", 2: "title", 6: "header", 7: "comment", 10: "footer"}


def test_a_first_pair_with_a_number_in_its_name_is_no_title():
    assert players_in("Jon 2 y Ane;\nKepa y Leire;600123456") == [
        ("Jon 2", "Ane"),
        ("Kepa", "Leire"),
    ]


def test_a_cell_with_line_breaks_is_one_row_and_a_nickname_keeps_its_quotes():
    assert [e.row for e in read('p1,p2,notes\nJon,Ane,"a\nb"\nMikel,Leire,').entries] == [2, 3]
    assert players_in('p1,p2\n"Txiki" Ruiz,"Peña, Ane"') == [('"Txiki" Ruiz', "Peña, Ane")]


@pytest.mark.parametrize(("cell", "seed"), [("3", 3), ("3,0", 3), ("3º", 3), ("-", None)])
def test_a_seed_is_read_as_it_is_typed(cell, seed):
    assert read(f"Joueur 1;Joueur 2;Tête de série\nJon;Ane;{cell}").entries[0].seed == seed


@pytest.mark.parametrize(
    ("text", "code", "row"),
    [
        ("name,p1,p2\nA,Jon,Ane\nB,Mikel,", "missing_player", 3),
        ("name,p1,p2\nA,Jon,Ane\nB,Mikel,?", "missing_player", 3),
        ("name,p1,p2\nA,Jon,Ane\nB,Mikel,600123456", "missing_player", 3),
        ("name,p1,p2\nA,Jon,Ane\nLos del Mus,,", "missing_player", 3),
        ("name,p1,p2\nA,Jon,Ane\nLista de espera,,\nB,Mikel,Leire", "missing_player", 3),
        ("Mikel;\nJon;Ane\nKepa;Leire", "missing_player", 1),
        ("name,p1,p2\nÓrdago, y punto,Jon,Ane", "ambiguous_row", 2),
        ("name,p1,p2,club\nA,Kepa,Leire,\nÓrdago, y punto,Jon,Ane,", "ambiguous_row", 3),
        ("Jon,Ane\nRuiz, Kepa,Leire\nMikel,Miren", "ambiguous_row", 2),
        ("A,Jon,Ane\nname,p1,p2\nB,Mikel,Leire", "ambiguous_row", 1),
        ("p1,p2\nJon y Ane,Mikel y Leire", "ambiguous_row", 2),
        ('name,p1,p2\nA,Jon,Ane\n"B,Mikel,Leire\nC,Kepa,Miren', "unclosed_quote", 3),
        ("p1,p2,p3\nJon,Ane,Mikel", "ambiguous_columns", 1),
        ("p1,p1,p2\nJon,Ane,Mikel", "ambiguous_columns", 1),
        ("Team,Pair,p1,p2\nA,B,Jon,Ane", "ambiguous_columns", 1),
        ("Team,Player 1\nA,Jon\nB,Ane", "ambiguous_columns", 1),
        ("Nombre;Apellidos\nJon;Ruiz\nAne;Peña", "ambiguous_columns", 1),
        (
            "Nombre;Teléfono;Pueblo\nJon;600123456;Tolosa\nAne;600123457;Irun",
            "ambiguous_columns",
            1,
        ),
        ("Jon y Ane;Tolosa\nKepa y Leire;Irun", "ambiguous_columns", 1),
        ("p1;p2;seed\nJon;Ane;1,5", "invalid_seed", 2),
        ("p1;p2;seed\nJon;Ane;1.000", "invalid_seed", 2),
        ("p1;p2;seed\nJon;Ane;0", "invalid_seed", 2),
        ("p1;p2;seed\nJon;Ane;sí", "invalid_seed", 2),
    ],
)
def test_what_is_incomplete_or_ambiguous_is_refused_by_its_row(text, code, row):
    refusal = refusal_of(text)
    assert (refusal.code, refusal.params.get("row")) == (code, row)
