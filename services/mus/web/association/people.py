"""The list of people, and each person's page with the secretary's forms on it."""

from flask import Blueprint, Response, flash, jsonify, render_template, request
from flask_babel import gettext as _
from msgspec.structs import asdict

from mus.app.associations import people, regrouping, style
from mus.app.associations.people import MatchesFilter, PeopleFilter
from mus.app.core.lookup import find_association
from mus.app.history.erasure import ErasureRequest
from mus.app.history.person_erasure import erase_person
from mus.schemas.loading import load_as
from mus.schemas.people import MergeSchema
from mus.web.association.common import render, secretary
from mus.web.common import fields, keyring
from mus.web.common.erasing import other_spellings, tell_erased
from mus.web.common.forms import page, see
from mus.web.common.keyring import context_for

blueprint = Blueprint("people", __name__)

LISTED = 50
SUGGESTED = 8
LATEST = 10


@blueprint.get("/a/<a>/people")
def everyone(a: str) -> str:
    context, sought = context_for(a), _sought("q")
    listed = people.list_people(context, a, PeopleFilter(LISTED, fields.cursor(), sought))
    return render(context, a, "association/people.html", listed=listed, sought=sought)


@blueprint.get("/a/<a>/suggestions")
def suggestions(a: str) -> Response:
    return jsonify(people.suggest_names(context_for(a), a, _sought("q"), SUGGESTED))


@page(blueprint, "/a/<a>/people/<person>")
def person_page(a: str, person: str) -> str | Response:
    context = context_for(a)
    survivor = find_association(context.service, a).now.survivor(person)
    if survivor != person and request.method != "POST":
        return see(f"/a/{a}/people/{people.person_view(context, a, survivor).id}")
    sought = _sought("same") if keyring.administers(a) else ""
    alike = (
        people.list_people(context, a, PeopleFilter(SUGGESTED, q=sought)).items if sought else []
    )
    return render(
        context,
        a,
        "association/person.html",
        person=people.get_person(context, a, survivor),
        style=style.get_style(context, a, survivor),
        latest=people.list_matches(context, a, survivor, MatchesFilter(LATEST)),
        sought=sought,
        alike=[each for each in alike if each.id != survivor],
    )


@blueprint.get("/a/<a>/people/<person>/matches")
def matches(a: str, person: str) -> str:
    context = context_for(a)
    wanted = MatchesFilter(LISTED, fields.cursor(), fields.text("against"), fields.text("partner"))
    other = wanted.against or wanted.partner
    return render(
        context,
        a,
        "association/matches.html",
        person=people.person_view(context, a, person),
        other=other and people.person_view(context, a, other),
        wanted=wanted,
        listed=people.list_matches(context, a, person, wanted),
    )


@person_page.action
def merge(a: str, person: str) -> Response:
    context = secretary(a)
    wanted = load_as(regrouping.MergeRequest, MergeSchema, fields.given(into=fields.text("into")))
    merged = regrouping.merge_people(context, a, person, wanted)
    flash(_("They are one person now. You can undo this at the secretary’s desk."))
    return see(f"/a/{a}/people/{merged.id}")


@person_page.action
def split(a: str, person: str) -> Response:
    wanted = regrouping.SplitRequest(tuple(request.form.getlist("players")))
    made = regrouping.split_person(secretary(a), a, person, wanted)
    flash(_("This is the new person. You can undo this at the secretary’s desk."))
    return see(f"/a/{a}/people/{made.id}")


@person_page.action
def erase(a: str, person: str) -> str | Response:
    confirmed, wanted = fields.ticked("confirmed"), ErasureRequest(other_spellings())
    outcome = erase_person(secretary(a), a, person, wanted, dry_run=not confirmed)
    if not confirmed:
        return render_template("association/erase.html", a=a, **asdict(outcome))
    if outcome.erased or not outcome.mirrors:
        tell_erased(outcome.backups)
    if outcome.mirrors:
        flash(_("The name stays in a mirror, until its own server erases it."), "warning")
    return see(f"/a/{a}/people")


def _sought(field: str) -> str:
    return (fields.text(field) or "")[:200]
