"""A pair's own page: its next match, its path so far, and reporting a result."""

from collections.abc import Sequence
from functools import partial

from flask import Blueprint, Response, flash, render_template, request
from flask_babel import gettext as _
from msgspec.structs import asdict

from mus.app.core.context import RequestContext
from mus.app.core.lookup import names_in
from mus.app.core.slices import sliced
from mus.app.displays.live import follow_pair
from mus.app.matches.queries import get_match, readable_match
from mus.app.matches.requests import ResultRequest
from mus.app.matches.results import put_result
from mus.app.tournaments.calendar import placing
from mus.app.tournaments.live_scores import live_scores
from mus.app.tournaments.pairs import get_pair
from mus.app.tournaments.queries import get_tournament, readable_tournament
from mus.app.tournaments.seeds import next_commitment
from mus.http.responses import event_stream
from mus.rules.refusal import Forbidden
from mus.rules.views.score import PlacedAward
from mus.schemas.calendar import ProposalSchema
from mus.schemas.commands import ResultSchema
from mus.schemas.loading import load_as
from mus.tournament.diary import waits_for_date
from mus.tournament.fixture import Fixture
from mus.tournament.state import Tournament
from mus.tournament.views.byes import RoundOff
from mus.tournament.views.fixtures import FixtureView, fixture_view
from mus.web.common import dates, fields
from mus.web.common.forms import page
from mus.web.common.keyring import context_for
from mus.web.common.naming import save_players
from mus.web.common.paging import page_size, paged
from mus.web.common.result_form import read_result
from mus.web.common.titles import match_title
from mus.web.common.tournament_page import TournamentPage
from mus.web.i18n import languages
from mus.web.play import fate, seat, witness

blueprint = Blueprint("pair", __name__)

A_PAGE = 24


class OwnFixture(FixtureView, frozen=True):
    """One of the pair's matches, and which side the pair is in it."""

    title: str
    side: int
    awards: tuple[PlacedAward, ...]
    reported: bool
    """Whether this pair has made a report."""


@page(blueprint, "/t/<t>/pairs/<p>")
def pair(t: str, p: str) -> str:
    context = _context_of(t, p)
    tournament, pair = get_tournament(context, t), get_pair(context, t, p)
    state = readable_tournament(context, t)
    languages.use_zone(state.timezone)
    matches, rounds_off = state.path(p), fate.own_rounds_off(context, state, p)
    live = sorted((match for match in matches if match.live), key=partial(_urgency, state))
    later = paged(_reported_first(live[1:]), A_PAGE, "later")
    steps = _path_so_far(matches, rounds_off)
    path = paged(steps, A_PAGE, "played", start=len(steps) - 1)
    coming = _own_fixtures(context, state, p, [*live[:1], *later.items])
    played = [step for step in path.items if isinstance(step, Fixture)]
    match = get_match(context, coming[0].id) if coming else None
    return render_template(
        "play/pair.html",
        tournament=tournament,
        pair=pair,
        own=_is_own(context, p),
        coming=coming,
        later=later,
        path=path,
        played={each.id: each for each in _own_fixtures(context, state, p, played)},
        unconfirmed=_own_fixtures(context, state, p, _unconfirmed(matches, p)),
        match=match,
        marks=witness.path_marks(state, matches, match),
        own_seats=seat.held_seats(coming[0].id) if coming else [],
        state=state,
        draw_commitment=next_commitment(context.service, state),
        rounds_off=rounds_off,
        dated=any(each.scheduled_at for each in matches),
        standing=None if coming else fate.standing_of(context, state, p),
    )


@blueprint.get("/t/<t>/pairs/<p>/stream")
def stream(t: str, p: str) -> Response:
    return event_stream(follow_pair(_context_of(t, p), t, p))


@pair.action
def report(t: str, p: str) -> None:
    _send_report(_own_context(t, p), read_result(contests="contests" in request.form))


@pair.action
def confirm(t: str, p: str) -> None:
    """Agree to the result that the form showed: the other pair may since have changed it."""
    _send_report(_own_context(t, p), load_as(ResultRequest, ResultSchema, fields.json("shown")))


