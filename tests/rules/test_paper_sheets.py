"""Records as people write them. Every file in sheets/ tells the same deal."""

import json
import re
import unicodedata
from pathlib import Path

import pytest

from mus.rules import commands as cmd
from mus.rules.record.language import language_of
from mus.rules.record.parser import read_record
from mus.rules.record.vocabulary import LABELS
from mus.rules.record.words import items_of
from mus.rules.refusal import Malformed, Refusal
from tests.rules.test_record import commands_in, played, run

SHEETS = {
    path.stem: path.read_text(encoding="utf-8")
    for path in sorted(Path(__file__).with_name("sheets").glob("*.mus"))
}
PLAYERS = "players: Ane, Ada, Bo, Cleo\n"


def said(line, players=PLAYERS):
    return commands_in(players + line)


def without_accents(text):
    return unicodedata.normalize("NFD", text).encode("ascii", "ignore").decode()


@pytest.mark.parametrize("name", sorted(SHEETS.keys() - {"plain"}))
def test_a_sheet_reads_as_the_plain_one_with_or_without_accents_and_capitals(name):
    sheet, plain = SHEETS[name], played(SHEETS["plain"])
    assert played(sheet) == plain
    for typed in (sheet.upper(), sheet.lower(), without_accents(sheet)):
        assert played(typed)[1:] == plain[1:]


@pytest.mark.parametrize(
    ("written", "cards"),
    [
        ("dos reyes y dos ases", "R R 1 1"),
        ("tres reyes dos", "R R R 2"),
        ("rey tres dos as", "R 3 2 1"),
        ("rey caballo 2 as", "R C 2 1"),
        ("4 sietes", "7 7 7 7"),
        ("medias de pitos y la sota", "1 1 1 S"),
        ("rey de oros, as de copas, doce espadas, 3 de bastos", "Ro 1c Re 3b"),
        ("hiru errege eta batekoa", "R R R 1"),
        ("bi errege bi bateko", "R R 1 1"),
        ("errege bi bateko bi", "R R 1 1"),
        ("urrezko erregea zaldun bat hirukoa bikoa", "Ro C 3 2"),
        ("deux rois deux as", "R R 1 1"),
        ("2 as 2 rois", "1 1 R R"),
        ("trois as roi", "1 1 1 R"),
        ("roi d’épées dame trois as", "Re C 3 1"),
        ("två ess tvåa trea", "1 1 2 3"),
        ("hjärter kung spader dam ruter 7 klöver ess", "Rc Ce 7o 1b"),
        ("three kings and an ace", "R R R 1"),
        ("king of spades A Q two", "Re 1 C 2"),
        ("E De Se e", "1 Ce Se 1"),
    ],
)
def test_cards_are_read_by_name_number_and_suit(written, cards):
    assert said(f"deal: Ane {written}")[0].hands[0] == tuple(cards.split())


