"""Time as pages tell it: clocks, the server's time for static/countdown.js, and estimates."""

from datetime import datetime, timedelta

from flask import Blueprint, Response
from flask_babel import gettext
from msgspec import Struct

from mus.http.requests import current_service
from mus.tournament.views.clocks import (
    ClockFace,
    clock_views,
    face_of,
    match_clock,
    minutes_and_seconds,
)
from mus.web.common.tournament_page import TournamentPage
from mus.web.i18n import languages

blueprint = Blueprint("countdown", __name__)

LONGEST_EVENING_MINUTES = 12 * 60


class TitledClock(Struct, frozen=True):
    title: str
    face: ClockFace


@blueprint.get("/time")
def server_time() -> Response:
    """No page holds this, since a shared one is kept for as long as nothing happens."""
    return Response(str(milliseconds(current_service().clock.now())), mimetype="text/plain")


def milliseconds(moment: datetime) -> int:
    return int(moment.timestamp() * 1000)


def has_passed(moment: datetime) -> bool:
    return moment <= current_service().clock.now()


def caption(face: ClockFace) -> str:
    """What a clock says while it is paused, or where no script counts it down."""
    if face.ends_at:
        time = languages.in_zone(face.ends_at).strftime("%H:%M")
        return str(gettext("Until %(time)s", time=time))
    return str(gettext("%(time)s paused", time=minutes_and_seconds(face.seconds_at_pause or 0)))


def in_the_room(page: TournamentPage) -> list[TitledClock]:
    """The rounds' clocks, to show to everyone. One that holds for every table needs no title."""
    rounds = (each for each in clock_views(page.state) if not each.match)
    views = [each for each in rounds if each.ends_at or each.seconds_at_pause]
    on = (page.state.fixtures[match] for match in page.state.hall.seated.values())
    faces = {ClockFace(each.ends_at, each.seconds_at_pause) for each in views}
    if views and len(faces | {face_of(match_clock(page.state, each)) for each in on}) == 1:
        return [TitledClock("", views[0])]
    return [TitledClock(title_of(page, each.stage, each.round), each) for each in views]


def has_own_clock(page: TournamentPage, match: str) -> bool:
    return page.state.clock_key(page.state.fixtures[match]).match is not None


def title_of(page: TournamentPage, stage: int, round_: int) -> str:
    title = page.round_title(stage, round_)
    alongside = sum(bool(each.undecided) for each in page.state.drawn.values()) > 1
    return f"{page.stage_title(stage)} · {title}" if alongside else title


def estimate(minutes: int, to_the_end: bool) -> str:
    """Say roughly how long play takes and, if that is one sitting, when it would end."""
    rounded = -(-minutes // 5) * 5
    length = f"{rounded // 60} h {rounded % 60:02}" if rounded >= 60 else f"{rounded} min"
    if not to_the_end or rounded > LONGEST_EVENING_MINUTES:
        return str(gettext("About %(length)s of play", length=length))
    end = languages.in_zone(current_service().clock.now() + timedelta(minutes=rounded))
    time = f"{end:%H}:{end.minute // 5 * 5:02}"
    return str(gettext("About %(length)s: from now until %(time)s", length=length, time=time))
