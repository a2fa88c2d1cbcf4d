"""An association's pages: its tournaments, its people and its secretary's desk."""

from flask import Blueprint

from mus.web.association import desk, holding, home, past, people, ratings, seasons

blueprint = Blueprint("association", __name__)
for part in (desk, holding, home, past, people, ratings, seasons):
    blueprint.register_blueprint(part.blueprint)
