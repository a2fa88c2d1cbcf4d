"""Summaries and the static site as replies, for the pages and the API alike."""

from functools import partial

from flask import Response
from msgspec.structs import replace

from mus.app.core.context import RequestContext
from mus.app.core.slices import in_thread
from mus.http.publishing import SummaryWanted
from mus.http.responses import download, file_reply
from mus.web.common.tournament_page import TournamentPage
from mus.web.i18n import languages
from mus.web.publishing.chat_text import as_text
from mus.web.publishing.static_site import site_zip
from mus.web.publishing.summary import Summary, summary_of


class PublishedFiles:
    """The pages' `Publications`. The API has loaded no catalogue, so each does that first."""

    def text(self, context: RequestContext, t: str, wanted: SummaryWanted) -> Response:
        return file_reply(as_text(_summary(context, t, wanted)).encode(), _TEXT_TYPE)

    def picture(self, context: RequestContext, t: str, wanted: SummaryWanted) -> Response:
        summary = _summary(context, t, wanted)
        name = t, languages.current(), languages.zone(), replace(wanted, show=summary.kind)
        draw = partial(_drawn, summary, summary.more)
        # One queue for the process, as a large picture takes tens of megabytes while it is drawn.
        file = context.service.shared_work.file(
            "pictures", name, summary, lambda: [in_thread(draw)]
        )
        return file_reply(file, "image/png")

    def site(self, context: RequestContext, t: str) -> Response:
        languages.load_catalogue()
        return download(site_zip(context, t), "application/zip", f"site-{t}.zip")


_TEXT_TYPE = "text/plain; charset=utf-8"


def _summary(context: RequestContext, t: str, wanted: SummaryWanted) -> Summary:
    languages.load_catalogue()
    return summary_of(TournamentPage(context, t, stones=False), wanted)


def _drawn(summary: Summary, more: str) -> bytes:
    from mus.web.publishing import picture  # Pillow is slow to import, and seldom needed.

    return picture.draw_png(summary, more)
