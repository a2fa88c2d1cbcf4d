"""What an association's pages share."""

from contextlib import suppress

from flask import render_template

from mus.app.access import roles
from mus.app.associations.founding import get_association
from mus.app.core.context import RequestContext
from mus.app.projections.freshness import wait_until_linked
from mus.rules.refusal import Unavailable
from mus.web.common.keyring import context_for


def secretary(association: str) -> RequestContext:
    context = context_for(association)
    roles.require_secretary(context, association)
    return context


def render(context: RequestContext, a: str, template: str, **values: object) -> str:
    """Render a page that extends `association/layout.html`."""
    return render_template(template, association=get_association(context, a), **values)


def let_link(context: RequestContext, association: str) -> None:
    """Wait for the workers, since one answer may settle other questions."""
    with suppress(Unavailable):
        wait_until_linked(context.service, association)
