import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mus.app.tournaments.entry_lists import limits
from mus.app.tournaments.entry_lists.roster import ListedPair, pair_key
from mus.rules.refusal import Refusal, TooLarge
from mus.rules.views.events import plain
from mus.schemas.fields import MAX_NAME, Text
from tests.app.tournaments.entry_lists.lists import (
    HEADER,
    PAIRS,
    SAMPLES,
    joined,
    pairs_in,
    players_in,
    read,
    refusal_of,
)

CLEAN = joined([HEADER, *PAIRS])


@pytest.mark.parametrize(
    ("sample", "rows", "how"),
    [
        ("clean.csv", [2, 3, 4, 5], ("csv", "utf-8", ",", 1)),
        ("excel-spanish.csv", [2, 3, 4, 5], ("csv", "windows-1252", ";", 1)),
        ("title-and-gaps.csv", [4, 5, 7, 8], ("csv", "utf-8", ";", 3)),
        ("unicode-text.txt", [2, 3, 4, 5], ("tsv", "utf-16", "\t", 1)),
        ("pasted.txt", [1, 2, 4, 5], ("lines", "utf-8", None, None)),
    ],
)
def test_the_same_pairs_are_read_however_they_were_saved(sample, rows, how):
    roster = read((SAMPLES / sample).read_bytes())
    assert roster.entries == tuple(
        ListedPair(row, (one, other), None if sample == "pasted.txt" else name)
        for row, (name, one, other) in zip(rows, PAIRS, strict=True)
    )
    assert how == tuple(
        getattr(roster.reading, key) for key in ("format", "encoding", "separator", "header_row")
    )


@pytest.mark.parametrize(
    "encoding",
    [
        *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
        *("cp1252", "iso-8859-15", "mac_roman", "cp850"),
    ],
)
@pytest.mark.parametrize("pairs", [PAIRS, *([pair] for pair in PAIRS)])
def test_accents_survive_every_encoding_even_in_a_list_of_one_pair(encoding, pairs):
    assert pairs_in(joined([HEADER, *pairs]).encode(encoding)) == pairs


@pytest.mark.parametrize("name", ["Seán O’Neil", "“Txiki” Ruiz", "ÍÑIGO MUÑOZ", "Mª José", "Zoë"])
def test_windows_punctuation_is_not_taken_for_another_encoding(name):
    assert players_in(f"{name};Jon\n".encode("cp1252")) == [(name, "Jon")]


@pytest.mark.parametrize(
    "data",
    [
        CLEAN.replace("\n", "\r").encode(),
        CLEAN.replace("\n", "\r\r\n").encode(),
        CLEAN.encode() + b"\x1a",
        CLEAN.replace(" ", "\xa0 ").replace(";", "\u200b ; ").encode(),
        unicodedata.normalize("NFD", CLEAN).encode(),
        CLEAN.encode("utf-8-sig").decode("latin-1").encode(),
        joined([HEADER, *PAIRS[:2]]).encode() + joined(PAIRS[2:]).encode("cp1252"),
        (CLEAN + ";;\n" * 10_000).encode(),
        ("sep=;\n" + CLEAN).encode(),
    ],
    ids=["cr", "cr-crlf", "eof", "spaces", "nfd", "mojibake", "mixed", "used-rows", "sep-hint"],
)
def test_what_programs_do_to_a_file_changes_no_name(data):
    assert pairs_in(data) == PAIRS


def test_the_reading_accounts_for_every_row_and_column_and_repeats_no_private_data():
    roster = read(
        "Torneo de San Juan;Info: 943 11 22 33\n"
        "Nº;Pareja;Jugador 1;Teléfono jugador 1;Jugador 2;Club;Cabeza de serie;E-mail\n"
        "1;Los Txikis;Iñaki (600 999 888);600123456;Begoña;Tolosa;2;inaki@example.org\n"
        "2;;Jon;;Ane;;;\n"
        "3;;;;;;;\n"
        ";Total;;;;;;\n"
    )
    assert roster.entries == (
        ListedPair(3, ("Iñaki", "Begoña"), "Los Txikis", "Tolosa", 2),
        ListedPair(4, ("Jon", "Ane")),
    )
    assert plain(roster.reading) == {
        "format": "csv",
        "encoding": "utf-8",
        "separator": ";",
        "sheet": None,
        "ignored_sheets": [],
        "header_row": 2,
        "columns": [
            {"column": "B", "heading": "Pareja", "role": "name"},
            {"column": "C", "heading": "Jugador 1", "role": "player1"},
            {"column": "E", "heading": "Jugador 2", "role": "player2"},
            {"column": "F", "heading": "Club", "role": "club"},
            {"column": "G", "heading": "Cabeza de serie", "role": "seed"},
        ],
        "ignored_columns": [
            {"column": "A", "heading": "Nº"},
            {"column": "D", "heading": "Teléfono jugador 1"},
            {"column": "H", "heading": "E-mail"},
        ],
        "skipped_rows": [
            {"row": 1, "reason": "title"},
            {"row": 5, "reason": "no_players"},
            {"row": 6, "reason": "footer"},
        ],
    }


