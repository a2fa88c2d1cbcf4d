"""Check each event against its actor's rights, and each actor against the grants on record."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

from mus.audit.bundle import ActorLine
from mus.audit.chain import Record
from mus.audit.faults import Fault, Remark
from mus.audit.histories import CheckedMatch, TournamentStep
from mus.audit.rights import RIGHTS, Circumstances, Holder, Holders, MatchAct, TournamentAct
from mus.rules import events as m
from mus.rules.replay import commands_of
from mus.tournament import events as t

_SERVERS_OWN = ("admin", "secretary", "worker")
"""Roles that are granted outside any tournament, so that its history cannot record them."""


class ActorCheck:
    """An export names its actors last, so what each event demands of its own is kept until then."""

    def __init__(self) -> None:
        self._known = Circumstances()
        self._demands: dict[tuple[str, Holders], Record] = {}
        """The first event that needed this actor to be one of these."""
        self._granted: dict[str, Holder] = {}
        self._granted_in: dict[str, int] = {}
        self._revoked_at: dict[str, str] = {}
        self._all_on_record = False
        self._cause: Record | None = None
        self._tournament = ""
        self.late_uses: dict[str, Remark] = {}

    def follow(self, step: TournamentStep) -> None:
        record, event = step.record, step.event
        if not step.is_cause:
            self._check_follows(record)
        elif record.actor in self._revoked_at:
            cause = "is by {actor}, a token that had been revoked"
            raise Fault("revoked_actor", cause, record.place, actor=record.actor)
        else:
            self._demand(TournamentAct(record, event, step.before, self._known))
        self._known.follow(step)
        if isinstance(event, t.TournamentCreated):
            self._tournament, self._all_on_record = event.id, event.history_version > 1
        elif isinstance(event, t.TokensGranted):
            for grant in event.grants:
                self._granted.setdefault(
                    grant.id, Holder(grant.role, grant.table or grant.pair or "")
                )
                self._granted_in.setdefault(grant.id, record.version)
        elif isinstance(event, t.TokensRevoked):
            self._revoked_at |= dict.fromkeys(event.ids, record.at)

    def follow_match(self, match: CheckedMatch) -> None:
        _, records, events, states = match
        causes = [0, *(index for index, _ in commands_of(events)), len(events)]
        decided_at, seated = "", dict[int, str]()
        for first, end in pairwise(causes):
            record, before = records[first], states[max(first - 1, 0)]
            decides = states[end - 1].revision != before.revision
            changes = decides and before.outcome is not None
            self._demand(MatchAct(record, events[first], before, changes, decided_at, self._known))
            for each in records[first + 1 : end]:
                self._check_follows(each)
            decided_at = max(decided_at, record.at) if decides else decided_at
            self._note_late_use(record)
            self._note_grants(record, events[first], seated)

    def check(self, lines: Iterable[ActorLine]) -> Iterator[Remark]:
        """Raise a Fault for an event that its actor had no right to, and say what is unchecked."""
        tokens = {line.id: self._token(line) for line in lines}
        for (actor, holders), record in self._demands.items():
            if (token := tokens.get(actor)) is None:
                cause = "is by {actor}, who has no actor line: their rights cannot be checked"
                raise Fault("actor_missing", cause, record.place, actor=actor)
            if not any(holder.admits(token) for holder in holders):
                cause = "is a {type} that {actor}, with the role {role}, had no right to"
                facts = {"type": record.type, "actor": actor, "role": token.role}
                raise Fault("no_right", cause, record.place, **facts)
            if self._all_on_record and not self._was_granted(token, record):
                cause = "is by {actor}, a token that the history had not granted"
                raise Fault("never_granted", cause, record.place, actor=actor)
        return self._limits(tokens.values())

    def _limits(self, tokens: Iterable[Holder]) -> Iterator[Remark]:
        if self._all_on_record or not self._demands:
            return
        yield Remark.of(
            "grants_not_recorded",
            "which tokens were granted or revoked: the history began before that was recorded,"
            " so the actors' roles are the server's word",
        )
        # A friendly's table has no number.
        bound = ("table", "pair", "seat") if self._tournament else ("seat",)
        if any(token.subject is None and token.role in bound for token in tokens):
            yield Remark.of(
                "subjects_unknown",
                "that each table, pair and seat kept to its own matches: the file gives only roles",
            )

    def _demand(self, act: TournamentAct | MatchAct) -> None:
        self._cause = act.record
        self._demands.setdefault((act.record.actor, RIGHTS[type(act.event)](act)), act.record)

    def _check_follows(self, record: Record) -> None:
        if self._cause is None or record.actor != self._cause.actor:
            cause = "has another actor than the event that it follows from"
            raise Fault("other_actor", cause, record.place)

    def _note_grants(self, record: Record, event: m.Event, seated: dict[int, str]) -> None:
        match event:
            case m.MatchOpened(grant=str(grant), pairs=None):
                self._granted[grant], self._all_on_record = Holder("table", ""), True
            case m.SeatClaimed(seat, grant=str(grant)):
                self._granted.setdefault(grant, Holder("seat", seat, record.stream))
                seated[seat] = grant
            case m.SeatGivenBack(seat) | m.SeatReopened(seat) if seat in seated:
                self._revoked_at[seated.pop(seat)] = record.at

    def _note_late_use(self, record: Record) -> None:
        """Only the clock orders a move and a revocation, and the two may race. So nothing fails."""
        revoked_at = self._revoked_at.get(record.actor)
        if revoked_at and record.at > revoked_at and record.actor not in self.late_uses:
            self.late_uses[record.actor] = Remark.of(
                "used_after_revocation",
                "event {version} of {stream} is by {actor}, and dated after that token was revoked",
                stream=record.stream,
                version=record.version,
                actor=record.actor,
            )

    def _token(self, line: ActorLine) -> Holder:
        subject = line.seat if line.role == "seat" else line.table or line.pair
        claimed, granted = Holder(line.role, subject), self._granted.get(line.id)
        if (line.role == "worker") != (line.id == "worker") or (
            granted and not granted.admits(claimed)
        ):
            cause = "the actor line of {actor} gives it other rights than it was granted"
            raise Fault("actor_misdescribed", cause, actor=line.id)
        return granted or claimed

    def _was_granted(self, token: Holder, record: Record) -> bool:
        if token.role in _SERVERS_OWN:
            return True
        if record.stream != self._tournament:
            return record.actor in self._granted
        # A seat is granted in its match, which may be withheld.
        granted_in = self._granted_in.get(record.actor, record.version)
        return token.role == "seat" or granted_in < record.version
