"""The webhooks that tell other servers what happens."""

from flask import Blueprint, flash, render_template, request
from flask_babel import gettext

from mus.app.core.ids import is_friendly
from mus.app.core.paging import EVERYTHING, Page
from mus.app.webhooks import subscriptions
from mus.schemas.loading import load_as
from mus.schemas.webhooks import EVENTS, NewWebhookSchema
from mus.web.common import fields
from mus.web.common.forms import page
from mus.web.desk.common import desk_of, organiser

blueprint = Blueprint("webhooks", __name__)

LISTED = 20


@page(blueprint, "/webhooks/<scope>")
def webhooks(scope: str) -> str:
    """Show the webhooks of a tournament or a friendly, each with its latest deliveries."""
    context = organiser(scope)
    hooks = subscriptions.list_webhooks(context, scope, EVERYTHING).items
    logs = {
        hook.id: subscriptions.list_deliveries(context, hook.id, _page_of(hook.id))
        for hook in hooks
    }
    shown = {"scope": scope, "events": EVENTS, "hooks": hooks, "logs": logs}
    if not is_friendly(scope):
        return desk_of(scope).render("desk/webhooks.html", **shown)
    return render_template("desk/webhooks.html", **shown)


def _page_of(hook: str) -> Page:
    return Page(LISTED, fields.cursor() if fields.text("log") == hook else None)


@webhooks.action
def add(scope: str) -> None:
    body = {"url": fields.text("url"), "events": request.form.getlist("events")}
    subscriptions.create_webhook(
        organiser(scope), scope, load_as(subscriptions.NewWebhook, NewWebhookSchema, body)
    )
    flash(gettext("The webhook is added."))


@webhooks.action
def send(scope: str) -> None:
    context, hook = organiser(scope), request.form["hook"]
    if delivery := fields.text("delivery"):
        subscriptions.redeliver(context, hook, delivery)
    else:
        subscriptions.ping(context, hook)
    flash(gettext("It is on its way."))


@webhooks.action
def remove(scope: str) -> None:
    subscriptions.remove_webhook(organiser(scope), request.form["hook"])
    flash(gettext("The webhook is removed."))
