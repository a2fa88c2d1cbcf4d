"""What a token is for, in words that its holder knows."""

from mus.app.finding import find_match, find_tournament, names_at, names_in
from mus.app.ids import is_tournament
from mus.app.service import Service
from mus.rules.text import Json
from mus.store.grants import Grant
from mus.tournament.view import pair_view


def describe(service: Service, grant: Grant) -> Json:
    facts: Json = {"id": grant.id, "role": grant.role, "table": grant.table}
    if grant.scope is None:
        return facts | {"where": None, "pair": None}
    if not is_tournament(grant.scope):
        found = find_match(service, grant.scope)
        read = names_at(service, found)
        players = ", ".join(read(player.name) for player in found.match.players)
        return facts | {"where": players, "pair": None}
    tournament = find_tournament(service, grant.scope).now
    read = names_in(service, tournament)
    pair = pair_view(tournament, grant.pair, read)["name"] if grant.pair else None
    return facts | {"where": read(tournament.name), "pair": pair}
