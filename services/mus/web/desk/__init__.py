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
    screens,
    webhooks,
)

blueprint = Blueprint("desk", __name__)
for part in (
    creating,
    entries,
    links,
    match,
    night,
    office,
    pair,
    planning,
    scorer,
    screens,
    webhooks,
):
    blueprint.register_blueprint(part.blueprint)
