"""The review of a match, during play or after it, with its receipt, record and export."""

from collections.abc import Sequence
from functools import partial
from io import BytesIO

import msgspec
from flask import Blueprint, Response, g, render_template, request, send_file

from mus.app.access import roles
from mus.app.core.context import RequestContext
from mus.app.core.ids import match_scope
from mus.app.core.lookup import FoundMatch, names_in
from mus.app.history.audit import audit_match
from mus.app.history.export import export_match
from mus.app.matches.analysis import awaited_analysis, decoded, ready_analysis
from mus.app.matches.queries import ServedMatch, get_match, readable_match, viewer_of
from mus.app.matches.records import get_record
from mus.app.matches.review import Chapter, Review, read_chapters
from mus.app.tournaments.queries import get_tournament
from mus.audit.signing import Receipt
from mus.http.responses import export_download
from mus.rules.refusal import NotFound
from mus.store.analyses import StoredAnalysis
from mus.tournament.views.fixtures import FixtureView, fixture_view
from mus.tournament.views.overview import TournamentView
from mus.web.common.keyring import context_for
from mus.web.common.shared_pages import reader_of, share
from mus.web.common.subjects import Subject, versions_of
from mus.web.i18n import languages
from mus.web.play import chance_chart, chart, seat
from mus.web.play.analysis import AnalysisPage
from mus.web.play.seating import SeatsOverTime

blueprint = Blueprint("review", __name__)


@blueprint.get("/m/<m>")
def review(m: str) -> Response:
    context = _reader(m)
    found = readable_match(context, m)
    analysis = _analysis(context, found)
    subject = _subject(context, found, analysis)
    return share(subject, partial(_review, context, found, analysis))


def _analysis(context: RequestContext, found: FoundMatch) -> StoredAnalysis | None:
    """A live page's next frame does not wait for it, as other pages would wait behind that."""
    if found.status != "settled" or found.match.mode is None:
        return None
    return (ready_analysis if "rerun" in g else awaited_analysis)(context.service, found)


def _awaits_analysis(found: FoundMatch, analysis: StoredAnalysis | None) -> bool:
    return analysis is None and found.status == "settled" and found.match.mode is not None


def _subject(
    context: RequestContext, found: FoundMatch, analysis: StoredAnalysis | None
) -> Subject:
    languages.use_zone(found.tournament.timezone if found.tournament else "")
    viewer, fixture, around = viewer_of(context.grant, found), found.fixture, found.tournament
    seated = viewer.seat is not None
    # A bystander's page rests on public events alone, so not even its timing tells of others.
    own = found.snapshot.version if seated else found.match.seq, found.status
    named = None
    if around and fixture:
        previewed = around.name, around.private, around.status, around.pair_count
        pairs = [around.pairs[pair] for pair in fixture.pairs]
        named = previewed, around.announcement, around.erasures, pairs
    return Subject(
        context,
        found.scope,
        found.private,
        versions_of(found),
        stamp=(own, found.stored.erasures, fixture, named, analysis and bool(analysis.body)),
        audience=(reader_of(found.scope), viewer, bool(seat.held_seats(found.id))),
        secret=seated,
        fleeting=_awaits_analysis(found, analysis),
    )


def _review(context: RequestContext, found: FoundMatch, analysis: StoredAnalysis | None) -> str:
    m = found.id
    story = read_chapters(context, m)
    match, chapters = story.match, story.chapters
    usual = len(chapters) if match.status == "playing" else 1
    return render_template(
        "play/review.html",
        match=match,
        chapters=chapters,
        seating=SeatsOverTime(story),
        opened=story.opened,
        tournament=_tournament(context, match),
        fixture=_fixture(context, found),
        page=max(1, min(len(chapters), request.args.get("page", usual, type=int))),
        races=chart.races(chapters, match.rules, match.finished_vacas or ()),
        chart=chart,
        analysis=_analysis_page(analysis, story),
        analysis_due=_awaits_analysis(found, analysis),
        analysis_failed=analysis is not None and analysis.body is None,
        plot=chance_chart,
        page_of=partial(_page_of, chapters),
        findings=audit_match(context, m).findings,
        keeps_score=roles.scores(context.grant, found.scope, found.fixture),
        own_seats=seat.held_seats(m),
    )


def _analysis_page(analysis: StoredAnalysis | None, story: Review) -> AnalysisPage | None:
    """None also for a match in which nothing was played, or which nobody won."""
    figures = decoded(analysis) if analysis else None
    played = figures and any(swing.kind != "result" for swing in figures.swings)
    has_winner = story.match.winner is not None
    return AnalysisPage(figures, story) if figures and played and has_winner else None


@blueprint.get("/m/<m>/receipt")
def receipt(m: str) -> str:
    context = _reader(m)
    match = get_match(context, m)
    latest = _receipt_of(match)
    return render_template(
        "play/receipt.html",
        match=match,
        # The score that was signed: play may have gone on since.
        signed=get_match(context, m, latest.seq),
        tournament=_tournament(context, match),
        public_key=context.service.keys.signer.public_key.hex(),
    )


@blueprint.get("/m/<m>/receipt.json")
def receipt_file(m: str) -> Response:
    match = get_match(_reader(m), m)
    kept = msgspec.structs.asdict(_receipt_of(match)) | {"statement": match.statement}
    signed = msgspec.json.format(msgspec.json.encode(kept))
    return _download(signed + b"\n", "application/json", f"{m}-receipt.json")


@blueprint.get("/m/<m>/record.txt")
def record_file(m: str) -> Response:
    return _download(get_record(_reader(m), m).encode(), "text/plain", f"{m}.txt")


@blueprint.get("/m/<m>/export.jsonl")
def export_file(m: str) -> Response:
    return export_download(export_match(_reader(m), m), match_scope(m))


def _reader(match_id: str) -> RequestContext:
    return context_for(match_scope(match_id))


def _page_of(chapters: Sequence[Chapter], seq: int) -> int:
    return max(1, sum(chapter.steps[0].seq <= seq for chapter in chapters))


def _tournament(context: RequestContext, match: ServedMatch) -> TournamentView | None:
    return get_tournament(context, match.tournament) if match.tournament else None


def _fixture(context: RequestContext, found: FoundMatch) -> FixtureView | None:
    if not (found.tournament and found.fixture):
        return None
    return fixture_view(
        found.tournament, found.fixture, names_in(context.service, found.tournament)
    )


def _receipt_of(match: ServedMatch) -> Receipt:
    if match.receipt is None:
        raise NotFound("no_receipt", "a receipt is signed once a deal or the match has ended")
    return match.receipt


def _download(content: bytes, kind: str, name: str) -> Response:
    return send_file(BytesIO(content), kind, as_attachment=True, download_name=name)
