"""A board is a match as a bystander sees it, whoever asks, with its sides' names and a title."""

from mus.app.core.context import RequestContext
from mus.app.core.lookup import FoundMatch, names_in
from mus.app.core.service import Service
from mus.app.displays.feeds.tables import look_at_table, readable_table
from mus.app.matches.queries import readable_match, show_match
from mus.app.tournaments.queries import readable_tournament
from mus.rules.series import wins
from mus.rules.terms import SIDES
from mus.rules.text import Json
from mus.rules.views.viewer import Viewer
from mus.tournament.state import Fixture, Tournament
from mus.tournament.views import fixture_view

FREE = "free"
"""The status of a table without a match."""

_ORDER = {"playing": 0, "scheduled": 1, "finished": 2, "settled": 2}


def match_board(context: RequestContext, match_id: str) -> Json:
    return board_of(context.service, readable_match(context, match_id))


def table_board(context: RequestContext, tournament_id: str, table: int) -> Json:
    tournament = readable_table(context, tournament_id, table)
    if found := look_at_table(context.service, tournament, table).found:
        return board_of(context.service, found)
    title = names_in(context.service, tournament)(tournament.name)
    return {"title": title, "table": table, "status": FREE}


def tournament_boards(
    context: RequestContext, tournament_id: str, limit: int | None = None
) -> list[Json]:
    """Those in play, by table; then those to come; then those that are over."""
    tournament = readable_tournament(context, tournament_id)
    return boards_of(context.service, tournament, in_order(tournament)[:limit])


def in_order(tournament: Tournament) -> list[Fixture]:
    def place(fixture: Fixture) -> tuple[int, bool, int]:
        table = fixture.table if fixture.live else None
        return _ORDER[fixture.status], table is None, table or fixture.number

    return sorted((f for f in tournament.fixtures.values() if f.status != "void"), key=place)


def boards_of(service: Service, tournament: Tournament, fixtures: list[Fixture]) -> list[Json]:
    """Only matches in play have their streams read: the tournament knows enough of the rest."""
    playing = service.matches.several(f.id for f in fixtures if f.status == "playing")
    return [
        board_of(service, FoundMatch(playing[fixture.id], tournament))
        if fixture.id in playing
        else _from_fixture(service, tournament, fixture)
        for fixture in fixtures
    ]


def board_of(service: Service, found: FoundMatch) -> Json:
    match = show_match(service, found, Viewer())
    if found.tournament is None or found.fixture is None:
        names = [" / ".join(p["name"] for p in match["players"][side::2]) for side in SIDES]
        return match | {"title": "", "names": names}
    listed = _from_fixture(service, found.tournament, found.fixture)
    return match | {"title": listed["title"], "names": listed["names"]}


def _from_fixture(service: Service, tournament: Tournament, fixture: Fixture) -> Json:
    read = names_in(service, tournament)
    board: Json = fixture_view(tournament, fixture, read) | {"title": read(tournament.name)}
    board["stones"] = (board["finished_games"] or [[0, 0]])[-1]
    if fixture.rules.vacas_to_win > 1:
        vacas = board["finished_vacas"]
        board["vacas"] = list(wins(vacas, fixture.rules.games_to_win))
        board["games"] = vacas[-1] if vacas else board["games"]
    return board


def stones_on(board: Json) -> list[int] | None:
    """None for a result that was entered without them."""
    decided = board["status"] in ("finished", "settled")
    return None if decided and not board["finished_games"] else list(board["stones"])
