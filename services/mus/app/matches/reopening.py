"""Take back a match's result, walkover or latest ruling."""

from dataclasses import replace
from typing import cast

from msgspec.structs import asdict

from mus.app.access import roles
from mus.app.core.context import RequestContext
from mus.app.core.handler import perform
from mus.app.core.ids import is_friendly, match_scope
from mus.app.core.lookup import FoundMatch
from mus.app.core.unit_of_work import UnitOfWork
from mus.app.matches.corrections import Correction
from mus.app.matches.friendlies import create_friendly
from mus.app.matches.queries import ServedMatch, committed_match
from mus.app.matches.requests import NewFriendly
from mus.app.matches.writer import MatchWriter
from mus.rules.commands import Command, Reopen, Rule, Void
from mus.rules.refusal import Conflict
from mus.rules.ruleset import RuleOptions
from mus.rules.state import Match
from mus.rules.text import TextRef
from mus.tournament.commands import ConcludeFixture

_OVER = ("finished", "settled")


def reopen_match(context: RequestContext, match_id: str, request: Correction) -> ServedMatch:
    """Give the match that the pairs are to play: this one, or the one that replaces it."""
    scope = match_scope(match_id)
    roles.require_organiser(context, scope)
    committed = perform(context, scope, lambda unit: reopen(unit, match_id, request))
    served = committed_match(context, committed, committed.result)
    return (
        _replace_friendly(context, served)
        if is_friendly(scope) and served.status == "void"
        else served
    )


def reopen(unit: UnitOfWork, match_id: str, request: Correction) -> str:
    writer, reason = MatchWriter(unit, match_id), unit.optional_text(request.reason)
    match, tournament = writer.found.match, writer.tournament
    _require_both_pairs(writer.found)
    if match.void or not (match.outcome and match.mode == "dealt"):
        writer.decide(_taking_back(match, reason), request)
    elif tournament:
        tournament.decide(ConcludeFixture(match_id, None, reason, request.void, request.keep_draw))
    else:
        writer.decide(Void(reason))
    return tournament.make_playable(match_id, reason) if tournament else match_id


def _taking_back(match: Match, reason: TextRef | None) -> Command:
    """Reopen the match; or, if play has gone on since a game was awarded, revoke that game."""
    if match.last_verdict is None and match.score.awards and not match.over:
        return Rule("revoke_game", match.score.awards[-1].side, reason=reason)
    return Reopen(reason)


def _require_both_pairs(found: FoundMatch) -> None:
    tournament, fixture = found.tournament, found.fixture
    if (
        tournament
        and fixture
        and fixture.status in _OVER
        and {*fixture.pairs} & {*tournament.withdrawn}
    ):
        raise Conflict("pair_withdrawn", "a pair of this match has withdrawn: take it back first")


def _replace_friendly(context: RequestContext, void: ServedMatch) -> ServedMatch:
    """Create the same friendly anew. That is another scope, so it is a write of its own."""
    key = context.idempotency_key and f"{context.idempotency_key}+"
    first, second, third, fourth = (player.name for player in void.players)
    again = NewFriendly((first, second, third, fourth), cast(RuleOptions, asdict(void.rules)))
    return create_friendly(replace(context, idempotency_key=key), again)
