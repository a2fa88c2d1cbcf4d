"""Begin a tournament as a copy of an earlier one: its settings, and its pairs if asked."""

from collections.abc import Iterator
from typing import cast

from msgspec import Struct
from msgspec.structs import asdict, replace

from mus.app.access import roles
from mus.app.core.context import RequestContext
from mus.app.core.lookup import names_in
from mus.app.core.texts import ERASED
from mus.app.tournaments.queries import readable_tournament, show_tournament
from mus.app.tournaments.requests import NewPair, NewTournament
from mus.app.tournaments.setup import CreatedTournament, create_tournament
from mus.app.tournaments.signups.terms import TermsChange
from mus.rules.ruleset import RuleOptions
from mus.rules.text import Reader, TextRef
from mus.tournament.pair import Pair
from mus.tournament.signup import SignupTerms
from mus.tournament.views.overview import TournamentView


class CopyRequest(Struct, frozen=True):
    name: str
    pairs: bool = False


def copy_tournament(
    context: RequestContext, tournament_id: str, request: CopyRequest
) -> CreatedTournament:
    """Nothing is shared with the source: the copy has its own seed, texts and tokens.

    A secretary's copy goes to their own association, whoever holds the source.
    """
    own = roles.require_creator(context)
    source = readable_tournament(context, tournament_id)
    read = names_in(context.service, source)
    pairs = list(_entries(source.listed_pairs, read)) if request.pairs else []
    settings = _settings(show_tournament(context.service, source), request.name)
    return create_tournament(
        context, replace(settings, association=own or settings.association), pairs
    )


def _settings(source: TournamentView, name: str) -> NewTournament:
    """All but the dates, and whatever has been erased."""
    terms = source.signup
    return NewTournament(
        name=name,
        stages=tuple(replace(stage, name=_unless_erased(stage.name)) for stage in source.stages),
        rules=cast(RuleOptions, asdict(source.rules)),
        tables=source.tables,
        draw=source.draw,
        auto_advance=source.auto_advance,
        private=source.private,
        reporting=source.reporting,
        timezone=source.timezone or "",
        signup=_undated(terms) if terms else None,
        association=source.association,
        venue=_unless_erased(source.venue),
        description=_unless_erased(source.description),
    )


def _undated(terms: SignupTerms) -> TermsChange:
    """A sign-up that had a deadline stays shut, for the organiser to give it a new one."""
    is_open = terms.open and terms.closes_at is None
    return TermsChange(**asdict(replace(terms, open=is_open, closes_at=None)))


def _entries(pairs: list[Pair], read: Reader) -> Iterator[NewPair]:
    """Each pair as it stands. One with an erased player is left out: that person has gone."""

    def text(ref: TextRef | None) -> str | None:
        return _unless_erased(ref and read(ref))

    for pair in pairs:
        first, second = (text(player.name) for player in pair.players)
        if first and second:
            players = None if pair.unnamed else (first, second)
            reserve = text(pair.reserve.name) if pair.reserve else None
            yield NewPair(players, text(pair.name), text(pair.club), pair.seed, pair.group, reserve)


def _unless_erased(text: str | None) -> str | None:
    return None if text == ERASED else text
