"""Give each club one text however it is typed, since a draw compares references."""

import unicodedata

from mus.app.core.lookup import names_in
from mus.app.core.texts import ERASED
from mus.app.core.unit_of_work import UnitOfWork
from mus.rules.text import TextRef
from mus.tournament.state import Tournament

_ACCENTS = range(0x300, 0x370)


class Clubs:
    def __init__(self, unit: UnitOfWork, tournament: Tournament, but: str | None = None) -> None:
        """`but` leaves a pair out, so that a club's only pair can spell it anew."""
        self._unit = unit
        read = names_in(unit.service, tournament)
        clubs = (pair.club for pair in tournament.pairs.values() if pair.club and pair.id != but)
        self._known = {_key(read(club)): club for club in clubs if read(club) != ERASED}

    def ref(self, name: str | None) -> TextRef | None:
        if name is None:
            return None
        if _key(name) not in self._known:
            self._known[_key(name)] = self._unit.text(name)
        return self._known[_key(name)]


def _key(name: str) -> str:
    """The name without case, accents, spaces or punctuation."""
    letters = unicodedata.normalize("NFKD", name.casefold())
    kept = (
        x for x in letters if ord(x) not in _ACCENTS and unicodedata.category(x)[0] not in "PZC"
    )
    return "".join(kept) or name
