"""The organiser's desk."""

from flask import Blueprint

from mus.web.desk import (
    announcing,
    backups,
    book_lists,
    calendar,
    creating,
    entries,
    entry_book,
    hat,
    links,
    match,
    mirrors,
    night,
    office,
    pair,
    phones,
    planning,
    qualifiers,
    scorer,
    screens,
    signup_terms,
    ties,
    webhooks,
)
from mus.web.desk.undoing import undo_action

# These are the pages that an action leads to, so each may show its Undo button.
for landing in (
    announcing.announcement,
    calendar.calendar,
    entries.entry_list,
    entry_book.book,
    hat.hat,
    match.match_desk,
    night.night,
    pair.pair_desk,
    planning.choose_format,
    planning.stages,
    planning.settings,
    scorer.matches_to_score,
    signup_terms.terms,
):
    landing.action(undo_action)

blueprint = Blueprint("desk", __name__)
for part in (
    announcing,
    backups,
    book_lists,
    calendar,
    creating,
    entries,
    entry_book,
    hat,
    links,
    match,
    night,
    office,
    pair,
    phones,
    planning,
    qualifiers,
    scorer,
    screens,
    signup_terms,
    ties,
    mirrors,
    webhooks,
):
    blueprint.register_blueprint(part.blueprint)
