"""Point out a substitution that regulations often forbid. Whether it stands is the organiser's."""

from collections.abc import Hashable, Iterator

from mus.app.core.texts import ERASED
from mus.app.tournaments.duplicates import EntryWarning, warning, warnings_about
from mus.app.tournaments.entry_lists.cells import folded
from mus.app.tournaments.entry_lists.roster import pair_key
from mus.rules.text import Reader
from mus.tournament.pair import Pair
from mus.tournament.state import Tournament
from mus.tournament.views import pair_name


def warnings_about_substitute(
    tournament: Tournament, pair_id: str, substitute: str, read: Reader
) -> list[EntryWarning]:
    pair = tournament.pairs[pair_id]
    name = next(read(player.name) for player in pair.players if player.id == substitute)
    warnings = [
        warning("played_for_another_pair", name, pair_name(other, read))
        for other in _pairs_played_for(tournament, name, read)
        if other.id != pair_id
    ]
    if {player.id for player in pair.former_players} >= {*pair.entered_players}:
        warnings.append(warning("both_players_replaced", name, pair_name(pair, read)))
    return warnings + warnings_about(tournament, [pair_id], read)


def _pairs_played_for(tournament: Tournament, name: str, read: Reader) -> Iterator[Pair]:
    for pair in tournament.listed_pairs if name != ERASED else ():
        members = (*pair.known_players, *pair.former_players)
        namesakes = {each.id for each in members if _key(read(each.name)) == _key(name)}
        if namesakes and not namesakes.isdisjoint(_who_played(tournament, pair)):
            yield pair


def _who_played(tournament: Tournament, pair: Pair) -> Iterator[str]:
    """The ids of all who have sat in one of the pair's matches. A walkover seats nobody."""
    for fixture in tournament.path(pair.id):
        result = fixture.outcome or fixture.provisional
        if not (result and result.absent):
            yield from (player.id for player in fixture.lineup or ())
            yield from (relief.substitute.id for relief in fixture.reliefs)


def _key(name: str) -> Hashable:
    return pair_key([folded(name)])
