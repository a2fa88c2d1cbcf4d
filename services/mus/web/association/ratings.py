"""The ranking by rating."""

from flask import Blueprint

from mus.app.associations.past.imports import has_imported
from mus.app.associations.ratings import list_ratings
from mus.app.core.paging import Page
from mus.association.ratings.scale import PROVISIONAL_MATCHES
from mus.web.association.common import render
from mus.web.association.rating_chart import rating_chart
from mus.web.common import fields
from mus.web.common.keyring import context_for

blueprint = Blueprint("ratings", __name__)
blueprint.add_app_template_global(rating_chart)

LISTED = 50


@blueprint.get("/a/<a>/ratings")
def ranking(a: str) -> str:
    context = context_for(a)
    listed = list_ratings(context, a, Page(LISTED, fields.cursor()))
    return render(
        context,
        a,
        "association/ratings.html",
        listed=listed,
        needed=PROVISIONAL_MATCHES,
        imported=has_imported(context, a),
    )
