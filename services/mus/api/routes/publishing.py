"""Routes for what is passed on: summaries for a chat, and the public pages as files."""

from flask import Response

from mus.api.operations import FILE, TEXT
from mus.api.routing import Routes
from mus.app.core.context import RequestContext
from mus.http.publishing import SummaryWanted, publications
from mus.schemas.publishing import LanguageQuery, SummaryQuery

route = Routes("publishing", "Text and pictures for a chat, and the public pages as static files")


@route("GET /tournaments/<tournament>/summary.txt", query=SummaryQuery, reply={"text/plain": TEXT})
def get_summary_text(context: RequestContext, tournament: str, query: SummaryWanted) -> Response:
    """Read a round's draw, the standings or the podium as a short text"""
    return publications().text(context, tournament, query)


@route("GET /tournaments/<tournament>/summary.png", query=SummaryQuery, reply={"image/png": FILE})
def get_summary_picture(context: RequestContext, tournament: str, query: SummaryWanted) -> Response:
    """Get a round's draw, the standings or the podium as a picture"""
    return publications().picture(context, tournament, query)


@route(
    "GET /tournaments/<tournament>/site.zip", query=LanguageQuery, reply={"application/zip": FILE}
)
def get_site(context: RequestContext, tournament: str, query: object) -> Response:
    """Download the public pages as static files"""
    return publications().site(context, tournament)
