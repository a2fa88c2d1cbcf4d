"""The organiser's desk."""

from flask import Blueprint

from mus.web.desk import creating, entries, match, night, office, pair, planning, webhooks

blueprint = Blueprint("desk", __name__)
for part in (creating, entries, match, night, office, pair, planning, webhooks):
    blueprint.register_blueprint(part.blueprint)
