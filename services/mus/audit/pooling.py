"""Pool what several players kept, and find where the server has signed two histories."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from msgspec.structs import replace

from mus.audit.commitments import Commitment, Contribution
from mus.audit.evidence import Kept, KeptKey
from mus.audit.faults import Fault, ReportedFault, SignedMoment
from mus.audit.receipts import Contradiction, Evidence, ReceiptFault
from mus.audit.signing import is_signed, key_id
from mus.audit.statements import Statement, side_names
from mus.rules.text import TextRef

SignedPiece = Evidence | Commitment

MOST_TOLD = 50
_WHOLE_KEY = 64


class KeptFile(NamedTuple):
    """What one file, or one pasted text, holds."""

    name: str
    evidence: Sequence[Kept]


class _Held(NamedTuple):
    source: str
    piece: SignedPiece


class ReceiptPool:
    def __init__(
        self, files: Sequence[KeptFile], key: str | None, offered: str | None = None
    ) -> None:
        """Only signatures by `key`, a public key or its id, count; without it, any.

        A signature covers its key's id, so the public key itself may come from anywhere.
        """
        kept = [(file.name, each) for file in files for each in file.evidence]
        publics = [
            key,
            offered,
            *(each.public_key for _, each in kept if isinstance(each, KeptKey)),
        ]
        whole = [bytes.fromhex(each) for each in publics if each and len(each) == _WHOLE_KEY]
        self._wanted = key_id(whole[0]) if key and len(key) == _WHOLE_KEY else key
        self._keys = {key_id(each): each for each in whole if self._wanted in (None, key_id(each))}
        held = (
            _Held(name, each.signed if isinstance(each, Contribution) else each)
            for name, each in kept
            if not isinstance(each, KeptKey)
        )
        # A statement says more than its receipt, so it is the one to be named.
        self._held = sorted(held, key=lambda it: not isinstance(it.piece, Statement))

    def explained(self, fault: Fault) -> ReportedFault:
        """Take what is wrong with an export, and add what the receipts have to do with it."""
        found = fault if isinstance(fault, Contradiction) else None
        genuine = (each for each in self._held if self._is_genuine(each.piece))
        if sides := _fork(genuine) or (self._parted_by(found) if found else None):
            return _two_histories(sides, found)
        if not isinstance(fault, ReceiptFault):
            return ReportedFault.of(fault)
        named = (each for each in self._held if _is_about(each.piece, fault.kept))
        return ReportedFault.of(fault, [_moment(each, found) for each in islice(named, 1)])

    def without_an_export(self) -> ReportedFault:
        """Receipts can contradict each other, but nothing bears them out."""
        genuine = []
        for each in self._held:
            is_known = each.piece.key_id in self._keys
            is_genuine = self._is_genuine(each.piece)
            if (is_known and not is_genuine) or self._wanted not in (None, each.piece.key_id):
                cause = "the receipt for {stream} is not signed by the key given"
                fault = Fault("receipt_not_signed", cause, stream=_place(each.piece)[0])
                return ReportedFault.of(fault, [_moment(each)])
            genuine += [each] if is_genuine else []
        if sides := _fork(genuine):
            return _two_histories(sides)
        if sides := _fork(self._held):
            cause = (
                "the receipts disagree about {stream}, but their signatures cannot be checked:"
                " give an export or the whole public key"
            )
            fault = Fault("public_key_needed", cause, stream=_place(sides[0].piece)[0])
            return ReportedFault.of(fault, [_moment(each) for each in sides])
        cause = "no receipt contradicts another, but only an export can bear them out"
        return ReportedFault.of(Fault("export_needed", cause), _latest(genuine))

    def _is_genuine(self, piece: SignedPiece) -> bool:
        key = self._keys.get(piece.key_id)
        return key is not None and is_signed(key, piece.message(), piece.signature)

    def _parted_by(self, found: Contradiction) -> tuple[_Held, _Held] | None:
        """A receipt that the export bears out, from another source than one that it contradicts."""
        if found.params.get("unless_older"):
            return None
        lost = next(each for each in self._held if _is_about(each.piece, found.kept))
        stream, seq = _place(lost.piece)
        losers = {each.source for each in self._held if each.piece in found.contradicted}

        def is_its_rival(it: _Held) -> bool:
            return _place(it.piece)[0] == stream and _place(it.piece)[1] >= seq

        borne_out = [
            each
            for each in self._held
            if each.piece in found.agreeing and (each.source not in losers or is_its_rival(each))
        ]
        nearest = max(borne_out, key=lambda it: _place(it.piece)[0] == stream, default=None)
        return (nearest, lost) if nearest else None


def _fork(held: Iterable[_Held]) -> tuple[_Held, _Held] | None:
    """Two pieces that say different things of one moment: of those, the most telling."""
    by_moment: dict[object, list[_Held]] = defaultdict(list)
    for each in held:
        piece = each.piece
        # A match that is begun again has a second commitment, with the same number.
        if not isinstance(piece, Commitment) or piece.number:
            by_moment[piece.key_id, isinstance(piece, Commitment), _place(piece)].append(each)
    forks = (
        (first, other)
        for first, *others in by_moment.values()
        for other in others
        if _differ(first.piece, other.piece)
    )
    return max(forks, key=lambda sides: _weight(sides[0].piece, sides[1].piece), default=None)


def _weight(a: SignedPiece, b: SignedPiece) -> tuple[bool, bool, int]:
    """Two winners or two scores tell a person more than two hashes. Then the latest counts."""
    if isinstance(a, Statement) and isinstance(b, Statement):
        return a.winner != b.winner, (a.games, a.stones) != (b.games, b.stones), a.seq
    return False, False, _place(a)[1]


def _differ(a: SignedPiece, b: SignedPiece) -> bool:
    if isinstance(a, Statement) and isinstance(b, Statement):
        # A pair may have been renamed between the two.
        return replace(a, names=b.names, signature=b.signature) != b
    return _hash(a) != _hash(b)


def _two_histories(sides: Sequence[_Held], found: Contradiction | None = None) -> ReportedFault:
    first, second = sorted(
        (_moment(each, found) for each in sides), key=lambda it: not it.in_export
    )
    fault = Fault(
        "two_histories",
        "the server with key {key_id} has signed two histories, so one was rewritten: "
        + (
            "the export agrees with {first}, but {second} is contradicted"
            if first.in_export
            else "{first} is contradicted by {second}"
        ),
        key_id=sides[0].piece.key_id,
        first=_told(first),
        second=_told(second),
    )
    return ReportedFault.of(fault, [first, second])


def _told(it: SignedMoment) -> str:
    place = f"seed {it.seq}" if it.kind == "commitment" else f"seq {it.seq}"
    score = f"{it.games[0]}-{it.games[1]} in games, " if it.games else ""
    return f"the {it.kind} in {it.source} ({it.stream}, {place}, {score}hash {it.hash[:12]})"


def _latest(held: Iterable[_Held]) -> list[SignedMoment]:
    """Each source's last receipt of each stream."""
    latest: dict[tuple[str, str], _Held] = {}
    for each in sorted(held, key=lambda it: -_place(it.piece)[1]):
        if not isinstance(each.piece, Commitment):
            latest.setdefault((each.source, each.piece.match), each)
    return [_moment(latest[key]) for key in sorted(latest)[:MOST_TOLD]]


