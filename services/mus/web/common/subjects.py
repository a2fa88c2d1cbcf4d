"""What a shared page is about: who may see it, what can change it, and whether it has changed."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass

from mus.app.core.context import RequestContext
from mus.app.core.lookup import FoundMatch
from mus.web.common.tournament_page import TournamentPage


@dataclass(frozen=True)
class Subject:
    context: RequestContext
    """Of a caller who has been found to have access."""
    scope: str
    private: bool
    versions: Mapping[str, int]
    """The streams that can change it."""
    stamp: object
    """Equal stamps give equal pages, but for the read models of `page`."""
    page: TournamentPage | None = None
    audience: Hashable = None
    """Sets apart the readers who are shown something else at the same address."""
    secret: bool = False
    """It shows what others may not know, although it is not private."""
    fleeting: bool = False
    """Time alone will change it."""
    urgent: bool = False
    """It is small and must follow each tap, so it does not wait among the large pages."""


def tournament_subject(page: TournamentPage, audience: Hashable = None) -> Subject:
    state = page.state
    versions = {state.id: state.seq}
    return Subject(page.context, state.id, state.private, versions, state.seq, page, audience)


def versions_of(found: FoundMatch) -> dict[str, int]:
    around = {found.scope: found.tournament.seq} if found.tournament else {}
    return around | {found.id: found.snapshot.version}
