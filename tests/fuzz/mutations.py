"""Ways to spoil a sample. Repeating a piece many times is what shows a parser to be quadratic."""

import io
import json
import re
import zipfile

from tests.audit import forging

PUMPED_BYTES = 200_000

_PIECES = [
    text.encode()
    for text in (
        *" \t\r\n\0,;:.-/\\\"'#()[]{}<>&=+*_0x",
        *("\u0301\u0316", "\u0f73", "\ufdfa", "\u200b", "\ufeff", "“", "é", "٣", "²", "✅"),
        *("x ", "1 ", " y ", "1. ", "\r\n", "undo:\n", "\\ud800"),
    )
] + [b"\xff", b"\xff\xfe", b"\xed\xa0\x80"]
_VALUES = [
    *(b"", b"0", b"-1", b"4", b"1048576", b"9" * 19, b"9" * 5000, b"1e999", b"nan"),
    *(b"null", b"true", b"[]", b"{}", b'""'),
]
_WORD = re.compile(rb'\w+|"\w*"')


def spoil(data, random):
    """Spoil a file. In a zip it is mostly a member, which the checksum would otherwise guard."""
    if data.startswith(b"PK") and random.random() < 0.7:
        return _spoil_member(data, random)
    for _ in range(random.choice((1, 1, 2, 4))):
        data = random.choice((_overwrite, _cut, _insert, _replace_word, _move_line))(data, random)
    return data


def pump(data, random):
    """Repeat one piece, word or line until the file is large."""
    if data.startswith(b"PK"):
        return _spoil_member(data, random, pump)
    at = _place(data, random)
    start = data.rfind(b"\n", 0, at) + 1
    at, piece = random.choice(
        [
            (at, random.choice(_PIECES)),
            (at, random.choice(_PIECES) + random.choice(_PIECES)),
            (at, data[at : at + random.randint(1, 30)]),
            (start, b"".join(data[start:].splitlines(True)[: random.randint(1, 3)])),
        ]
    )
    return data[:at] + piece * (PUMPED_BYTES // (len(piece) or 1)) + data[at:]


def forge(data, random):
    """Change one value in one event of an export and mend its chains, so that it is replayed."""
    lines = forging.parsed(data)
    event = random.choice([line for line in lines if line["kind"] == "event"])
    body = json.loads(event["body"])
    if places := list(_places_in(body)):
        (holder, key), (other, other_key) = random.choice(places), random.choice(places)
        odd = (0, -1, 1, 2, 3, 4, 99, 10**9, 2**63, None, True, "", "x", "p1", [], [0], {})
        holder[key] = json.loads(json.dumps(random.choice((other[other_key], *odd))))
    event["body"] = json.dumps(body, separators=(",", ":"))
    forging.rechain(lines, event["stream"])
    return forging.written(lines)


def _places_in(value):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from _places_in(value[key])


def _spoil_member(data, random, how=spoil):
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(file, "w") as new:
        chosen = random.choice(old.namelist())
        for name in old.namelist():
            new.writestr(name, how(old.read(name), random) if name == chosen else old.read(name))
    return file.getvalue()


def _place(data, random):
    """Anywhere, but often near an end, where formats keep their headers."""
    near = min(len(data), 300)
    ends = (random.randint(0, near), len(data) - random.randint(0, near))
    return random.choice((*ends, *[random.randint(0, len(data))] * 2))


def _overwrite(data, random):
    at = _place(data, random)
    return (
        data[:at] + random.choice((random.randbytes(1), b"\x0c", b"\x0e", b"\xff")) + data[at + 1 :]
    )


def _cut(data, random):
    at = _place(data, random)
    return data[:at] + data[at + random.choice((1, 5, 50, len(data))) :]


def _insert(data, random):
    at = _place(data, random)
    return data[:at] + random.choice(_PIECES) + data[at:]


def _replace_word(data, random):
    word, other = (_WORD.search(data, _place(data, random)) for _ in range(2))
    if not (word and other):
        return data
    new = random.choice((other[0], random.choice(_VALUES)))
    return data[: word.start()] + new + data[word.end() :]


def _move_line(data, random):
    lines = data.splitlines(True) or [b""]
    at = random.randrange(len(lines))
    line = random.choice((lines.pop, lines.__getitem__))(at)
    lines.insert(random.randint(0, len(lines)), line)
    return b"".join(lines)
