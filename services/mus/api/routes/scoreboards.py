"""Routes for the flat feeds, one for each subject and format."""

from flask import Response

from mus.api.operations import TEXT
from mus.api.routing import Routes
from mus.app.core.context import RequestContext
from mus.app.core.shared_work import SharedFile
from mus.app.displays.feeds import scoreboards
from mus.app.displays.feeds.formats import MEDIA_TYPES, Format, Style
from mus.http.responses import file_reply
from mus.schemas.feeds import FeedQuery, ListFeedQuery, StandingsFeedQuery

route = Routes("scoreboards", "Flat feeds for displays: JSON, XML, CSV or lines of text")


class FeedOptions(scoreboards.RowFilter, frozen=True):
    """Any feed's query. Each route's schema lets through only what that feed takes."""

    ascii: bool = False
    name_length: int | None = None
    keys: str | None = None


def _add_feeds(format: Format) -> None:
    def match(context: RequestContext, match: str, query: FeedOptions) -> Response:
        """Read a match's score, as one row"""
        return reply(scoreboards.match_feed(context, match, style(query)))

    def table(context: RequestContext, tournament: str, table: int, query: FeedOptions) -> Response:
        """Read the score of whatever is played at a table, as one row"""
        return reply(scoreboards.table_feed(context, tournament, table, style(query)))

    def tournament(context: RequestContext, tournament: str, query: FeedOptions) -> Response:
        """Read a row for each match, those in play first"""
        return reply(scoreboards.tournament_feed(context, tournament, style(query), query.limit))

    def standings(context: RequestContext, tournament: str, query: FeedOptions) -> Response:
        """Read the standings as flat rows"""
        return reply(scoreboards.standings_feed(context, tournament, style(query), query))

    def style(query: FeedOptions) -> Style:
        return Style(format, query.ascii, query.name_length, query.keys)

    def reply(body: bytes | SharedFile) -> Response:
        return file_reply(body, f"{MEDIA_TYPES[format]}; charset=utf-8")

    for path, handler, query in (
        ("/matches/<match>", match, FeedQuery),
        ("/tournaments/<tournament>/tables/<int:table>", table, FeedQuery),
        ("/tournaments/<tournament>", tournament, ListFeedQuery),
        ("/tournaments/<tournament>/standings", standings, StandingsFeedQuery),
    ):
        handler.__name__ = f"get_{handler.__name__}_scoreboard_{format}"
        row = "StandingsFeedRow" if handler is standings else "ScoreFeedRow"
        rows = {"schema": {"type": "array", "items": {"$ref": f"#/components/schemas/{row}"}}}
        content = {MEDIA_TYPES[format]: rows if format == "json" else TEXT}
        route(f"GET {path}/scoreboard.{format}", query=query, reply=content)(handler)


for _format in MEDIA_TYPES:
    _add_feeds(_format)
