"""Statements: what a match's receipt stands for, in figures and names that a person can read."""

from collections.abc import Iterable
from itertools import chain

from msgspec import Struct
from msgspec.structs import replace

from mus.audit.chain import framed
from mus.audit.signing import Receipt, Signer
from mus.rules.outcome import Score
from mus.rules.state import Match
from mus.rules.text import Reader, TextRef
from mus.rules.views.score import score_of_match

STATEMENT_TAG = b"mus-statement-1"

PairNames = tuple[str | None, str | None]
"""The `ref` of each side's name; None where a pair goes by its players' names."""

NAMELESS: PairNames = (None, None)


class Statement(Struct, frozen=True):
    """The score and the names at a receipt's `seq` and `hash`, signed apart from the receipt."""

    match: str
    seq: int
    hash: str
    games: Score
    """Won over the whole match."""

    stones: tuple[Score, ...]
    """Of each game whose stones are known, the one in play included."""

    winner: int | None
    players: tuple[str, ...]
    """The `ref` of each seat's name."""

    names: PairNames
    key_id: str
    signature: str

    @classmethod
    def of(cls, receipt: Receipt, match: Match, names: PairNames) -> "Statement":
        """What there is to say of the match that this receipt was signed for, as yet unsigned."""
        outcome, sheet = match.outcome, match.score
        return cls(
            match=receipt.match,
            seq=receipt.seq,
            hash=receipt.hash,
            games=score_of_match(match).total_games,
            stones=outcome.all_stones if outcome else (*sheet.finished_games, sheet.stones),
            winner=outcome.winner if outcome else None,
            players=tuple(player.name for player in match.players),
            names=names,
            key_id=receipt.key_id,
            signature="",
        )

    @property
    def receipt(self) -> Receipt:
        """The receipt that it goes with, less that one's signature."""
        return Receipt(self.match, self.seq, self.hash, self.key_id, "")

    def message(self) -> bytes:
        lists = self.games, chain(*self.stones), [self.winner], self.players, self.names
        fields = (self.match, str(self.seq), self.hash, *map(_joined, lists), self.key_id)
        return framed(STATEMENT_TAG, *(field.encode() for field in fields))

    def signed_by(self, signer: Signer) -> "Statement":
        return replace(self, signature=signer.sign(self.message()))


def side_names(it: Statement, read: Reader) -> tuple[str, ...]:
    """By side: the pair's name, or else its players'."""
    return tuple(
        read(TextRef(name)) if name else " / ".join(read(TextRef(p)) for p in it.players[side::2])
        for side, name in enumerate(it.names)
    )


def _joined(values: Iterable[object]) -> str:
    return ",".join("" if value is None else str(value) for value in values)
