"""The players' pages: a pair's own, the table pad, a seat, and the review of a match."""

from flask import Blueprint

from mus.web.common import deck
from mus.web.i18n import words
from mus.web.play import odds, pad, pair, review, scribing, seat, taps, witness

blueprint = Blueprint(
    "play",
    __name__,
    template_folder="templates",
    static_folder="static",
    static_url_path="/static/play",
)

for _part in (odds, pad, pair, review, seat, taps, witness):
    blueprint.register_blueprint(_part.blueprint)


def _lend_to_templates(**modules: object) -> None:
    blueprint.record_once(lambda setup: setup.app.jinja_env.globals.update(modules))


_lend_to_templates(
    deck=deck,
    say=words,
    scribing=scribing,
)
