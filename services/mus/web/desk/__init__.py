"""The organiser's desk."""

from flask import Blueprint

from mus.web.desk import (
    creating,
    entries,
    links,
    match,
    night,
    office,
    pair,
    planning,
    scorer,
    webhooks,
)

blueprint = Blueprint("desk", __name__)
for part in (creating, entries, links, match, night, office, pair, planning, scorer, webhooks):
    blueprint.register_blueprint(part.blueprint)
