import json
from pathlib import Path
from random import Random

import pytest
from click.testing import CliRunner

from mus.cli.replay import replay as replay_command
from mus.rules import events as ev
from mus.rules.match import fold
from mus.rules.record.parser import read_record
from mus.rules.record.play import play_alone, play_record
from mus.rules.record.writer import write_record
from mus.rules.refusal import Conflict, Malformed, Refusal
from mus.rules.replay import replay
from mus.rules.terms import MODES
from tests.rules.random_play import finished_play
from tests.rules.table import NAMES, Table, dealt, keep, read, scribed, tally

EXAMPLES = Path(__file__).parents[2] / "docs" / "examples"
WORKED = (EXAMPLES / "worked-deal.mus").read_text(encoding="utf-8")
SHEET = (EXAMPLES / "paper-sheet.mus").read_text(encoding="utf-8")
ROSTERS = [
    NAMES,
    ("Iñaki Etxeberria", "Inaki", "Jon A", "Jon B"),
    ("Ana Re", "Paso", 'Bo "the, #1": \\', "2"),
    ("Ane Bet", "Ada Ane", "J. R. O’Neil", "李 明"),
    ("?", "?", "Mus", "all pass"),
]


def played(text):
    return play_alone(read_record(text if isinstance(text, bytes) else text.encode()))


def uploaded(text, table):
    events = play_record(read_record(text.encode()), table.state, read, keep)
    table.events += events
    table.state = fold(events, table.state)
    return table


def fresh_copy(table):
    copy = Table()
    copy.events, copy.state = table.events[:1], fold(table.events[:1])
    return copy


def without_comments(text):
    return [line for line in text.splitlines() if not line.startswith("#")]


def commands_in(text):
    return [entry.instruction for entry in read_record(text.encode()).entries]


@pytest.mark.parametrize("mode", ["scribed", "tally"])
def test_a_record_gives_back_the_very_events_it_was_written_from(mode):
    for seed in range(25):
        table = finished_play(seed, mode, ROSTERS[seed % len(ROSTERS)])
        if len({event.seats for event in table.events if isinstance(event, ev.MatchStarted)}) == 1:
            text = write_record(table.events, read, opened=True)
            assert uploaded(text, fresh_copy(table)).events == table.events


def test_a_match_started_anew_after_its_only_move_was_undone_has_a_record():
    table = scribed().do("undo").do("start", mode="tally").do("win_game", side=1)
    text = write_record(table.events, read, opened=True)
    assert uploaded(text, fresh_copy(table)).events == table.events


def test_a_dealt_match_s_record_tells_in_comments_what_no_scribe_could_enter():
    table = dealt().do("look", seat=1, toward=0).say("0 mus, 1 mus, 2 mus, 3 mus")
    thrown = table.state.deal.hands[2][:1]
    table.do("discard", seat=2, cards=thrown).do("reopen_seat", seat=3)
    in_play = write_record(table.events, read, opened=False)
    assert "Seat 3 is reopened" in in_play
    assert "looks" not in in_play
    assert "threw" not in in_play

    table.do("void", reason=keep("wrong pairs"))
    lines = write_record(table.events, read, opened=True).splitlines()
    assert "# Seat 0 is claimed." in lines
    assert lines[-6:] == [
        "# Ada looks at Ane.",
        "mus: Ane mus, Ada mus, Bo mus, Cleo mus",
        "discard: Bo 1 card",
        f"# Bo threw {thrown[0]}, and never drew.",
        "# Seat 3 is reopened.",
        '# The match was voided. "wrong pairs"',
    ]


@pytest.mark.parametrize("opened", [True, False])
@pytest.mark.parametrize("mode", MODES)
def test_any_record_uploads_to_the_same_score_and_the_same_record(mode, opened):
    for seed in range(100, 112):
        table = finished_play(seed, mode, ROSTERS[seed % len(ROSTERS)])
        text = write_record(table.events, read, opened=opened)
        copy = uploaded(text, fresh_copy(table))
        assert (copy.state.score, copy.state.outcome) == (table.state.score, table.state.outcome)
        again = write_record(copy.events, read, opened=True)
        assert commands_in(again) == commands_in(text)
        assert fold(played(text)).score == table.state.score
        assert replay(copy.events).divergence is None


