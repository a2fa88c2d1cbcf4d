"""Whether phones can reach the server: the check, and the warnings on the desk's other pages."""

import secrets
from typing import NamedTuple

from flask import Blueprint, Response, render_template, request

from mus.app.core.context import RequestContext
from mus.app.ops import phone_check, printed_codes
from mus.app.ops.addresses import Lan, read_lan
from mus.http.requests import current_service
from mus.web.common import links
from mus.web.common.forms import page, see
from mus.web.common.tournament_page import TournamentPage
from mus.web.desk.common import desk_of, organiser

blueprint = Blueprint("phones", __name__)

MOST_ADDRESSES = 4


class AddressCheck(NamedTuple):
    url: str
    link: str
    answered: bool


class NetworkTrouble(NamedTuple):
    disconnected: bool
    behind_wsl: bool
    stale_sheets: list[str]


@page(blueprint, "/t/<t>/desk/phones")
def phones(t: str) -> str | Response:
    desk = desk_of(t)
    if not (attempt := request.args.get("try")):
        return see(f"/t/{t}/desk/phones?try={secrets.token_hex(8)}")
    checks = [_check(desk.context, t, attempt, url) for url in links.base_urls()[:MOST_ADDRESSES]]
    return desk.render(
        "desk/phones.html", checks=checks, can_tell=current_service().redis.answers()
    )


@phones.action
def forget_printed(t: str) -> Response:
    printed_codes.forget_stale(organiser(t), t)
    return see(f"/t/{t}/desk")


@blueprint.get("/hello/<code>")
def hello(code: str) -> str:
    counted = phone_check.answer_check(current_service(), code, request.remote_addr)
    return render_template("hello.html", counted=counted)


@blueprint.app_template_global()
def network_trouble(desk: TournamentPage) -> NetworkTrouble:
    settings = current_service().settings
    lan = (None if settings.public_url else read_lan(settings)) or Lan((), 0)
    stale = printed_codes.stale_sheets(desk.context, desk.state.id)
    return NetworkTrouble(not lan.connected, lan.behind_wsl, stale)


def _check(context: RequestContext, t: str, attempt: str, url: str) -> AddressCheck:
    code = phone_check.check_code(context, t, attempt, url)
    return AddressCheck(url, f"{url}/hello/{code}", phone_check.is_answered(context.service, code))
