import pytest

from tests.app.tournaments.entry_lists.lists import PAIRS, pairs_in, players_in, read, refusal_of

UNNAMED = [pair[1:] for pair in PAIRS]


def typed(template):
    return "\n".join(template.format(*pair, n=n) for n, pair in enumerate(UNNAMED, 1))


@pytest.mark.parametrize(
    "joiner",
    [
        *(" y ", " Y ", " eta ", " et ", " och ", " and "),
        *(" & ", "&", " + ", " / ", "/", " - ", " – ", "-", ", ", "; ", "\t"),
    ],
)
def test_players_are_joined_in_any_of_the_usual_ways(joiner):
    assert players_in(typed("{0}" + joiner + "{1}")) == UNNAMED


@pytest.mark.parametrize(
    "template",
    [
        *(f"{mark}{{0}} y {{1}}" for mark in ("{n}.", "{n}.- ", "{n}) ", "({n}) ", "{n} - ")),
        *(f"{mark}{{0}} y {{1}}" for mark in ("{n} ", "{n}º ", "#{n} ", "{n}.\t", "{n}️⃣ ")),
        *(f"{mark}{{0}} y {{1}}" for mark in ("- ", "• ", "* ", "👉🏼 ", "Pareja {n}: ")),
        "{n}. \u2060{0} y {1} ✅",
        "{n}. *{0} y {1}*",
        "{n}. {0}, {1}",
        "{0} y {1}.",
        "{0} y {1},",
        "{0} y {1} 600 12 34 5{n}",
        "{0} y {1}, tel. +34 600123456",
        "{0} (600123456) y {1} <ane@example.org>",
        "[25/12/26, 21:0{n}:15] Kepa: {0} y {1}",
        "[21:0{n}, 25/12/2026] +34 600 12 34 56: {n}. {0} y {1}",
        "12/25/26, 9:0{n}\u202fPM - Kepa y Miren: {0} y {1}",
        "2026-12-25 21:0{n} - Kepa: {0} och {1}",
        "\u200e[25.12.26, 21:0{n}] ~ Kepa: {0}, {1}",
    ],
)
def test_numbers_bullets_senders_and_telephones_are_no_part_of_a_name(template):
    assert pairs_in(typed(template)) == [(None, *pair) for pair in UNNAMED]


def test_a_name_before_a_colon_is_the_pairs():
    assert pairs_in("\n".join("- {}: {} y {}".format(*pair) for pair in PAIRS)) == PAIRS


@pytest.mark.parametrize(
    ("line", "players"),
    [
        ("Jean-Pierre Darré et Marie-Ange", ("Jean-Pierre Darré", "Marie-Ange")),
        ("José Ortega y Gasset / Ane", ("José Ortega y Gasset", "Ane")),
        ("Ruiz, Jon y Peña, Ane", ("Ruiz, Jon", "Peña, Ane")),
        ("Ane e Iñaki", ("Ane", "Iñaki")),
        ("Jon (padre) y Jon (hijo)", ("Jon (padre)", "Jon (hijo)")),
        ("Jon M. y Ane R.", ("Jon M.", "Ane R.")),
        ("jon y ane", ("jon", "ane")),
    ],
)
def test_a_name_keeps_what_belongs_to_it(line, players):
    assert players_in(line) == [players]
    assert players_in(f"1. Kepa y Miren\n2. Mikel y Leire\n3. {line}")[2] == players


def test_the_lines_around_a_list_are_skipped_and_listed():
    text = "🃏 *Torneo de Mus - Fiestas*\nPeña Hordago\nCena y copas\n\n"
    text += typed("{n}. {0} y {1}") + "\n5.\n6.\n¡Gracias!"
    assert players_in(text) == UNNAMED
    skipped = {row.row: row.reason for row in read(text).reading.skipped_rows}
    assert skipped == {
        **dict.fromkeys((1, 2, 3), "title"),
        **dict.fromkeys((9, 10), "no_players"),
        11: "footer",
    }


@pytest.mark.parametrize(
    "title",
    [
        "Parejas",
        "Apuntados y pagados:",
        "Mus - San Juan 2026",
        "San Juan\n",
        "Jugador 1 y Jugador 2",
    ],
)
def test_a_title_is_not_taken_for_a_pair(title):
    assert players_in(f"{title}\n{typed('{0} y {1}')}") == UNNAMED


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("Mikel", "missing_player"),
        ("Jean-Pierre", "missing_player"),
        ("5. Mikel y ?", "missing_player"),
        ("Los Txikis: Mikel", "missing_player"),
        ("Mikel y Leire y Kepa", "ambiguous_row"),
        ("Mikel, Leire y Kepa", "ambiguous_row"),
        ("Txikis - Mikel y Leire", "ambiguous_row"),
        ("Txikis - Mikel Ruiz y Leire", "ambiguous_row"),
        ("Mikel y Leire / Kepa y Miren", "ambiguous_row"),
        ("5. Mikel y Leire; Tolosa", "ambiguous_row"),
        ("5. Mikel / Leire\tTolosa", "ambiguous_row"),
        ("Mikel y Leire (Tolosa)", "ambiguous_row"),
        ("Nos apuntamos Mikel y Leire", "ambiguous_row"),
        ("Suerte y a jugar", "ambiguous_row"),
    ],
)
@pytest.mark.parametrize("row", [3, 5])
def test_a_line_that_is_not_plainly_one_pair_is_refused_by_its_row(line, code, row):
    lines = typed("{0} y {1}").split("\n")
    lines.insert(row - 1, line)
    refusal = refusal_of("\n".join(lines))
    assert (refusal.code, refusal.params) == (code, {"row": row})


def test_a_lone_player_on_the_first_line_is_no_title():
    assert refusal_of("Mikel Ruiz\n" + typed("{0} y {1}")).params == {"row": 1}


def test_a_waiting_list_is_not_entered_with_the_rest():
    assert refusal_of("1. Jon y Ane\nLista de espera:\n1. Kepa y Miren").params == {"row": 2}
