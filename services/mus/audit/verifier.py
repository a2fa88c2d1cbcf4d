"""Verify an export without a server."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import astuple

from mus.audit import bundle
from mus.audit.actors import ActorCheck
from mus.audit.chain import Record, text_ref
from mus.audit.chance import ChanceCheck, ChanceEvidence
from mus.audit.evidence import Kept, KeptKey
from mus.audit.faults import Fault, Remark
from mus.audit.histories import CheckedTournament, checked_match
from mus.audit.interventions import InterventionLog
from mus.audit.reading import Lines
from mus.audit.receipts import Evidence, ReceiptCheck
from mus.audit.report import Report, ReportedStatement
from mus.audit.signing import is_signed, key_id
from mus.audit.statements import Statement, side_names
from mus.audit.timeline import Timeline, steps_back
from mus.rules import events as match_events
from mus.rules.text import Reader, TextRef
from mus.tournament.events import DrawnByHand, TextsErased
from mus.tournament.views import standings_view


def verify(lines: Iterable[str], key: str | None = None, receipts: Sequence[Kept] = ()) -> Report:
    """Check an export; raise a Fault for the first thing wrong. `key` is a public key or its id."""
    return _Verification(Lines(lines), key, receipts).run()


class _Verification:
    def __init__(self, lines: Lines, key: str | None, kept: Sequence[Kept]) -> None:
        self._lines = lines
        self._keys = {each.public_key for each in kept if isinstance(each, KeptKey)}
        self._keys.update([key] if key else [])
        header = lines.header()
        self._scope = header.scope
        self._public_key = _from_hex(header.public_key)
        self._report = Report(header.scope, key_id(self._public_key))
        if self._keys - {header.public_key, self._report.key_id}:
            cause = "the file is signed by key {key_id}, not by the one given"
            raise Fault("other_key", cause, key_id=self._report.key_id)
        self._timeline = Timeline()
        receipts = (each for each in kept if isinstance(each, Evidence))
        of_chance = (each for each in kept if isinstance(each, ChanceEvidence))
        self._chance = ChanceCheck(self._public_key, of_chance)
        self._receipts = ReceiptCheck(self._public_key, receipts, self._timeline)
        self._actors = ActorCheck()
        self._interventions = InterventionLog(self._timeline)
        self._tournament: CheckedTournament | None = None
        self._present: set[str] = set()
        self._withheld: set[str] = set()
        self._referred: set[TextRef] = set()
        self._erased: set[TextRef] = set()

    def run(self) -> Report:
        """Run every check. The signature follows the streams, so that a forged event is named."""
        self._check_streams()
        self._check_nothing_is_left_out()
        actors = self._actor_lines()
        texts = self._checked_texts()
        read = texts.__getitem__
        self._check_results(read)
        self._check_signature()
        unchecked = list(self._actors.check(actors.values()))
        tournament = self._tournament.state if self._tournament else None
        self._receipts.check_none_is_contradicted(texts)
        self._receipts.check_none_is_left(self._scope, tournament)
        self._chance.check_none_is_left(tournament)
        self._sum_up(actors, read, unchecked)
        return self._report

    def _check_streams(self) -> None:
        lines = self._lines
        while line := lines.take(bundle.StreamLine) or lines.take(bundle.Withheld):
            self._check_belongs(line.stream)
            self._present.add(line.stream)
            if isinstance(line, bundle.Withheld):
                self._check_withheld(line)
            elif line.stream == self._scope and line.stream.startswith("t"):
                self._check_tournament(line)
            else:
                self._check_match(line)

    def _check_belongs(self, stream: str) -> None:
        if stream in self._present:
            raise Fault("stream_twice", "{stream} is in the file twice", stream=stream)
        if stream.partition("-")[0] != self._scope:
            cause = "{stream} is no part of {scope}"
            raise Fault("foreign_stream", cause, stream=stream, scope=self._scope)
        if stream == self._scope:
            return
        if self._tournament is None:
            raise Fault("no_tournament", "{stream} comes without its tournament", stream=stream)
        if stream not in self._tournament.state.fixtures:
            self._receipts.check_drawn(stream)
            cause = "{stream} is a match that the tournament never drew"
            raise Fault("unknown_stream", cause, stream=stream)

    def _check_tournament(self, line: bundle.StreamLine) -> None:
        followers = (
            self._timeline.follow,
            self._actors.follow,
            self._interventions.follow,
            self._chance.follow,
        )
        self._tournament = CheckedTournament(line, self._lines.all(bundle.EventLine), followers)
        _, records, events = self._tournament.history
        self._erased.update(*(e.texts for e in events if isinstance(e, TextsErased)))
        self._report.hand_draws = [e for e in events if isinstance(e, DrawnByHand)]
        self._report.warnings += steps_back(records)
        self._receipts.check_tournament(records)
        self._count(records)

    def _check_match(self, line: bundle.StreamLine) -> None:
        match = checked_match(line, self._lines.all(bundle.EventLine))
        if self._tournament:
            self._tournament.check_agrees_with(match)
        elif match.states[0].pairs:
            cause = "{stream} comes without its tournament"
            raise Fault("no_tournament", cause, stream=line.stream)
        for event in match.events:
            if isinstance(event, match_events.NamesErased):
                self._erased.update(event.texts)
            if isinstance(event, match_events.CardsDealt | match_events.StockReshuffled):
                self._report.shuffles += event.stock is not None
        self._report.matches += 1
        self._report.warnings += self._timeline.steps_back(match)
        self._receipts.check_match(match)
        self._chance.check_match(match)
        self._actors.follow_match(match)
        self._interventions.follow_match(match)
        self._count(match.records)

    def _count(self, records: Sequence[Record]) -> None:
        self._report.events += len(records)
        self._referred.update(*(bundle.refs_in(record.body) for record in records))

    def _check_withheld(self, line: bundle.Withheld) -> None:
        self._withheld.add(line.stream)
        self._receipts.check_withheld(line)
        if line.stream == self._scope or self._tournament is None:
            return
        if self._tournament.state.fixtures[line.stream].status in ("settled", "void"):
            cause = "{stream} is over, but its history is left out"
            raise Fault("stream_left_out", cause, stream=line.stream)
        if line.receipt and not self._timeline.has_begun(line.stream):
            raise Fault(
                "receipt_contradicted",
                "the receipt at seq {seq} of {stream} is contradicted: the file holds it for a"
                " match that its tournament never began",
                stream=line.stream,
                seq=line.receipt.seq,
            )

    def _check_nothing_is_left_out(self) -> None:
        if self._lines.next is None:
            cause = "the file is cut short: it ends at line {line}, unsigned"
            raise Fault("cut_short", cause, line=self._lines.number)
        if isinstance(self._lines.next, bundle.EventLine | bundle.Header):
            raise self._out_of_place()
        if self._scope not in self._present:
            cause = "the history of {stream} is not in the file"
            raise Fault("stream_left_out", cause, stream=self._scope)
        for fixture in self._tournament.state.fixtures.values() if self._tournament else ():
            if fixture.status != "scheduled" and fixture.id not in self._present:
                cause = "{stream} is {status}, but its history is left out"
                raise Fault("stream_left_out", cause, stream=fixture.id, status=fixture.status)

    def _actor_lines(self) -> dict[str, bundle.ActorLine]:
        actors: dict[str, bundle.ActorLine] = {}
        for line in self._lines.all(bundle.ActorLine):
            if actors.setdefault(line.id, line) != line:
                raise Fault("actor_twice", "{actor} has two actor lines", actor=line.id)
            self._referred.update([line.label] if line.label else [])
        return actors

    def _checked_texts(self) -> dict[TextRef, str]:
        texts = _Texts((x.ref, self._checked_text(x)) for x in self._lines.all(bundle.TextLine))
        if missing := self._referred - texts.keys():
            raise _no_text(min(missing))
        return texts

    def _checked_text(self, line: bundle.TextLine) -> str:
        if line.text is None or line.salt is None:
            if line.ref not in self._erased:
                raise Fault("text_blanked", "{ref} is blank, but no event erased it", ref=line.ref)
            self._report.erased_texts += 1
            return "(erased)"
        if text_ref(_from_hex(line.salt), line.text) != line.ref:
            cause = "the text {text!r} is not the one that {ref} stands for"
            raise Fault("text_swapped", cause, text=line.text, ref=line.ref)
        return line.text

    def _check_results(self, read: Reader) -> None:
        if self._tournament is None:
            return
        claimed, state = self._lines.take(bundle.Results), self._tournament.state
        if claimed is None:
            raise Fault("results_left_out", "the bracket and standings are left out")
        recomputed = bundle.Results.of(state)
        parts = zip(claimed.__struct_fields__, astuple(claimed), astuple(recomputed), strict=True)
        for part, theirs, ours in parts:
            if theirs != ours:
                cause = "the {part} in the file is not what its events come to"
                raise Fault("other_results", cause, part=part)
        self._report.name = read(state.name)
        final = standings_view(state, read).final
        self._report.champions = [row.name for row in final if row.rank == 1]

    def _check_signature(self) -> None:
        last = self._lines.take(bundle.Signature)
        if last is None and self._lines.next is None:
            cause = "the file is cut short: its signature is missing"
            raise Fault("cut_short", cause, line=self._lines.number)
        if last is None or self._lines.next is not None:
            raise self._out_of_place()
        message = bundle.signed_message(self._lines.digest)
        if not is_signed(self._public_key, message, last.signature):
            cause = "the signature does not match: the file was changed after it was exported"
            raise Fault("wrong_signature", cause)

    def _out_of_place(self) -> Fault:
        return Fault("out_of_place", "line {line} is out of place", line=self._lines.number)

    def _sum_up(
        self, actors: dict[str, bundle.ActorLine], read: Reader, unchecked: list[Remark]
    ) -> None:
        report, agreeing = self._report, self._receipts.agreeing
        report.statements = [_spelt_out(it, read) for it in agreeing if isinstance(it, Statement)]
        report.receipts = len(agreeing) - len(report.statements)
        for told, is_since in self._interventions.told(actors, read, self._receipts.witnessed):
            report.interventions.append(told)
            report.since_receipts += [told] if is_since else []
        report.warnings += self._actors.late_uses.values()
        report.seeds, report.commitments = self._chance.seeds, self._chance.commitments
        report.contributions = self._chance.contributions
        report.limits = list(self._limits(unchecked))
        report.not_established = [limit.detail for limit in report.limits]

    def _limits(self, unchecked: list[Remark]) -> Iterator[Remark]:
        if not self._keys:
            claim = "that the key is the club's: anyone can sign a file (give --key)"
            yield Remark.of("no_key", claim)
        if self._receipts.agreeing:
            claim = "that nothing was rewritten beyond what the receipts given cover"
            yield Remark.of("beyond_receipts", claim)
        else:
            claim = "that the operator did not rewrite and sign it all again (give a --receipt)"
            yield Remark.of("no_receipt", claim)
        yield from unchecked
        yield from self._chance.limits()
        if self._report.hand_draws:
            claim = "that the draws made by hand were left to chance: no seed repeats them"
            yield Remark.of("hand_draws", claim)
        if self._withheld:
            claim = "what is withheld until drawn or settled: {streams}"
            yield Remark.of("withheld", claim, streams=", ".join(sorted(self._withheld)))


class _Texts(dict[TextRef, str]):
    """A forged event can hold anything in the place of a `ref`."""

    def __missing__(self, ref: TextRef) -> str:
        raise _no_text(ref)


def _no_text(ref: str) -> Fault:
    return Fault("text_missing", "{ref} is referred to, but is not in the file", ref=ref[:80])


def _spelt_out(it: Statement, read: Reader) -> ReportedStatement:
    players = tuple(read(TextRef(ref)) for ref in it.players)
    names = side_names(it, read)
    return ReportedStatement(it.match, it.seq, names, players, it.games, it.stones, it.winner)


def _from_hex(text: str) -> bytes:
    try:
        return bytes.fromhex(text)
    except ValueError as error:
        raise Fault("not_hexadecimal", "{text!r} is not hexadecimal", text=text[:80]) from error
