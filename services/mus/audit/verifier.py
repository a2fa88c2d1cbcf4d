"""Verify an export without a server."""

from collections.abc import Iterable, Sequence

from msgspec import Struct
from msgspec.structs import astuple

from mus.audit import bundle
from mus.audit.chain import Record, text_ref
from mus.audit.histories import CheckedTournament, checked_match
from mus.audit.reading import Fault, Lines
from mus.audit.signing import Receipt, is_signed, key_id
from mus.rules import events as match_events
from mus.rules.text import TextRef
from mus.tournament.events import DrawnByHand, TextsErased
from mus.tournament.views import standings_view


class Report(Struct):
    scope: str
    key_id: str
    events: int = 0
    matches: int = 0
    shuffles: int = 0
    erased_texts: int = 0
    receipts: int = 0
    champions: list[str] = []
    hand_draws: list[DrawnByHand] = []
    """Every draw that was made by hand, also those since taken back."""

    not_established: list[str] = []


def verify(
    lines: Iterable[str], key: str | None = None, receipts: Sequence[Receipt] = ()
) -> Report:
    """Check an export; raise a Fault for the first thing wrong. `key` is a public key or its id."""
    return _Verification(Lines(lines), receipts).run(key)


class _Verification:
    def __init__(self, lines: Lines, receipts: Sequence[Receipt]) -> None:
        self._lines = lines
        self._header = lines.header()
        self._public_key = _from_hex(self._header.public_key)
        self._report = Report(self._header.scope, key_id(self._public_key))
        self._kept = receipts
        self._tournament: CheckedTournament | None = None
        self._present: set[str] = set()
        self._withheld: set[str] = set()
        self._referred: set[TextRef] = set()
        self._erased: set[TextRef] = set()

    def run(self, key: str | None) -> Report:
        """Run every check. The signature comes last, so that a forged event is named."""
        if key and key not in (self._header.public_key, self._report.key_id):
            raise Fault(f"the file is signed by key {self._report.key_id}, not by the one given")
        for receipt in self._kept:
            self._check_signed(receipt)
        self._check_streams()
        self._check_nothing_is_left_out()
        texts = self._checked_texts()
        self._check_results(texts)
        self._check_signature()
        self._note_limits(key)
        return self._report

    def _check_streams(self) -> None:
        lines = self._lines
        while line := lines.take(bundle.StreamLine) or lines.take(bundle.Withheld):
            if line.stream in self._present:
                raise Fault(f"{line.stream} is in the file twice")
            if line.stream.partition("-")[0] != self._header.scope:
                raise Fault(f"{line.stream} is no part of {self._header.scope}")
            self._present.add(line.stream)
            if isinstance(line, bundle.Withheld):
                self._check_withheld(line)
            elif line.stream == self._header.scope and line.stream.startswith("t"):
                self._check_tournament(line)
            else:
                self._check_match(line)

    def _check_tournament(self, line: bundle.StreamLine) -> None:
        self._tournament = CheckedTournament(line, self._lines.all(bundle.EventLine))
        _, records, events = self._tournament.history
        self._erased.update(*(e.texts for e in events if isinstance(e, TextsErased)))
        self._report.hand_draws = [e for e in events if isinstance(e, DrawnByHand)]
        self._take_in(records, seqs=range(1, len(records) + 1))

    def _check_match(self, line: bundle.StreamLine) -> None:
        history = checked_match(line, self._lines.all(bundle.EventLine))
        if self._tournament:
            self._tournament.check_agrees_with(history)
        elif line.stream != self._header.scope:
            raise Fault(f"{line.stream} comes without its tournament")
        seqs, seq = [], 0
        for event in history.events:
            seqs.append(seq := seq + match_events.is_public(event))
            if isinstance(event, match_events.NamesErased):
                self._erased.update(event.texts)
            if isinstance(event, match_events.CardsDealt | match_events.StockReshuffled):
                self._report.shuffles += event.stock is not None
        self._report.matches += 1
        self._take_in(history.records, seqs)

    def _take_in(self, records: Sequence[Record], seqs: Iterable[int]) -> None:
        self._report.events += len(records)
        self._referred.update(*(bundle.refs_in(record.body) for record in records))
        if kept := [receipt for receipt in self._kept if receipt.match == records[0].stream]:
            heads = {(seq, record.hash.hex()) for seq, record in zip(seqs, records, strict=True)}
            for receipt in kept:
                if (receipt.seq, receipt.hash) not in heads:
                    raise _contradicted(receipt)
                self._report.receipts += 1

    def _check_withheld(self, line: bundle.Withheld) -> None:
        self._withheld.add(line.stream)
        if latest := line.receipt:
            self._check_signed(latest)
        for receipt in self._kept:
            if receipt.match != line.stream:
                continue
            if receipt == latest:
                self._report.receipts += 1
            elif latest is None or latest.seq <= receipt.seq:
                raise _contradicted(receipt)
            else:
                self._doubt(f"the receipt at seq {receipt.seq} of {line.stream}, which is in play")

    def _check_signed(self, receipt: Receipt) -> None:
        if not is_signed(self._public_key, receipt.message(), receipt.signature):
            raise Fault(f"the receipt for {receipt.match} is not signed by this file's key")

    def _check_nothing_is_left_out(self) -> None:
        if self._lines.next is None:
            raise Fault(f"the file is cut short: it ends at line {self._lines.number}, unsigned")
        if isinstance(self._lines.next, bundle.EventLine | bundle.Header):
            raise Fault(f"line {self._lines.number} is out of place")
        if self._header.scope not in self._present:
            raise Fault(f"the history of {self._header.scope} is not in the file")
        for fixture in self._tournament.state.fixtures.values() if self._tournament else ():
            over = fixture.status in ("settled", "void")
            if over and (fixture.id not in self._present or fixture.id in self._withheld):
                raise Fault(f"{fixture.id} is {fixture.status}, but its history is left out")
        for receipt in self._kept:
            if receipt.match not in self._present:
                raise Fault(f"the receipt is for {receipt.match}, which is not in this file")

    def _checked_texts(self) -> dict[TextRef, str]:
        self._referred.update(
            actor.label for actor in self._lines.all(bundle.ActorLine) if actor.label
        )
        texts = {line.ref: self._checked_text(line) for line in self._lines.all(bundle.TextLine)}
        if missing := self._referred - texts.keys():
            raise Fault(f"{min(missing)} is referred to, but is not in the file")
        return texts

    def _checked_text(self, line: bundle.TextLine) -> str:
        if line.text is None or line.salt is None:
            if line.ref not in self._erased:
                raise Fault(f"{line.ref} is blank, but no event erased it")
            self._report.erased_texts += 1
            return "(erased)"
        if text_ref(_from_hex(line.salt), line.text) != line.ref:
            raise Fault(f"the text {line.text!r} is not the one that {line.ref} stands for")
        return line.text

    def _check_results(self, texts: dict[TextRef, str]) -> None:
        if self._tournament is None:
            return
        claimed, state = self._lines.take(bundle.Results), self._tournament.state
        if claimed is None:
            raise Fault("the bracket and standings are left out")
        recomputed = bundle.Results.of(state)
        parts = zip(claimed.__struct_fields__, astuple(claimed), astuple(recomputed), strict=True)
        for part, theirs, ours in parts:
            if theirs != ours:
                raise Fault(f"the {part} in the file is not what its events come to")
        final = standings_view(state, texts.__getitem__).final
        self._report.champions = [row.name for row in final if row.rank == 1]

    def _check_signature(self) -> None:
        last = self._lines.take(bundle.Signature)
        if last is None and self._lines.next is None:
            raise Fault("the file is cut short: its signature is missing")
        if last is None or self._lines.next is not None:
            raise Fault(f"line {self._lines.number} is out of place")
        message = bundle.signed_message(self._lines.digest)
        if not is_signed(self._public_key, message, last.signature):
            raise Fault("the signature does not match: the file was changed after it was exported")

    def _note_limits(self, key: str | None) -> None:
        if not key:
            self._doubt("that the key is the club's: anyone can sign a file (give --key)")
        self._doubt(
            "that nothing was rewritten beyond what the receipts given cover"
            if self._report.receipts
            else "that the operator did not rewrite and sign it all again (give a --receipt)"
        )
        if self._report.hand_draws:
            self._doubt("that the draws made by hand were left to chance: no seed repeats them")
        if self._withheld:
            self._doubt(
                f"what is withheld until drawn or settled: {', '.join(sorted(self._withheld))}"
            )

    def _doubt(self, claim: str) -> None:
        self._report.not_established.append(claim)


def _contradicted(receipt: Receipt) -> Fault:
    return Fault(
        f"the server signed another history of {receipt.match} at seq {receipt.seq}:"
        " it has been rewritten, unless this export is older than the receipt"
    )


def _from_hex(text: str) -> bytes:
    try:
        return bytes.fromhex(text)
    except ValueError as error:
        raise Fault(f"{text[:80]!r} is not hexadecimal") from error
