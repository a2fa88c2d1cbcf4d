"""One match at the desk: its result, rulings, table and date, seats and record."""

from collections.abc import Callable
from functools import partial

from flask import Blueprint, Response, flash, render_template
from flask_babel import gettext

from mus.app.access import tokens
from mus.app.core.context import RequestContext
from mus.app.core.idempotency import is_retry
from mus.app.core.ids import is_friendly, match_scope
from mus.app.core.lookup import find_match
from mus.app.matches import lateness, moves, queries, records, reopening, results, seats
from mus.app.matches.corrections import Correction
from mus.app.matches.requests import CommandRequest
from mus.app.tournaments import pairs, previews
from mus.app.tournaments.calendar import placing
from mus.app.tournaments.requests import (
    Placement,
)
from mus.rules.text import Json
from mus.schemas.commands import CommandSchema
from mus.schemas.loading import load, load_as
from mus.schemas.tournament import PlacementSchema, ReopeningSchema
from mus.web.common import dates, fields
from mus.web.common.forms import page, see
from mus.web.common.result_form import read_result
from mus.web.common.tournament_page import TournamentPage
from mus.web.desk import timekeeping
from mus.web.desk.common import ask_first, correction, desk_of, let_settle, organiser
from mus.web.desk.erasing import erase
from mus.web.desk.undoing import done
from mus.web.i18n import words

blueprint = Blueprint("match", __name__)

_FIELDS_OF = {
    "stones": ("side", "stones"),
    "game": ("side",),
    "match": ("side",),
    "revoke_game": ("side",),
    "note": ("about",),
}


@page(blueprint, "/m/<m>/desk")
def match_desk(m: str) -> str:
    scope = match_scope(m)
    context = organiser(scope)
    match = queries.get_match(context, m)
    if not is_friendly(scope):
        desk = desk_of(scope)
        due = lateness.get_games_due(context, m)
        return desk.render("desk/match.html", match=match, fixture=desk.matches[m], due=due)
    token = tokens.table_token(context, m)
    return render_template("desk/match.html", match=match, fixture=None, token=token)


match_desk.action(timekeeping.award_games_due)
match_desk.action(timekeeping.note_attendance)


@match_desk.action
def enter_result(m: str) -> str | Response:
    context, body = organiser(match_scope(m)), read_result(**correction())
    asked = _change(
        context,
        m,
        preview=partial(previews.preview_result, context, m, body),
        commit=lambda: announce(context, results.put_result(context, m, body)),
    )
    return asked or see(f"/t/{match_scope(m)}/desk" if m != match_scope(m) else f"/m/{m}/desk")


@match_desk.action
def reopen(m: str) -> str | Response:
    """Take back the result, and go to the match that is to be played: it may be a new one."""
    context, playable = organiser(match_scope(m)), m
    body = load_as(Correction, ReopeningSchema, correction())

    def commit() -> None:
        nonlocal playable
        playable = reopening.reopen_match(context, m, body).id
        done(context, gettext("It is taken back, and the match is to be played."))

    preview = partial(previews.preview_reopening, context, m, body)
    asked = _change(context, m, preview, commit, title=gettext("Take back this result?"))
    return asked or see(f"/m/{playable}/desk")


@match_desk.action
def rule(m: str) -> str | None:
    award = fields.text("award") or ""
    details = fields.given(**{name: fields.whole(name) for name in _FIELDS_OF.get(award, ())})
    command = {"type": "rule", "award": award, **details}
    return _command(m, command, gettext("The ruling is recorded."), harmless=award == "note")


@match_desk.action
def undo(m: str) -> str | None:
    command = {"type": "undo", "seq": fields.whole("seq")}
    return _command(m, command, gettext("The last move is taken back."))


@match_desk.action
def place(m: str) -> None:
    desk = desk_of(match_scope(m))
    fixture, table = desk.state.fixture(m), fields.whole("table")
    body: Json = {"table": table, "scheduled_at": dates.typed_date("when", fixture.scheduled_at)}
    if fields.ticked("call") and table:
        del body["scheduled_at"]
    elif table == fixture.table and not fixture.booked:
        # A table left as it was is not asked for: a match that is put off gives it up.
        del body["table"]
    _place(desk, m, body)


@match_desk.action
def accept_date(m: str) -> None:
    """Set the date that one pair has proposed, without the other's word."""
    _place(desk_of(match_scope(m)), m, {"scheduled_at": fields.text("proposed") or ""})


def _place(desk: TournamentPage, m: str, body: Json) -> None:
    placed = placing.place_fixture(desk.context, m, load_as(Placement, PlacementSchema, body))
    done(desk.context, gettext("The table and date are saved."))
    dates.flash_warnings(desk_of(desk.state.id), placed.warnings)


@match_desk.action
def reopen_seat(m: str) -> None:
    seats.free_seat(organiser(match_scope(m)), m, (fields.whole("seat") or 0) % 4)
    flash(gettext("The seat is free to be taken again."))


@match_desk.action
def redeal(m: str) -> str | None:
    command = {"type": "rule", "award": "redeal", "seq": fields.whole("seq")}
    return _command(m, command, gettext("The cards are dealt again."))


@match_desk.action
def upload_record(m: str) -> None:
    context = organiser(match_scope(m))
    uploaded = records.upload_record(context, m, fields.file_or_text("file", "record"))
    let_settle(context, match_scope(m))
    notice = gettext("The record is played onto the match.")
    if not uploaded.names_its_rules:
        notice += " " + gettext(
            "It names no rules, so it was scored by the match’s own: %(rules)s.",
            rules=words.presets()[uploaded.match.rules.preset],
        )
    flash(notice)


@match_desk.action
def erase_name(m: str) -> str | None:
    return erase(match_scope(m))


def announce(context: RequestContext, match: queries.ServedMatch) -> None:
    """Tell the organiser which result was recorded."""
    if match.winner is None:
        done(context, gettext("Recorded: neither pair came."))
        return
    side = match.winner
    score = match.score
    name = words.side(match, side)
    if match.tournament and match.pairs:
        name = pairs.get_pair(context, match.tournament, match.pairs[side]).name
    won = f"{score[side]}–{score[1 - side]}"
    if match.unfinished_game:
        won += f" ({words.scores([match.unfinished_game], side)})"
    done(context, gettext("Recorded: %(pair)s won %(score)s.", pair=name, score=won))


def _command(m: str, command: Json, notice: str, *, harmless: bool = False) -> str | None:
    context = organiser(match_scope(m))
    given = command | correction()
    request = CommandRequest.of(load(CommandSchema, given))

    def commit() -> None:
        moves.play(context, m, [request])
        done(context, notice)

    preview = None if harmless else partial(previews.preview_command, context, m, request)
    return _change(context, m, preview=preview, commit=commit)


def _change(
    context: RequestContext,
    m: str,
    preview: Callable[[], previews.Effect] | None,
    commit: Callable[[], None],
    title: str | None = None,
) -> str | None:
    """Commit a change; if it alters a result in a tournament, show its effect first."""
    found = find_match(context.service, m)
    # To a form that is sent again, the result that it entered would look like one to correct.
    if preview and found.tournament and found.match.outcome and not is_retry(context):
        title = title or gettext("Correct this result?")
        if asked := ask_first(found.scope, title, preview, commit):
            return asked
    else:
        commit()
    let_settle(context, found.scope)
    return None
