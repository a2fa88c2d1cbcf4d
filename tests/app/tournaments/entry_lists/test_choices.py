import pytest

from mus.app.tournaments.entry_lists.choices import ListChoices
from mus.app.tournaments.entry_lists.roster import read_roster
from mus.rules.refusal import Refusal

LIST = """Jugador 1;Jugador 2;Club;Suplente;Provincia;Grupo
Ane;Jon;Gure Txokoa;Miren 600 111 222;Araba;B
Maite;Kepa;;-;Bizkaia;Grupo 1
Unai;Leire;Ongi;Peio;araba;
"""


def read(text, **choices):
    return read_roster(text.encode(), ListChoices(**choices))


def column(text, field, **choices):
    return [getattr(entry, field) for entry in read(text, **choices).entries]


def test_left_alone_no_column_is_a_reserve_or_a_group():
    entries = read(LIST).entries
    assert {(entry.reserve, entry.group) for entry in entries} == {(None, None)}
    assert [entry.club for entry in entries] == ["Gure Txokoa", None, "Ongi"]


@pytest.mark.parametrize("names", [("D", "F", "E"), ("suplente", "GRUPO", "Provincia"), "dfe"])
def test_a_column_is_chosen_by_its_letter_or_heading(names):
    roster = read(LIST, **dict(zip(("reserve", "group", "club"), names, strict=True)))
    assert [(entry.reserve, entry.group, entry.club) for entry in roster.entries] == [
        ("Miren", 2, "Araba"),
        (None, 1, "Bizkaia"),
        ("Peio", None, "araba"),
    ]
    roles = [each.role for each in roster.reading.columns]
    assert roles == ["player1", "player2", "reserve", "club", "group"]
    assert [each.heading for each in roster.reading.ignored_columns] == ["Club"]


def test_other_labels_are_numbered_as_they_first_occur():
    assert column(LIST, "group", group="Provincia") == [1, 2, 1]


@pytest.mark.parametrize("header", ["Player 1,Player 2,Player 3\n", ""])
def test_a_third_player_is_readable_once_taken_as_the_reserve(header):
    text = f"{header}Ane,Jon,Miren\nMaite,Kepa,Peio\n"
    with pytest.raises(Refusal):
        read(text)
    assert column(text, "reserve", reserve="C") == ["Miren", "Peio"]


@pytest.mark.parametrize(
    ("text", "choices", "code"),
    [
        (LIST, {"club": "Z"}, "no_such_column"),
        ("Ane y Jon\nMaite y Kepa", {"club": "B"}, "no_such_column"),
        (LIST, {"club": "E", "group": "Provincia"}, "ambiguous_columns"),
        (LIST, {"reserve": "B"}, "ambiguous_columns"),
        (LIST.replace(";B\n", ";5000\n"), {"group": "F"}, "invalid_group"),
        (LIST.replace("araba;", "araba;pendiente"), {"group": "F"}, "invalid_group"),
        ("Bar Txoko\nBar Sol", {}, "missing_player"),
        ("Bar Txoko\nbar txoko", {"without_players": True}, "duplicate_pair"),
        ("Bar,Player 1,Player 2\nTxoko,Ane,", {"without_players": True}, "missing_player"),
    ],
)
def test_what_is_refused(text, choices, code):
    with pytest.raises(Refusal) as caught:
        read(text, **choices)
    assert caught.value.code == code


@pytest.mark.parametrize(
    "text",
    [
        "Bar 2000\nSol y Sombra\n7 Puertas\nLa Peña",
        "Torneo de bares 2027\n1. Bar 2000\n2. Sol y Sombra ✅\n3) 7 Puertas\n- La Peña\nTotal: 4",
        "Bar 2000\nSol y Sombra\n7 Puertas\n- La Peña",
        "Bares\nBar 2000\nSol y Sombra\n7 Puertas\nLa Peña",
        "Nº;Nombre del bar;Pueblo\n1;Bar 2000;Haro\n2;Sol y Sombra;\n3;7 Puertas;\n4;La Peña;",
        "Bar 2000,Haro\nSol y Sombra,Haro\n7 Puertas,Alfaro\nLa Peña,Nájera",
        "Pair,Player 1,Player 2\nBar 2000,,\nSol y Sombra,,\n7 Puertas,,\nLa Peña,,",
    ],
)
def test_a_list_of_bars(text):
    names = ["Bar 2000", "Sol y Sombra", "7 Puertas", "La Peña"]
    entries = read(text, without_players=True).entries
    assert [(entry.name, entry.players) for entry in entries] == [(name, ()) for name in names]


def test_some_bars_may_have_their_players_already():
    text = "Bar,Jugador 1,Jugador 2\nTxoko,Ane,Jon\nSol,,\n,Maite,Kepa"
    assert column(text, "players", without_players=True) == [("Ane", "Jon"), (), ("Maite", "Kepa")]
    assert column(text, "name", without_players=True) == ["Txoko", "Sol", None]


def test_a_bar_named_like_a_heading_hides_none_above_it():
    names = ["Bar Sol", "Taberna", "Peña", "Bar Luna"]
    assert column("\n".join(names), "name", without_players=True) == names