@pytest.mark.parametrize(
    ("written", "plain"),
    [
        ("grande: Ane envido treinta y cinco", "grande: Ane envido 35"),
        ("grande: Ane veintidós más", "grande: Ane raise 22"),
        ("handia: Ane hogeita hamabost gehiago", "grande: Ane raise 35"),
        ("grand: Ane relance de vingt et un", "grande: Ane raise 21"),
        ("stora: Ane satsar trettiofem", "grande: Ane bet 35"),
        ("grande: Ane bets forty-two", "grande: Ane bet 42"),
        ("chica: Ane ¡órdago a la chica!", "chica: Ane ordago"),
        ("pares: nadie", "pares: Ane no, Ada no, Bo no, Cleo no"),
        ("juego: todos sí", "juego: Ane yes, Ada yes, Bo yes, Cleo yes"),
        ("pares: Ane pares y Ada no pares", "pares: Ane yes, Ada no"),
        ("descarte: Ane dos cartas y Ada nada", "discard: Ane 2, Ada none"),
        ("descarte: Ane dos cuatros por rey y as", "discard: Ane 4 4 for R 1"),
        ("discard: Ane e 1 for R R", "discard: Ane 1 1 for R R"),
        ("mus: Bo seña wink vista por Ane y Cleo", "mus: Bo signal wink seen by 0 and 3"),
        ("piedras: Ane y Bo cinco y Ada juego", "tally: Ane 5, Ada game"),
        ("muestran: cobrado chica Ane una", "show: paid chica Ane 1"),
        ("arbitre : points Ada deux « une carte vue »", 'rule: stones Ada 2 "une carte vue"'),
        ("resultado: 2 a 1", "result: games 2-1"),
        ("resultado: 40-31, cuarenta a doce", "result: stones 40-31, 40-12"),
        ("emaitza: aurkeztu gabe Ada", "result: absent Ada"),
        ("tanteo: 8 iguales", "score: 8-8"),
        ("piedras: 1-3", "score: 1-3"),
        ("total: 8-3", "score: 8-3"),
        ("mus: corta Ada", "mus: Ada cut"),
        ("chica: pasan todos", "chica: all pass"),
        ("handira: Ane paso. Ada enbido. Bo 3 gehiago.", "grande: 0 pass, 1 envido, 2 raise 3"),
        ("stora: Ane bjuder 2 – Ada synar", "grande: Ane bet 2, Ada accept"),
        ("donne: Ane RDV4", "deal: Ane R C S 4"),
        ("deal:\npairs: Ane bets 2", "deal:\npares: Ane bet 2"),
        ("inicio: tanteo, mano Ada", "start: tally, mano 1"),
    ],
)
def test_a_line_in_the_tables_words_says_what_the_plain_one_does(written, plain):
    assert said(written) == said(plain)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("deal: Ane quatre trois deux as", "can be read in two ways"),
        ("deal: Ane dos reyes", 'a hand is four cards: "deal Ane dos reyes"'),
        ("deal: Ane reyes 7 4", "a hand is four cards"),
        ("deal: Ane rey de oros caballo 7", "a hand is four cards"),
        ("deal: Ane tres reyes dos ases", "a hand is four cards"),
        ("deal: Ane rey caballo ocho 4", "a hand is four cards"),
        ("deal: Ane rey burro 7 4", 'burro is not a card, in "deal Ane rey burro 7 4"'),
        ("deal: Ane RR15 y Ane 7641", "Ane is given two hands"),
        ("grande: Ane paso y", "something is missing"),
        ("grande: Ane paso y luego quiero", '"luego" is not a player'),
        ("grande: Ane órdago a la chica", 'cannot read "a"'),
        ("grande: todos quiero", 'cannot read "quiero"'),
        ("mus: no hay mus", "does not say who called"),
        ("grande: Ane envido, quiero 1", '"quiero 1" does not say who called'),
        ("mano: 1", 'cannot read "1"'),
        ("tanteo: Ane 8, Bo 3", "a score is written like"),
        ("piedras: Ane y Ada 3", "names players of both pairs"),
    ],
)
def test_what_is_unclear_is_refused_and_never_guessed(line, cause):
    with pytest.raises(Malformed) as caught:
        said(line)
    assert cause in caught.value.detail


def test_a_header_needs_no_commas():
    record = read_record(b"parejas: Ane-Bo vs. Ada-Cleo\nreglas: estandar 8 reyes a 30")
    assert record.players == ("Ane", "Ada", "Bo", "Cleo")
    assert record.rules == {"preset": "standard", "kings": 8, "target": 30}


