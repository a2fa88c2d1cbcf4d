"""Routes for seasons and their rankings."""

from flask import Response
from msgspec import Struct

from mus.api.operations import FILE, TEXT
from mus.api.routes.associations import A
from mus.api.routes.scoreboards import FeedOptions
from mus.api.routing import Routes
from mus.app.associations.seasons import defining, rankings
from mus.app.associations.seasons.defining import SeasonTournament, SeasonView
from mus.app.associations.seasons.sheets import ranking_sheet
from mus.app.core.context import RequestContext
from mus.app.core.paging import Listing, Page
from mus.app.displays.feeds.formats import MEDIA_TYPES, Format, Style
from mus.app.displays.feeds.seasons import season_feed
from mus.app.tournaments.spreadsheets.writing import CSV_TYPE, XLSX_TYPE
from mus.association.seasons.ranking import Ranked
from mus.http.responses import download, file_reply
from mus.schemas import seasons as schemas
from mus.schemas.common import page_of
from mus.schemas.queries import PageQuery
from mus.schemas.seasons import RankedQuery, SeasonSchema

route = Routes("seasons", "Points by final rank, over several of an association's tournaments")

SEASON = f"{A}/seasons/<season>"


class RankingWanted(Struct, frozen=True):
    of: Ranked


class RankingFeedOptions(FeedOptions, frozen=True):
    of: Ranked = "people"


@route(f"POST {A}/seasons", body=schemas.NewSeasonSchema, reply=SeasonSchema, status=201)
def create_season(
    context: RequestContext, association: str, body: defining.NewSeason
) -> SeasonView:
    """Define a season (secretary)"""
    return defining.create_season(context, association, body)


@route(f"GET {A}/seasons", query=PageQuery, reply=page_of(SeasonSchema))
def list_seasons(context: RequestContext, association: str, query: Page) -> Listing[SeasonView]:
    """List seasons, newest first"""
    return defining.list_seasons(context, association, query)


@route(f"GET {SEASON}", reply=SeasonSchema)
def get_season(context: RequestContext, association: str, season: str) -> SeasonView:
    """Read a season"""
    return defining.get_season(context, association, season)


@route(f"PATCH {SEASON}", body=schemas.SeasonChangeSchema, reply=SeasonSchema)
def amend_season(
    context: RequestContext, association: str, season: str, body: defining.SeasonChange
) -> SeasonView:
    """Change a season's name or points (secretary)"""
    return defining.amend_season(context, association, season, body)


@route(f"DELETE {SEASON}", reply=page_of(SeasonSchema))
def remove_season(context: RequestContext, association: str, season: str) -> Listing[SeasonView]:
    """Remove a season, and list those that are left (secretary)"""
    return defining.remove_season(context, association, season)


@route(f"GET {SEASON}/tournaments", query=PageQuery, reply=page_of(schemas.SeasonTournamentSchema))
def list_season_tournaments(
    context: RequestContext, association: str, season: str, query: Page
) -> Listing[SeasonTournament]:
    """List a season's tournaments with their weights, by date"""
    return defining.list_season_tournaments(context, association, season, query)


@route(f"PUT {SEASON}/tournaments/<tournament>", body=schemas.WeighingSchema, reply=SeasonSchema)
def count_tournament(
    context: RequestContext, association: str, season: str, tournament: str, body: defining.Weighing
) -> SeasonView:
    """Have a tournament count towards a season (secretary)"""
    return defining.count_tournament(context, association, season, tournament, body)


@route(f"DELETE {SEASON}/tournaments/<tournament>", reply=SeasonSchema)
def discount_tournament(
    context: RequestContext, association: str, season: str, tournament: str
) -> SeasonView:
    """Take a tournament out of a season (secretary)"""
    return defining.discount_tournament(context, association, season, tournament)


@route(f"GET {SEASON}/ranking", query=schemas.RankingQuery, reply=page_of(schemas.SeasonRowSchema))
def list_season_ranking(
    context: RequestContext, association: str, season: str, query: rankings.RankingPage
) -> Listing[rankings.SeasonRow]:
    """List people or pairs by their points, each with the tournaments behind them"""
    return rankings.list_ranking(context, association, season, query)


@route(f"GET {SEASON}/ranking.csv", query=RankedQuery, reply={"text/csv": TEXT})
def get_season_ranking_csv(
    context: RequestContext, association: str, season: str, query: RankingWanted
) -> Response:
    """Download a season's ranking as CSV"""
    sheet = ranking_sheet(context, association, season, query.of, "csv")
    return download(sheet, CSV_TYPE, f"{query.of}-{season}.csv")


@route(f"GET {SEASON}/ranking.xlsx", query=RankedQuery, reply={XLSX_TYPE: FILE})
def get_season_ranking_xlsx(
    context: RequestContext, association: str, season: str, query: RankingWanted
) -> Response:
    """Download a season's ranking as a workbook"""
    sheet = ranking_sheet(context, association, season, query.of, "xlsx")
    return download(sheet, XLSX_TYPE, f"{query.of}-{season}.xlsx")


def _add_feed(format: Format) -> None:
    def feed(
        context: RequestContext, association: str, season: str, query: RankingFeedOptions
    ) -> Response:
        """Read a season's ranking as flat rows"""
        style = Style(format, query.ascii, query.name_length, query.keys)
        rows = season_feed(context, association, season, query.of, style, query.limit)
        return file_reply(rows, f"{MEDIA_TYPES[format]}; charset=utf-8")

    feed.__name__ = f"get_season_scoreboard_{format}"
    rows = {"schema": {"type": "array", "items": {"type": "object"}}}
    content = {MEDIA_TYPES[format]: rows if format == "json" else TEXT}
    route(f"GET {SEASON}/scoreboard.{format}", query=schemas.RankingFeedQuery, reply=content)(feed)


for _format in MEDIA_TYPES:
    _add_feed(_format)