def test_a_pair_is_the_same_in_any_order_case_and_spacing():
    assert pair_key(["José  Ángel", "María"]) == pair_key([" MARÍA", "joséángel"])
    assert pair_key(["Ana Peña", "Jon"]) != pair_key(["Ana Pena", "Jon"])


@pytest.mark.parametrize("again", ["Otra;BEGOÑA  MUÑOZ;iñaki etxeberria", "los txikis;Jon;Ane"])
def test_a_pair_entered_twice_is_refused_by_both_rows(again):
    refusal = refusal_of(CLEAN + "\n" + again)
    assert refusal.code == "duplicate_pair"
    assert (refusal.params["row"], refusal.params["first"]) == (7, 2)


def test_two_players_may_share_a_name():
    assert players_in("Jon y Ane\nJon y Miren") == [("Jon", "Ane"), ("Jon", "Miren")]


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("A\0na", "unreadable_cell"),
        ("A\x1bna", "unreadable_cell"),
        ("I\ufffdaki", "unreadable_cell"),
        ("#¡REF!", "unreadable_cell"),
        ("A" * (MAX_NAME + 1), "name_too_long"),
        ("A" * 200_000, "name_too_long"),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_a_name_that_cannot_be_stored_is_refused_by_its_row(name, code):
    refusal = refusal_of(f"{CLEAN}Otra;{name};Jon")
    assert (refusal.code, refusal.params["row"]) == (code, 6)


@pytest.mark.parametrize("text", ["", " \n\n", ";;\n", joined([HEADER]), "Torneo de mus\n"])
def test_a_list_without_pairs_says_so(text):
    assert refusal_of(text).code == "no_pairs"


@pytest.mark.parametrize(
    ("data", "named"),
    [
        (b"%PDF-1.7\n1 0 obj", "PDF"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(500), ".xls"),
        (b"<html><table><tr><td>Jon</td><td>Ane</td>", "HTML"),
        (b'[\n  {"players": ["Jon", "Ane"]}]', "JSON"),
        (b"\xff\xd8\xff\xe0", "JPEG"),
        (bytes(range(256)) * 9, "neither text"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_another_kind_of_file_is_named_for_what_it_is(data, named):
    assert named in refusal_of(data).detail


def test_the_largest_tournament_fits_and_one_more_pair_does_not():
    rows = [HEADER, *((f"Pair {n}", f"Jon {n}", f"Ane {n}") for n in range(limits.MAX_PAIRS + 1))]
    assert len(read(joined(rows[:-1])).entries) == 1024
    assert refusal_of(joined(rows)).code == "too_many_pairs"


@pytest.mark.parametrize(
    ("piece", "times", "code"),
    [
        ("a", limits.MAX_UPLOAD + 1, "file_too_large"),
        ("a\n", limits.MAX_ROWS + 1, "too_many_rows"),
        ("a;" * 20 + "\n", limits.MAX_CELLS // 20 + 1, "too_many_cells"),
    ],
)
def test_a_list_past_a_limit_is_too_large(piece, times, code):
    refusal = refusal_of(piece * times)
    assert (type(refusal), refusal.code) == (TooLarge, code)


PIECES = [*HEADER, *PAIRS[0], "Pareja", "Nombre", "Apellidos", "Jugadores", "seed", "Torneo", "1."]
PIECES += [" y ", "600123456", "[1/2/26, 10:00] Ana: ", "Ã", "=", "Prénom", *';;,,\t\n\n\n"/-:#( ']
NOISE = st.lists(st.sampled_from(PIECES) | st.text(max_size=2), max_size=30).map("".join)


@settings(max_examples=500, derandomize=True, deadline=None, database=None)
@given(NOISE.map(str.encode) | st.binary())
def test_any_input_is_refused_or_gives_names_that_the_api_would_take_unchanged(data):
    try:
        entries = read(data).entries
    except Refusal as refusal:
        assert refusal.detail
        return
    for entry in entries:
        texts = [*entry.players, *filter(None, (entry.name, entry.club))]
        assert [Text().deserialize(text) for text in texts] == texts
