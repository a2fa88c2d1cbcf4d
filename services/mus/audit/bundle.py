"""The export: JSON Lines, of which the last signs all before it. docs/audit.md describes it."""

import re
from collections.abc import Iterable, Iterator
from hashlib import sha256
from typing import Literal

import msgspec
from msgspec import Struct

from mus.audit.chain import Record, framed
from mus.audit.signing import Receipt, Signer
from mus.rules.text import TextRef
from mus.tournament.state import Tournament
from mus.tournament.views import standings_view

VERSION = 1
SIGNATURE_TAG = b"mus-export-1"

_TEXT_REF = re.compile(r"text:[0-9a-f]{64}")


class _Line(Struct, frozen=True, tag_field="kind"):
    pass


class Header(_Line, frozen=True, tag="header"):
    format: Literal["mus-export"]
    version: int
    scope: str
    public_key: str


class StreamLine(_Line, frozen=True, tag="stream"):
    """Announces a stream, and how many of its events follow."""

    stream: str
    events: int


class EventLine(_Line, frozen=True, tag="event"):
    stream: str
    version: int
    type: str
    schema: int
    at: str
    actor: str
    salt: str
    body: str
    hash: str

    @classmethod
    def of(cls, r: Record) -> "EventLine":
        salt, link = r.salt.hex(), r.hash.hex()
        return cls(r.stream, r.version, r.type, r.schema, r.at, r.actor, salt, r.body, link)

    def record(self) -> Record:
        salt, link = bytes.fromhex(self.salt), bytes.fromhex(self.hash)
        envelope = (self.stream, self.version, self.type, self.schema, self.at, self.actor)
        return Record(*envelope, salt, self.body, link)


class Withheld(_Line, frozen=True, tag="withheld"):
    """A match in play or a tournament not yet drawn: its events hold cards or the seed."""

    stream: str
    receipt: Receipt | None


class ActorLine(_Line, frozen=True, tag="actor"):
    id: str
    role: str
    label: TextRef | None
    table: int | None = None
    """Release 1.0.0 gave neither this nor `pair` and `seat`."""

    pair: str | None = None
    seat: int | None = None


class TextLine(_Line, frozen=True, tag="text"):
    """A name or a reason. Salt and text are null once erased."""

    ref: TextRef
    salt: str | None
    text: str | None


class Results(_Line, frozen=True, tag="results"):
    """The bracket, standings and ranking, as the server claims them."""

    bracket: list[tuple[str, int, int, str, str, int | None]]
    """Each match that is not void: id, stage, round, both pairs and the winning side."""

    standings: list[tuple[int, int, int, str, int, int]]
    """Each row: stage, group, rank, pair, won and lost."""

    final: list[tuple[int, str]]

    @classmethod
    def of(cls, tournament: Tournament) -> "Results":
        view = standings_view(tournament, lambda _: "")
        return cls(
            bracket=[
                (f.id, f.stage, f.round, *f.pairs, f.outcome.winner if f.outcome else None)
                for f in tournament.fixtures.values()
                if f.status != "void"
            ],
            standings=[
                (number, group.group, row.rank, row.pair, row.won, row.lost)
                for number, stage in enumerate(view.stages, 1)
                for group in stage.groups
                for row in group.rows
            ],
            final=[(row.rank, row.pair) for row in view.final],
        )


class Signature(_Line, frozen=True, tag="signature"):
    signature: str


Line = Header | StreamLine | EventLine | Withheld | ActorLine | TextLine | Results | Signature


def refs_in(body: str) -> list[TextRef]:
    return _TEXT_REF.findall(body)


def signed_message(digest: bytes) -> bytes:
    return framed(SIGNATURE_TAG, digest)


def signed(lines: Iterable[Line], signer: Signer) -> Iterator[bytes]:
    digest = sha256()
    for line in lines:
        encoded = msgspec.json.encode(line) + b"\n"
        digest.update(encoded)
        yield encoded
    yield msgspec.json.encode(Signature(signer.sign(signed_message(digest.digest())))) + b"\n"
