"""Give each club one text however it is typed, since a draw compares references."""

import unicodedata
from collections.abc import Callable

from mus.app.core.lookup import names_in
from mus.app.core.texts import ERASED
from mus.app.core.tournament_writer import TournamentWriter
from mus.app.core.unit_of_work import UnitOfWork
from mus.rules.text import TextRef
from mus.tournament.commands import AmendPair
from mus.tournament.state import Tournament

_ACCENTS = range(0x300, 0x370)


class Clubs:
    """Overlooks only case, unless a stage asks to keep clubs apart: programs read labels back."""

    def __init__(self, unit: UnitOfWork, tournament: Tournament, but: str | None = None) -> None:
        """`but` leaves a pair out, so that a club's only pair can spell it anew."""
        self._unit = unit
        read = names_in(unit.service, tournament)
        clubs = (pair.club for pair in tournament.pairs.values() if pair.club and pair.id != but)
        loosely = any(stage.keep_clubs_apart for stage in tournament.stages)
        self._key: Callable[[str], str] = _letters if loosely else str.casefold
        self._known = {
            self._key(read(club)): club for club in reversed([*clubs]) if read(club) != ERASED
        }

    def ref(self, name: str | None) -> TextRef | None:
        if name is None:
            return None
        if (key := self._key(name)) not in self._known:
            self._known[key] = self._unit.text(name)
        return self._known[key]


def merge_clubs(unit: UnitOfWork, writer: TournamentWriter) -> None:
    """Give one spelling to the labels that a changed plan takes for one club."""
    clubs, read = Clubs(unit, writer.state), names_in(unit.service, writer.state)
    for pair in writer.state.listed_pairs:
        if (
            pair.club
            and read(pair.club) != ERASED
            and (club := clubs.ref(read(pair.club))) != pair.club
        ):
            writer.decide(AmendPair(pair.id, club=club))


def _letters(name: str) -> str:
    """The name without case, accents, spaces or punctuation."""
    letters = unicodedata.normalize("NFKD", name.casefold())
    kept = (
        x for x in letters if ord(x) not in _ACCENTS and unicodedata.category(x)[0] not in "PZC"
    )
    return "".join(kept) or name
