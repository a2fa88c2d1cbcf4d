"""Hold an export's draws and shuffles to the commitments and the entropy that phones kept."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Literal

from msgspec import Struct

from mus.audit.commitments import Commitment, Contribution, stored_entropy
from mus.audit.faults import Fault, Remark
from mus.audit.histories import CheckedMatch, TournamentStep
from mus.audit.signing import is_signed
from mus.rules.events import SeatClaimed
from mus.tournament import events as e
from mus.tournament.state import Tournament

ChanceEvidence = Commitment | Contribution
SeedKind = Literal["sealed", "called_number", "by_seeding", "by_hand"]


class ReportedSeed(Struct, frozen=True):
    """A seed, and the kind of the draw that revealed it."""

    number: int
    kind: SeedKind
    commitment: str
    called_number: int | None
    kept: bool
    """Whether a signed commitment to it was given."""


class ChanceCheck:
    def __init__(self, public_key: bytes, kept: Iterable[ChanceEvidence]) -> None:
        self._open: dict[str, set[Commitment]] = defaultdict(set)
        self._given: dict[str, list[Contribution]] = defaultdict(list)
        self._unused: list[Contribution] = []
        self._unwitnessed = 0
        self._without_lots: set[int] = set()
        self.seeds: list[ReportedSeed] = []
        self.commitments = 0
        self.contributions = 0
        for each in dict.fromkeys(kept):
            signed = each.signed if isinstance(each, Contribution) else each
            if not is_signed(public_key, signed.message(), signed.signature):
                cause = "the commitment for {stream} is not signed by this file's key"
                raise Fault("commitment_not_signed", cause, stream=signed.stream)
            self._open[signed.stream].add(signed)
            if isinstance(each, Contribution):
                self._given[signed.stream].append(each)

    def follow(self, step: TournamentStep) -> None:
        event, state = step.event, step.after
        if isinstance(event, e.TournamentStarted | e.TournamentAdvanced):
            if len(state.revealed) > len(step.before.revealed):
                self._check_seed(event, state)
        elif isinstance(event, e.RoundDrawn):
            version = state.drawn[event.stage].method.draw_version
            if version == 1 and event.round > 1:
                self._without_lots.add(event.stage)

    def _check_seed(
        self, event: e.TournamentStarted | e.TournamentAdvanced, state: Tournament
    ) -> None:
        number, seed = len(state.revealed), state.revealed[-1]
        kept = {each for each in self._open[state.id] if each.number == number}
        if any(each.commitment != seed.commitment for each in kept):
            raise _contradicted(state.id, "the draw was made from another secret")
        self._open[state.id] -= kept
        self.commitments += len(kept)
        kind = _kind(event, state)
        self.seeds.append(
            ReportedSeed(number, kind, seed.commitment, seed.called_number, bool(kept))
        )

    def check_match(self, match: CheckedMatch) -> None:
        made = {state.dealer.commitment for state in match.states if state.dealer}
        kept = self._open.pop(match.stream, set())
        if any(each.commitment not in made for each in kept):
            raise _contradicted(match.stream, "the match never had that secret")
        self.commitments += len(kept)
        counted = 0
        for given in self._given.pop(match.stream, ()):
            _check_claim(given, match)
            if _was_shuffled_in(given, match):
                counted += 1
            else:
                self._unused.append(given)
        self.contributions += counted
        self._unwitnessed += not counted and any(it.dealer and it.deals for it in match.states)

    def check_none_is_left(self, tournament: Tournament | None) -> None:
        """Call this last, so that "not yet" is never said of a file that is wrong."""
        for kept in (each for stream in self._open.values() for each in stream):
            if not (tournament and _is_of_a_redraw_never_made(kept, tournament)):
                raise Fault(
                    "commitment_not_checkable",
                    "the commitment for {stream} cannot be checked: its secret is not in this"
                    " file. Ask for a later export of that tournament or friendly; if none ever"
                    " holds it, its history is being hidden",
                    stream=kept.stream,
                )

    def limits(self) -> Iterator[Remark]:
        for seed in self.seeds:
            yield from _limits_of(seed)
        for stage in sorted(self._without_lots):
            claim = "that stage {stage}'s later rounds were not picked among equally good ones"
            yield Remark.of("no_pairing_lots", claim + ": its draw is of version 1", stage=stage)
        if self._unwitnessed:
            claim = "that the operator did not choose the cards of the dealt matches ({count})"
            why = " for which no phone's evidence counts"
            yield Remark.of("no_contribution", claim + why, count=self._unwitnessed)
        for given in self._unused:
            yield Remark.of(
                "entropy_unused",
                "that the entropy kept for seat {seat} of {stream} had a part in any shuffle: the"
                " seat went to another phone, was freed or was taken late, or nothing was dealt",
                stream=given.signed.stream,
                seat=given.seat,
            )


def _kind(event: e.TournamentStarted | e.TournamentAdvanced, state: Tournament) -> SeedKind:
    if event.by_hand:
        return "by_hand"
    if isinstance(event, e.TournamentStarted) and state.draw == "seeded":
        return "by_seeding"
    return "sealed" if event.called_number is None else "called_number"


def _limits_of(seed: ReportedSeed) -> Iterator[Remark]:
    if not seed.kept:
        claim = "that seed {number} is the one sealed beforehand: compare its commitment"
        yield Remark.of("no_commitment", claim + " with the one shown", number=seed.number)
    if seed.called_number is None:
        claim = "that the operator did not choose seed {number}: no number was called"
        yield Remark.of("no_called_number", claim, number=seed.number)
    else:
        claim = "that {called} was the number called in the hall, and could not be guessed"
        yield Remark.of("called_number", claim, called=seed.called_number)


def _check_claim(given: Contribution, match: CheckedMatch) -> None:
    """The entropy must have been taken under the commitment that it was made for."""
    claimed = given.seat, stored_entropy(given.entropy)
    under = {
        state.dealer.commitment
        for event, state in zip(match.events, match.states, strict=True)
        if isinstance(event, SeatClaimed) and state.dealer
        if (event.seat, event.entropy) == claimed
    }
    if under - {given.signed.commitment}:
        raise _contradicted(match.stream, "the seat's entropy was mixed with another secret")
    if given.seated and not under:
        cause = "the phone took seat {seat} of {stream}, but its entropy is not in the history"
        raise Fault("entropy_replaced", cause, stream=match.stream, seat=given.seat)


def _was_shuffled_in(given: Contribution, match: CheckedMatch) -> bool:
    """Whether every deal had it. No claim after the first deal changes the seed."""
    own = given.seat, stored_entropy(given.entropy)
    dealers = {state.dealer for state in match.states if state.dealer and state.deals}
    return bool(dealers) and all(
        each.commitment == given.signed.commitment and own in enumerate(each.entropy)
        for each in dealers
    )


def _is_of_a_redraw_never_made(kept: Commitment, state: Tournament) -> bool:
    is_next = (kept.stream, kept.number) == (state.id, len(state.revealed) + 1)
    return is_next and state.awaits_redraw and state.status == "finished"


def _contradicted(stream: str, why: str) -> Fault:
    cause = "the commitment for {stream} is contradicted: " + why
    return Fault("commitment_contradicted", cause, stream=stream)
