"""The page from which a summary is shared, and the files that it offers."""

from collections.abc import Iterator
from hashlib import sha256
from urllib.parse import urlencode

from flask import Blueprint, Response
from msgspec import structs

from mus.http.publishing import SummaryWanted, publications
from mus.schemas.loading import load_as
from mus.schemas.publishing import SummaryQuery
from mus.web.common import fields
from mus.web.common.keyring import context_for
from mus.web.common.shared_pages import shared
from mus.web.common.tournament_page import TournamentPage
from mus.web.i18n import languages
from mus.web.publishing.chat_text import as_text
from mus.web.publishing.summary import summary_of, titles

blueprint = Blueprint("publishing", __name__)


@blueprint.get("/t/<t>/share")
def share_page(t: str) -> Response:
    def render() -> str:
        summary = summary_of(page, wanted)
        shown = structs.replace(wanted, show=summary.kind)
        # The picture's address changes with it, so that a live page loads it again.
        digest = sha256(repr(summary).encode()).hexdigest()[:12]
        return page.render(
            "publishing/share.html",
            summary=summary,
            text=as_text(summary),
            picture=f"/t/{t}/summary.png?{_query(shown)}&lang={languages.current()}&v={digest}",
            choices=[(label, _query(each), each == shown) for label, each in _choices(page)],
        )

    page, wanted = TournamentPage(context_for(t), t, stones=False), _wanted()
    return shared(page, render)


@blueprint.get("/t/<t>/summary.txt")
def summary_text(t: str) -> Response:
    return publications().text(context_for(t), t, _wanted())


@blueprint.get("/t/<t>/summary.png")
def summary_picture(t: str) -> Response:
    return publications().picture(context_for(t), t, _wanted())


@blueprint.get("/t/<t>/site.zip")
def site(t: str) -> Response:
    return publications().site(context_for(t), t)


def _wanted() -> SummaryWanted:
    asked = {name: fields.text(name) for name in SummaryWanted.__struct_fields__}
    return load_as(SummaryWanted, SummaryQuery, fields.given(**asked))


def _query(wanted: SummaryWanted) -> str:
    return urlencode(fields.given(**structs.asdict(wanted)))


def _choices(page: TournamentPage) -> Iterator[tuple[str, SummaryWanted]]:
    """What there is to share: of the whole tournament, and of each stage if it has several."""
    title, state = titles(), page.state
    if page.podiums or (state.status == "finished" and page.standings.final):
        yield title["podium"], SummaryWanted("podium")
    if page.rounds:
        yield title["draw"], SummaryWanted("draw")
    tabled = [stage.stage for stage in page.standings.stages if stage.groups]
    if tabled:
        yield title["standings"], SummaryWanted("standings")
    yield title["pairs"], SummaryWanted("pairs")
    with_podium = {stage.stage for stage in page.podiums}
    for stage in tabled if len(tabled) > 1 else ():
        name = page.stage_title(stage)
        yield f"{title['standings']} · {name}", SummaryWanted("standings", stage)
        if stage in with_podium:
            yield f"{title['podium']} · {name}", SummaryWanted("podium", stage)
