"""Hold an export to the receipts and statements that somebody kept."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence, Set
from typing import NamedTuple

from msgspec.structs import replace

from mus.audit.bundle import Withheld
from mus.audit.chain import Record
from mus.audit.faults import Fault, Parameter
from mus.audit.histories import CheckedMatch
from mus.audit.signing import Receipt, is_signed
from mus.audit.statements import Statement
from mus.audit.timeline import Timeline
from mus.rules.text import TextRef
from mus.tournament.state import Tournament

Evidence = Receipt | Statement


class Witnessed(NamedTuple):
    """A moment that a receipt vouches for."""

    stream: str
    seq: int
    reached: int
    """The version that the tournament is known to have had by then."""

    pairs: tuple[str, ...] = ()


class ReceiptFault(Fault):
    """A fault that is about one receipt or statement. Its match and `seq` are parameters."""

    def __init__(self, code: str, template: str, kept: Evidence, /, **params: Parameter) -> None:
        super().__init__(code, template, stream=kept.match, seq=kept.seq, **params)
        self.kept = kept


class Contradiction(ReceiptFault):
    """An export that holds by itself has another history than some receipts."""

    def __init__(
        self, older: Mapping[Evidence, bool], agreeing: Set[Evidence], texts: Mapping[TextRef, str]
    ) -> None:
        """`older` says of each contradicted one whether too old an export could explain it."""
        kept = min(older, key=older.__getitem__)
        cause = (
            "the receipt at seq {seq} of {stream} is contradicted: the server signed another"
            " history, so it has been rewritten"
        )
        cause += ", unless this export is older than the receipt" if older[kept] else ""
        super().__init__("receipt_contradicted", cause, kept, unless_older=older[kept])
        self.contradicted = older.keys()
        self.agreeing = agreeing
        self.texts = texts


class ReceiptCheck:
    """A receipt agrees only if its hash is found in a chain that was checked."""

    def __init__(self, public_key: bytes, kept: Iterable[Evidence], timeline: Timeline) -> None:
        self._public_key = public_key
        self._timeline = timeline
        self._open: dict[str, list[Evidence]] = defaultdict(list)
        self._withheld: set[str] = set()
        self._contradicted: dict[Evidence, bool] = {}
        self.agreeing: list[Evidence] = []
        self.witnessed: set[Witnessed] = set()
        for each in kept:
            self._check_signed(each)
            self._open[each.match].append(each)

    def check_tournament(self, records: Sequence[Record]) -> None:
        stream = records[0].stream
        for kept in self._open.pop(stream, ()):
            if kept.seq > len(records):
                self._open[stream].append(kept)
                continue
            signed = records[kept.seq - 1].hash.hex() if kept.seq > 0 else None
            if isinstance(kept, Statement) or kept.hash != signed:
                self._contradicted[kept] = False
            else:
                self._agree(kept, Witnessed(stream, kept.seq, kept.seq))

    def check_match(self, match: CheckedMatch) -> None:
        for kept in self._open.pop(match.stream, ()):
            hashes = (record.hash.hex() for record in match.records)
            index = next((index for index, each in enumerate(hashes) if each == kept.hash), None)
            if index is None or match.states[index].seq != kept.seq:
                self._contradicted[kept] = kept.seq > match.states[-1].seq
                continue
            reached, pairs = self._timeline.reached(match, index), match.states[index].pairs or ()
            if isinstance(kept, Statement):
                self._check_statement(kept, match, index, reached)
            self._agree(kept, Witnessed(match.stream, kept.seq, reached, pairs))

    def check_withheld(self, line: Withheld) -> None:
        """The line's own receipt can contradict one that was kept, but never bear it out."""
        self._withheld.add(line.stream)
        if (latest := line.receipt) is None:
            return
        self._check_signed(latest)
        if latest.match != line.stream:
            cause = "the withheld line of {stream} holds the receipt of {other}"
            raise Fault("receipt_misplaced", cause, stream=line.stream, other=latest.match)
        for kept in self._open.get(line.stream, ()):
            if kept.seq == latest.seq and kept.hash != latest.hash:
                self._contradicted[kept] = False

    def check_drawn(self, stream: str) -> None:
        """Take a match that the tournament does not know."""
        for kept in self._open.get(stream, ()):
            raise ReceiptFault(
                "receipt_contradicted",
                "the receipt at seq {seq} of {stream} is contradicted: the file has a line for that"
                " match, but its tournament never drew it",
                kept,
            )

    def check_none_is_contradicted(self, texts: Mapping[TextRef, str]) -> None:
        """Call this after the signature is checked, as it accuses the server."""
        if self._contradicted:
            raise Contradiction(self._contradicted, set(self.agreeing), texts)

    def check_none_is_left(self, scope: str, tournament: Tournament | None) -> None:
        """Call this last, so that "not yet" is never said of a file that is wrong."""
        left = [kept for each in self._open.values() for kept in each]
        for kept in left:
            absent = kept.match.startswith(f"{scope}-") and kept.match not in self._withheld
            if absent and tournament and tournament.status == "finished":
                raise ReceiptFault(
                    "receipt_contradicted",
                    "the receipt at seq {seq} of {stream} is contradicted: the tournament ends"
                    " without that match, which is not in this file. It has been rewritten, unless"
                    " this export is older than the receipt",
                    kept,
                    unless_older=True,
                )
        for kept in left:
            raise self._unchecked(kept, scope)

    def _unchecked(self, kept: Evidence, scope: str) -> Fault:
        if kept.match.partition("-")[0] != scope:
            cause = "the receipt is for {stream}, which is not in this file: that is of {scope}"
            return ReceiptFault("receipt_of_another", cause, kept, scope=scope)
        why = (
            "that history is withheld"
            if not self._withheld.isdisjoint((kept.match, scope))
            else "that moment is not in this file"
        )
        return ReceiptFault(
            "receipt_not_checkable",
            "the receipt at seq {seq} of {stream} cannot be checked yet: " + why + ". Ask for a"
            " later export; if none ever bears the receipt out, its history is being hidden",
            kept,
        )

    def _check_statement(
        self, kept: Statement, match: CheckedMatch, index: int, reached: int
    ) -> None:
        state = match.states[index]
        if replace(kept, signature="") != Statement.of(kept.receipt, state, kept.names):
            raise ReceiptFault(
                "statement_contradicted",
                "the statement at seq {seq} of {stream} is contradicted: the history that it names"
                " has another score or other players",
                kept,
            )
        for pair, name in zip(state.pairs or (), kept.names, strict=False):
            if name not in self._timeline.names_since(pair, reached):
                raise ReceiptFault(
                    "statement_name_unknown",
                    "the statement at seq {seq} of {stream} is contradicted: {pair} has not had"
                    " that name since. It has been rewritten, unless this export is older than the"
                    " statement",
                    kept,
                    pair=pair,
                )

    def _agree(self, kept: Evidence, moment: Witnessed) -> None:
        self.agreeing.append(kept)
        self.witnessed.add(moment)

    def _check_signed(self, kept: Evidence) -> None:
        if is_signed(self._public_key, kept.message(), kept.signature):
            return
        if isinstance(kept, Statement):
            cause = "the statement for {stream} is not signed by this file's key"
            raise ReceiptFault("statement_not_signed", cause, kept)
        cause = "the receipt for {stream} is not signed by this file's key"
        raise ReceiptFault("receipt_not_signed", cause, kept)