def _moment(held: _Held, found: Contradiction | None = None) -> SignedMoment:
    piece = held.piece
    if isinstance(piece, Commitment):
        return SignedMoment(held.source, "commitment", *_place(piece), _hash(piece))
    moment = SignedMoment(held.source, "receipt", *_place(piece), _hash(piece))
    if found and (piece in found.agreeing or piece in found.contradicted):
        moment = replace(moment, in_export=piece in found.agreeing)
    if not isinstance(piece, Statement):
        return moment
    names = tuple(_names(piece, found.texts)) if found else ()
    return replace(moment, games=piece.games, stones=piece.stones, winner=piece.winner, names=names)


def _names(it: Statement, texts: Mapping[TextRef, str]) -> Iterator[str]:
    """The sides' names, if the export has them. Another history may have others."""
    if all(ref in texts for ref in (*it.players, *filter(None, it.names))):
        yield from side_names(it, texts.__getitem__)


def _is_about(piece: SignedPiece, kept: Evidence) -> bool:
    return (_place(piece), _hash(piece)) == (_place(kept), _hash(kept))


def _place(piece: SignedPiece) -> tuple[str, int]:
    if isinstance(piece, Commitment):
        return piece.stream, piece.number
    return piece.match, piece.seq


def _hash(piece: SignedPiece) -> str:
    return piece.commitment if isinstance(piece, Commitment) else piece.hash
