"""The secretary's desk: questions about names, changes to undo, and the association's settings."""

from flask import Blueprint, flash, request
from flask_babel import gettext as _

from mus.app.associations import founding, people, questions, regrouping, secretaries
from mus.app.core.paging import EVERYTHING, Page
from mus.schemas.associations import AssociationNameSchema
from mus.schemas.loading import load_as
from mus.web.association.common import let_link, render, secretary
from mus.web.common import fields
from mus.web.common.forms import page

blueprint = Blueprint("desk", __name__)

ASKED = 20
LISTED = 10


@page(blueprint, "/a/<a>/desk")
def secretarys_desk(a: str) -> str:
    context, sought = secretary(a), (fields.text("q") or "")[:200]
    found = (
        people.list_people(context, a, people.PeopleFilter(LISTED, q=sought)) if sought else None
    )
    return render(
        context,
        a,
        "association/desk.html",
        questions=questions.list_questions(context, a, Page(ASKED, fields.cursor())),
        changes=regrouping.list_regroupings(context, a, Page(LISTED, _older())),
        found=found.items if found else [],
        searched_for=request.args.get("for"),
    )


@secretarys_desk.action
def answer(a: str) -> None:
    context, said = secretary(a), regrouping.LinkRequest(fields.text("person"))
    person = regrouping.link_player(context, a, fields.text("player") or "", said)
    flash(_("The entry is linked to %(name)s.", name=person.name))
    let_link(context, a)


@secretarys_desk.action
def undo(a: str) -> None:
    context = secretary(a)
    regrouping.undo_regrouping(context, a, fields.whole("change") or 0)
    flash(_("The change is undone."))
    let_link(context, a)


@page(blueprint, "/a/<a>/settings")
def settings(a: str) -> str:
    context = secretary(a)
    tokens = secretaries.list_tokens(context, a, EVERYTHING).items
    valid = [each for each in tokens if not each.revoked]
    return render(context, a, "association/settings.html", tokens=valid, own=context.actor)


@settings.action
def rename(a: str) -> None:
    context, body = secretary(a), fields.given(name=fields.text("name"))
    founding.rename_association(
        context, a, load_as(founding.AssociationName, AssociationNameSchema, body)
    )
    flash(_("The settings are saved."))


@settings.action
def hand_out(a: str) -> None:
    secretaries.create_token(secretary(a), a)


@settings.action
def revoke(a: str) -> None:
    secretaries.revoke_token(
        secretary(a), a, fields.text("token") or "", cascade=fields.ticked("cascade")
    )


def _older() -> int:
    return min(max(fields.whole("older") or 0, 0), 10**9)