def test_the_docs_sheet_and_table_of_words_are_true():
    page = (Path(__file__).parents[2] / "docs" / "record.md").read_text(encoding="utf-8")
    assert played(re.search(r"```\n(jugadores.*?)```", page, re.S)[1]) == played(SHEETS["plain"])
    for row in re.search(r"\| Swedish \|\n.*?\n(.*?)\n\n", page, re.S)[1].splitlines():
        english, *others = re.findall("`(.*?)`", row)
        if english.endswith(":"):
            assert {LABELS.peek(next(items_of(word))) for word in others} == {english[:-1]}
        else:
            start = "pares: " if english.startswith("all") else "pares: Ane "
            assert [word for word in others if said(start + word) != said(start + english)] == []


def test_a_player_whose_name_is_a_word_of_some_language_is_still_that_player():
    players = "players: Alla, Ingen, Tous Ortega y Gasset, Ane!\n"
    line = "chica: Alla pass, Ingen pass, Tous Ortega y Gasset pass, Ane! pass"
    assert said(line, players) == [cmd.Pass(seat=seat) for seat in range(4)]


@pytest.mark.parametrize(
    "line",
    ["A, B, C y D", "A, C contra B, D", "A - C contra B - D", "A e C - B y D", "A/C, B/D"],
)
def test_the_players_are_listed_by_seat_or_by_pair(line):
    assert read_record(f"jugadores: {line}".encode()).players == ("A", "B", "C", "D")


def test_a_mano_line_chooses_the_first_mano_and_checks_a_later_one():
    for opening in ("mano: Ada\ndeal:", "deal:\nmano: Ada", "mano: Ada\nstart: scribed\ndeal:"):
        assert played(PLAYERS + opening) == played(PLAYERS + "start: mano Ada\ndeal:")
    assert played(SHEETS["plain"] + "mano: Begoña") == played(SHEETS["plain"])
    with pytest.raises(Refusal, match="line 11 is illegal: the play makes Begoña mano"):
        played(SHEETS["plain"] + "mano: Jon")
    with pytest.raises(Refusal, match="the play makes Ane mano"):
        played(PLAYERS + "mano: Ada\nstart: mano Ane")


def test_a_sheets_language_is_that_of_most_of_its_words():
    told = {name: language_of(sheet.splitlines()) for name, sheet in SHEETS.items()}
    others = {"basque": "eu", "french": "fr", "swedish": "sv", "english": "en"}
    assert told == dict.fromkeys(SHEETS, "es") | others


@pytest.mark.parametrize(
    ("name", "old", "new", "words"),
    [
        ("spanish-labels", "Maite quiero", "Jon quiero", ("La línea", "(6)", "Jon no puede")),
        ("spanish-labels", "3 más", "1 más", ("(6)", "en el turno de Jon")),
        ("basque", "Maitek eduki", "Maitek auskalo", ("(6)", "ezin da", "Maitek")),
        ("french", "Maite tient", "Jon tient", ("La ligne", "(6)", "Jon ne peut")),
        ("swedish", "Maite synar", "Jon synar", ("Rad", "(6)", "Jon kan inte")),
        ("english", "Maite calls", "Jon calls", ("line 6 is illegal: Jon cannot accept",)),
        ("english", "three more", "one more", ("line 6 is illegal for Jon: a bet or raise",)),
    ],
)
def test_mus_replay_tells_a_fault_in_the_sheets_language(name, old, new, words):
    result = run("-", input=SHEETS[name].replace(old, new).encode())
    assert result.exit_code == 1
    assert [each for each in words if each not in result.stderr] == [], result.stderr


def test_a_record_without_a_rules_line_says_which_rules_scored_it():
    sheet = SHEETS["plain"].replace("rules: standard\n", "")
    unchecked = sheet.replace("score: 8-3", "").encode()
    assert "names no rules, so it is scored by the basic ones" in run("-", input=unchecked).stdout
    assert json.loads(run("-", "--json", input=unchecked).stdout)["rules_named"] is False
    assert "names no rules" not in run("-", input=SHEETS["plain"].encode()).stdout
    with pytest.raises(Refusal, match="by the rules “basic”, as the record names none"):
        played(sheet)