def test_the_record_of_a_match_in_play_holds_no_card_and_no_signal():
    table = dealt().do("signal", seat=0, gesture="wink").say("0 mus, 1 mus, 2 mus, 3 mus")
    table.do("discard", seat=1, cards=table.state.deal.hands[1][:2])
    assert without_comments(write_record(table.events, read, opened=False))[-3:] == [
        "deal:",
        "mus: Ane mus, Ada mus, Bo mus, Cleo mus",
        "discard: Ada 2 cards",
    ]


@pytest.mark.parametrize(
    "saved",
    [
        WORKED.upper().encode(),
        WORKED.lower().encode(),
        WORKED.replace("\n", "\r\n").encode("utf-8-sig"),
        WORKED.replace("\n", "\r").encode("utf-16"),
        WORKED.replace(" ", " \t\u00a0").replace("\n", " \n\n").encode(),
        WORKED.replace(", ", ";").replace(": ", " : ").replace("4-2", "4 – 2.").encode(),
        WORKED.replace("Ane bet 2", "seat 0 envido").replace("decline", "no quiero").encode(),
        WORKED.replace("accept", "quiero").replace("Ane pass", "0 paso").encode(),
        WORKED.replace("pares: ", "pares: Ane sí, Ada no, Bo no, Cleo sí, ").encode(),
        WORKED.replace("score", "show: Ane RR15\nscore").encode(),
        "\n".join(without_comments(WORKED)[1:]).replace("start: scribed, mano Ane", "").encode(),
    ],
)
def test_a_record_reads_the_same_however_it_was_typed_or_saved(saved):
    assert played(saved)[1:] == played(WORKED)[1:]


def test_a_record_may_be_written_in_the_words_of_a_french_table():
    opening = "players: Ane, Ada, Bo, Cleo\ndeal:\n"
    french = """mus: all mus
        écart: Ane 1, Ada 1, Bo 1, Cleo 1
        mus: Ane mintza
        grand: Ane imido, Ada 3 gehiago, Bo iduki
        petit: Ane passe, Ada paso, Bo paso, Cleo paso
        paires: Ane oui, Ada non, Bo non, Cleo non
        jeu: Ane non, Ada non, Bo non, Cleo non
        point: Ane hordago, Ada tira"""
    plain = """mus: all mus
        discard: Ane 1, Ada 1, Bo 1, Cleo 1
        mus: Ane cut
        grande: Ane bet 2, Ada raise 3, Bo accept
        chica: all pass
        pares: Ane yes, Ada no, Bo no, Cleo no
        juego: Ane no, Ada no, Bo no, Cleo no
        punto: Ane ordago, Ada decline"""
    assert played(opening + french) == played(opening + plain)


def test_a_windows_1252_sheet_reads_as_the_utf_8_one():
    assert played(SHEET.encode("cp1252")) == played(SHEET)
    assert fold(played(SHEET)).outcome.games == (2, 1)


@pytest.mark.parametrize(
    ("old", "new", "line", "kind", "cause"),
    [
        ("Ada decline", "Ada dithers", 9, Malformed, 'cannot read "dithers"'),
        ("Ada decline", "Ada decline twice", 9, Malformed, 'cannot read "twice"'),
        ("Ada decline", "Eva decline", 9, Malformed, '"Eva" is not a player'),
        ("Ane bet 2", "Ane bet", 9, Malformed, "a number is needed"),
        ("K♠ 3♥", "K♠ 9♥", 7, Malformed, "9♥ is not a card"),
        ("K♠ 3♥", "K♠", 7, Malformed, "a hand is four cards"),
        ("chica:", "chico:", 10, Malformed, "a line starts with a label"),
        ("record: 1", "record: 2", 2, Malformed, "version 1"),
        (", Cleo\n", "\n", 3, Malformed, "four names"),
        ("score: 4-2", 'rule: note "oops', 13, Malformed, "never closed"),
        ("score: 4-2", "rules: basque", 13, Malformed, "comes once"),
        ("K♠ 3♥", "K♥ 3♥", 7, Refusal, "one Rc too many"),
        ("Ane pass", "Bo pass", 11, Refusal, "Bo cannot pass in pares: they hold none"),
        ("Ane pass", "Bo yes", 11, Refusal, "Bo is already recorded otherwise"),
        ("chica: all pass", "", 11, Refusal, "the deal is at chica, not pares"),
        ("4-2", "5-2", 13, Refusal, "the play gives the score 4–2"),
        ("rules: basic", "rules: basic, target 0", 4, Refusal, "target must be from 1"),
    ],
)
def test_an_error_gives_its_line_and_cause_and_tells_malformed_from_illegal(
    old, new, line, kind, cause
):
    with pytest.raises(Refusal) as caught:
        played(WORKED.replace(old, new))
    assert (type(caught.value), caught.value.params["line"]) == (kind, line)
    assert cause in caught.value.detail


