"""What `make fuzz` has found. Nothing is timed: tests show that the costly step is not reached."""

import subprocess
import sys

import click
import pytest

from mus.app.matches import records
from mus.rules.record import parser, words
from mus.rules.record.parser import read_record
from mus.rules.refusal import Malformed, Refusal, TooLarge
from tests.fuzz.targets import TARGETS


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("a\r\r\nb\r\nc\nd", ["a", "b", "c", "d"]),
        ("a\r\rb\r", ["a", "", "b", ""]),
        ("a\n\r\n\rb", ["a", "", "", "b"]),
    ],
)
def test_every_kind_of_line_end_is_counted_once(text, lines):
    assert words.lines_of(text.encode()) == lines


def test_a_flood_of_carriage_returns_is_refused():
    """Trying the run from each of its bytes would take hours."""
    with pytest.raises(TooLarge, match="at most 300000 lines"):
        read_record(b"\r" * 4_000_000)


@pytest.mark.parametrize(
    ("start", "piece", "cause"),
    [
        ("", "x ", "goes on for too long"),
        ("", ". ", "goes on for too long"),
        ("", "., ", "goes on for too long"),
        ("", "x, ", "a line starts with a label"),
        ("grande: ", "x, ", "is not a player"),
        ("tally: ", "x, ", "is not a player"),
        ("deal: ", "x, ", "goes on for too long"),
        ("a", "\u0301\u0316", "goes on for too long"),
    ],
)
def test_a_long_line_is_refused_without_reading_it_all(monkeypatch, start, piece, cause):
    read, word = [], words._word
    monkeypatch.setattr(words, "_word", lambda token: read.append(1) or word(token))

    with pytest.raises(Malformed, match=cause):
        read_record((start + piece * 100_000).encode())

    assert len(read) < 2 * parser.MAX_PARTS


def test_a_pile_of_accents_in_quotes_is_refused():
    """Python sorts them in quadratic time, which for so many would be hours."""
    with pytest.raises(Malformed, match="at most 1000 characters"):
        read_record(('undo: "a' + "\u0301\u0316" * 500_000 + '"').encode())


def test_a_record_of_more_moves_than_any_match_has_is_refused(monkeypatch):
    monkeypatch.setattr(parser, "MAX_INSTRUCTIONS", 3)
    with pytest.raises(Refusal, match=r"line 2 .* at most 3 moves"):
        read_record(b"tally: 0 1, 0 1\n" * 2)


def test_a_record_is_parsed_once_before_the_lock_and_never_for_a_stranger(local, monkeypatch):
    steps, lock = [], local.service.database.lock
    path = f"/matches/{local.tournament(2).matches()[0]['id']}/record"
    monkeypatch.setattr(records, "read_record", lambda d: steps.append("parse") or read_record(d))
    monkeypatch.setattr(local.service.database, "lock", lambda *a: steps.append("lock") or lock(*a))

    assert local.send("PUT", path, b"x").status == 401
    assert "parse" not in steps
    steps.clear()
    assert local.send("PUT", path, b"tally: 0 2", token=local.admin).status == 200
    assert steps == ["parse", "lock"]


def test_a_record_is_parsed_and_played_off_the_loop(local, monkeypatch):
    done = []
    monkeypatch.setattr(records, "in_thread", lambda work: done.append(work.func) or work())
    path = f"/matches/{local.tournament(2).matches()[0]['id']}/record"

    assert local.send("PUT", path, b"tally: 0 2", token=local.admin).status == 200
    assert done == [records._parse, records._play]


def test_a_refusal_in_a_thread_is_raised_and_not_printed():
    program = """
from gevent import monkey; monkey.patch_all()
from mus.app.core.slices import in_thread, start_slicing
start_slicing()
try:
    in_thread(lambda: int("a hand"))
except ValueError:
    print("raised")
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)

    assert (done.stdout, done.stderr) == ("raised\n", "")


@pytest.mark.parametrize(
    ("marker", "offset", "new"),
    [
        (b"PK\x01\x02", 10, b"\x0c"),  # A member is said to be bzip2.
        (b"PK\x01\x02", 10, b"\x0e"),  # Or LZMA.
        (b"PK\x05\x06", 19, b"\x7f"),  # The members would begin before the file does.
    ],
)
def test_a_backup_with_a_damaged_directory_is_said_to_be_damaged(marker, offset, new):
    target = TARGETS["backups"]
    [backup] = target.samples()
    at = backup.rindex(marker) + offset

    with pytest.raises(click.ClickException, match="is damaged"):
        target.read(backup[:at] + new + backup[at + 1 :])


@pytest.mark.parametrize("name", TARGETS)
def test_the_fuzzer_starts_from_files_that_its_parser_accepts(name):
    target = TARGETS[name]
    assert target.read(min(target.samples(), key=len))
