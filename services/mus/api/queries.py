"""The query strings that several routes take, once their schemas have passed them."""

from msgspec import Struct

from mus.app.tournaments.entry_lists.choices import ListChoices
from mus.app.tournaments.signups.lists import BookChoices


class AsOf(Struct, frozen=True):
    at: int | None = None
    """The `seq` as of which to read; None for now."""


class StandingsWanted(AsOf, frozen=True):
    reasons: bool = False


class Rehearsal(Struct, frozen=True):
    dry_run: bool = False


class ImportOptions(ListChoices, frozen=True, kw_only=True):
    dry_run: bool = False
    skip_entered: bool = False


class BookImportOptions(BookChoices, frozen=True, kw_only=True):
    dry_run: bool = False


class Revocation(Struct, frozen=True):
    cascade: bool = False