@pytest.mark.parametrize(
    ("names", "stones"),
    [
        (("Bo", "Ada", "Ane", "Cleo"), [4, 2]),
        (("Cleo", "ANE Ruiz", "Ada", "Bo"), [2, 4]),
        (("W", "X", "Y", "Z"), [4, 2]),
    ],
)
def test_an_upload_finds_the_players_by_name_however_the_match_lists_them(names, stones):
    view = uploaded(WORKED, Table(names)).view()
    assert view["stones"] == stones
    assert view["players"][view["mano"]]["name"] in ("Ada", "X")


def test_an_upload_is_refused_onto_the_wrong_match():
    with pytest.raises(Conflict):
        uploaded(WORKED, tally())
    with pytest.raises(Refusal, match="differ from the match's in target"):
        uploaded(WORKED, Table(target=30))
    with pytest.raises(Refusal, match="pairs the players otherwise"):
        uploaded(WORKED, Table(("Ane", "Bo", "Ada", "Cleo")))


def test_a_short_result_needs_its_reason():
    assert fold(played('result: games 1-0 "closing time"')).outcome.winner == 0
    with pytest.raises(Refusal, match="a short result needs"):
        played("result: games 1-0")


def mangled(rng, words):
    lines = [line.split(" ") for line in rng.choice([WORKED, SHEET]).splitlines()]
    for _ in range(rng.randint(1, 3)):
        line = rng.choice(lines)
        at = rng.randint(0, len(line))
        line[at : at + rng.choice([0, 1, 1, 9])] = rng.sample(words, rng.randint(0, 2))
    if rng.random() < 0.2:
        lines.insert(rng.randrange(len(lines)), rng.choice(lines))
    data = bytearray("\n".join(map(" ".join, lines)).encode())
    if rng.random() < 0.1:
        data[rng.randrange(len(data))] = rng.randrange(256)
    return bytes(data)


OTHER_WORDS = 'paid side seat for none absent vacas about note redeal match signals: "" " , : . -1'
ODDITIES = ("9" * 5000, "²", "٣", "\x00", "{0}", "\n", "preset", "kings", "0")
FUZZ_WORDS = [*sorted(set((WORKED + SHEET).split())), *OTHER_WORDS.split(), *ODDITIES]


def test_a_mangled_record_is_played_or_refused_and_never_crashes():
    rng, verdicts = Random(1), set()
    for _ in range(1500):
        try:
            played(mangled(rng, FUZZ_WORDS))
            verdicts.add("played")
        except Refusal as refusal:
            verdicts.add(refusal.code)
    assert verdicts == {"played", "malformed_record", "illegal_record"}


@pytest.mark.parametrize(
    "data", [b"", b"# only a comment\n", b"\xff\xfe\x00", b"\x81\x8d", b"deal:\x00"]
)
def test_what_is_no_record_at_all_is_malformed(data):
    with pytest.raises(Malformed):
        read_record(data)


def run(*arguments, **options):
    return CliRunner().invoke(replay_command, list(map(str, arguments)), **options)


def test_mus_replay_explains_each_stone_as_the_docs_show():
    result = run(EXAMPLES / "worked-deal.mus")
    assert "Stones 4–2, games 0–0. The next mano is Ada." in result.stdout
    assert result.stdout in (EXAMPLES.parent / "record.md").read_text(encoding="utf-8")


def test_mus_replay_prints_json():
    report = json.loads(run(EXAMPLES / "worked-deal.mus", "--json").stdout)
    ledger = [(paid["round"], paid["side"], paid["stones"]) for paid in report["ledger"]]
    assert ledger == [("grande", 0, 1), ("chica", 0, 1), ("pares", 1, 2), ("juego", 0, 2)]
    assert report["stones"] == report["deals"][0]["stones"] == [4, 2]


def test_mus_replay_exits_with_1_on_a_wrong_record():
    result = run("-", input=WORKED.replace("4-2", "4-3").encode())
    assert (result.exit_code, result.stdout) == (1, "")
    assert result.stderr == "Error: line 13 is illegal: the play gives the score 4–2\n"