@pair.action
def propose_date(t: str, p: str) -> None:
    page = TournamentPage(_own_context(t, p), t)
    _propose(page, dates.typed_date("when") or "")


@pair.action
def answer_date(t: str, p: str) -> None:
    """Agree to the date that the form showed or, without one, take back the pair's own."""
    _propose(TournamentPage(_own_context(t, p), t), fields.text("shown"))


@pair.action
def name_players(t: str, p: str) -> None:
    save_players(_own_context(t, p), t, p)


@pair.action
def take_seat(t: str, p: str) -> Response:
    return seat.take(_own_context(t, p), seat.match_of_the_form())


@pair.action
def give_seat_back(t: str, p: str) -> None:
    _own_context(t, p)
    seat.give_back(seat.match_of_the_form())


def _propose(page: TournamentPage, date: str | None) -> None:
    proposal = load_as(placing.Proposal, ProposalSchema, {"scheduled_at": date})
    match = placing.propose_date(page.context, seat.match_of_the_form(), proposal)
    if date and not match.proposals:
        flash(_("Both pairs agree: the date is set."))
    dates.flash_warnings(TournamentPage(page.context, page.state.id), match.warnings)


def _send_report(context: RequestContext, result: ResultRequest) -> None:
    match = put_result(context, seat.match_of_the_form(), result)
    if match.status not in ("finished", "settled"):
        return
    fixture = readable_match(context, match.id).fixture
    if match.disputed:
        flash(_("The organiser sees your report, and will decide."))
    elif fixture and fixture.open_to_objection:
        flash(_("The result is in."))
    else:
        flash(_("Both pairs agree: the result is in."))


def _context_of(tournament_id: str, pair_id: str) -> RequestContext:
    return context_for(tournament_id, lambda grant: grant.pair == pair_id)


def _is_own(context: RequestContext, pair_id: str) -> bool:
    return context.grant is not None and context.grant.pair == pair_id


def _own_context(tournament_id: str, pair_id: str) -> RequestContext:
    context = _context_of(tournament_id, pair_id)
    if not _is_own(context, pair_id):
        raise Forbidden("other_pair", "this needs the link on this pair's slip")
    return context


def _own_fixtures(
    context: RequestContext, state: Tournament, pair_id: str, fixtures: list[Fixture]
) -> list[OwnFixture]:
    read = names_in(context.service, state)
    live = live_scores(context.service, [each.id for each in fixtures if each.live])
    return [
        OwnFixture(
            **asdict(fixture_view(state, each, read)),
            title=match_title(state, each, read),
            side=each.pairs.index(pair_id),
            awards=live[each.id].awards if each.id in live else (),
            reported=each.reports[each.pairs.index(pair_id)] is not None,
        )
        for each in sliced(fixtures)
    ]


def _path_so_far(matches: list[Fixture], off: Sequence[RoundOff]) -> list[Fixture | RoundOff]:
    steps: list[Fixture | RoundOff] = [*(match for match in matches if match.over), *off]
    return sorted(steps, key=lambda step: (step.stage, step.round))


def _unconfirmed(matches: list[Fixture], pair_id: str) -> list[Fixture]:
    """The results on one pair's word that this pair may want to answer, the last drawn first.

    Of those that it reported itself, that is the last, in case of a slip, and any in dispute.
    """
    newest_first = [match for match in reversed(matches) if match.over]
    return [
        match
        for match in newest_first
        if match.open_to_objection
        if match is newest_first[0]
        or match.disputed
        or match.reports[match.pairs.index(pair_id)] is None
    ][:A_PAGE]


def _reported_first(later: list[Fixture]) -> list[Fixture]:
    """In a list that has pages, put first the matches with a report or a date to answer."""
    if page_size(len(later), A_PAGE) >= len(later):
        return later
    return sorted(later, key=lambda match: match.reports == match.proposals == (None, None))


def _urgency(state: Tournament, fixture: Fixture) -> tuple[int | str, ...]:
    """By date, and then by round. Only where tables call them do undated matches come first."""
    date = fixture.scheduled_at
    is_later = waits_for_date(state, fixture) if state.tables else date is None
    waits = (fixture.status != "playing", fixture.table is None, is_later, date or "")
    return (*waits, fixture.stage, fixture.round, fixture.number)
