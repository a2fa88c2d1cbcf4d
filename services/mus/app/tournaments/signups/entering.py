"""Enter the accepted sign-ups as pairs. Only now do their names become history, and public."""

from collections.abc import Collection

from msgspec import Struct

from mus.app.access.organising import organise
from mus.app.core.context import RequestContext
from mus.app.core.paging import Listing
from mus.app.core.tournament_writer import TournamentWriter
from mus.app.core.unit_of_work import UnitOfWork
from mus.app.tournaments import entries
from mus.app.tournaments.duplicates import EntryWarning
from mus.app.tournaments.requests import NewPair
from mus.app.tournaments.signups.book import Party
from mus.app.tournaments.signups.keeping import changing_book


class SignupChoice(Struct, frozen=True):
    only_present: bool = False


class EnteredSignups(Listing[entries.EnteredPair], frozen=True, kw_only=True):
    warnings: list[EntryWarning]


def enter_signups(
    context: RequestContext, tournament_id: str, choice: SignupChoice
) -> EnteredSignups:
    def work(unit: UnitOfWork, writer: TournamentWriter) -> dict[str, str]:
        """Give the id of each new pair, with that of the grant which has become its own."""
        with changing_book(unit.service, writer.state) as book:
            parties = book.to_enter(only_present=choice.only_present)
            pairs = entries.add_pairs(unit, writer, list(map(_as_pair, parties)))
            book.tournament = writer.state
            entered = dict(zip(pairs, parties, strict=True))
            owners = {signup.id: pair for pair, party in entered.items() for signup in party}
            for signup_id, pair in owners.items():
                book.change(signup_id, pair=pair)
        unit.give_to_pairs(owners)
        return {pair: party[0].id for pair, party in entered.items()}

    committed = organise(context, tournament_id, work)
    return EnteredSignups(
        entries.with_tokens(context, committed), warnings=entries.warnings_of(context, committed)
    )


def take_back(unit: UnitOfWork, writer: TournamentWriter, pairs: Collection[str]) -> None:
    """Make sign-ups again of those that became these pairs, with their places and links.

    Call it before the pairs are removed, or their places would go to those who wait.
    """
    with changing_book(unit.service, writer.state) as book:
        entered = [signup.id for signup in book.signups.values() if signup.pair in pairs]
        for signup_id in entered:
            book.change(signup_id, pair=None)
    unit.service.grants.take_from_pairs(entered)


def _as_pair(party: Party) -> NewPair:
    first, last = party[0], party[-1]
    players = [player for signup in party for player in signup.players]
    return NewPair(
        players=(players[0], players[1]) if players else None,
        name=first.name or last.name,
        club=first.club or last.club,
        seed=first.seed,
        group=first.group,
        reserve=first.reserve or last.reserve,
    )
