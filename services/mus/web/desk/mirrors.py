"""The desk's page for sending a tournament to another server, and a mirror's own page."""

from flask import Blueprint, Response, flash
from flask_babel import gettext

from mus.app.core.mirrored import is_mirror, origins_of
from mus.app.history.mirrors import deleting, destinations, views
from mus.http.requests import current_service
from mus.schemas.loading import load_as
from mus.schemas.mirrors import DestinationSchema
from mus.tournament.views.overview import MirrorOrigin
from mus.web.common import fields
from mus.web.common.forms import page, see
from mus.web.common.keyring import context_for
from mus.web.common.tournament_page import TournamentPage
from mus.web.desk.common import admin, desk_of, organiser

blueprint = Blueprint("mirrors", __name__)


@blueprint.app_template_global()
def mirror_origin(scope: str) -> MirrorOrigin | None:
    service = current_service()
    return origins_of(service, [scope]).get(scope) if is_mirror(service, scope) else None


@blueprint.app_template_global()
def publication_of(desk: TournamentPage) -> destinations.PublicationView:
    return destinations.get_publication(desk.context, desk.state.id)


@blueprint.get("/t/<t>/mirror")
def origin(t: str) -> str:
    shown = TournamentPage(context_for(t), t)
    return shown.render("public/mirror.html", mirror=views.get_mirror(shown.context, t))


@page(blueprint, "/t/<t>/desk/mirror")
def mirror(t: str) -> str:
    return desk_of(t).render("desk/mirror.html")


@mirror.action
def publish(t: str) -> None:
    context, body = organiser(t), {"url": fields.text("url"), "token": fields.text("token")}
    to = load_as(destinations.MirrorDestination, DestinationSchema, body)
    destinations.set_destination(context, t, to)


@mirror.action
def send_again(t: str) -> None:
    destinations.send_again(organiser(t), t)
    flash(gettext("It is on its way."))


@mirror.action
def stop_publishing(t: str) -> None:
    destinations.stop_publishing(organiser(t), t)


@page(blueprint, "/t/<t>/desk/mirror/delete")
def deletion(t: str) -> str:
    views.get_mirror(admin(), t)
    return desk_of(t).render("desk/mirror_deletion.html")


@deletion.action
def delete(t: str) -> Response:
    deleting.delete_mirror(admin(), t)
    flash(gettext("The mirror is deleted."))
    return see("/")
