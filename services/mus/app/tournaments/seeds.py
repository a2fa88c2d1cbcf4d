"""Commit to the seed of a tournament's next draw, and show those that it has revealed."""

from msgspec import Struct

from mus.app.access.keys import Keys
from mus.app.core.context import RequestContext
from mus.app.core.mirrored import is_mirror
from mus.app.core.service import Service
from mus.app.tournaments.queries import readable_tournament
from mus.audit.commitments import Commitment
from mus.rules.shuffle import commitment_to
from mus.tournament.seeds import RevealedSeed
from mus.tournament.state import Tournament


class SeedsView(Struct, frozen=True):
    next: Commitment | None
    revealed: tuple[RevealedSeed, ...]


def get_seeds(context: RequestContext, tournament_id: str) -> SeedsView:
    tournament = readable_tournament(context, tournament_id)
    return SeedsView(next_commitment(context.service, tournament), tournament.revealed)


def next_commitment(service: Service, tournament: Tournament) -> Commitment | None:
    if not tournament.awaits_seed or is_mirror(service, tournament.id):
        return None
    commitment = commitment_to(next_secret(service.keys, tournament))
    return service.keys.commitment(tournament.id, len(tournament.revealed) + 1, commitment)


def next_secret(keys: Keys, tournament: Tournament) -> str:
    """The secret of the next seed.

    A redraw's is derived from the server's key. So it is fixed beforehand, yet is in no event
    that an export or a preview could show.
    """
    if not tournament.revealed:
        return tournament.seed
    return keys.derive("redraw", f"{tournament.id}:{tournament.seed}".encode()).hex()
