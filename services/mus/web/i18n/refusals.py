"""Explain a refusal in the reader's language, down to the words and causes inside it."""

import re
from contextlib import nullcontext
from string import Formatter

from flask import Flask, request
from flask_babel import gettext as _
from marshmallow.validate import Length, OneOf, Range
from werkzeug.exceptions import HTTPException

from mus.rules.refusal import Refusal
from mus.schemas.causes import Cause, Invalid
from mus.schemas.fields import CONTROL_CHARACTERS
from mus.web.i18n.labels import labels
from mus.web.i18n.languages import colon, install, speaking
from mus.web.i18n.parameters import in_words
from mus.web.i18n.rewording import for_page


def explain(refusal: Refusal) -> str:
    with speaking(refusal.language) if refusal.language else nullcontext():
        sentence = _translated(refusal, refusal)
    return sentence[:1].upper() + sentence[1:] + ("" if sentence.endswith((".", "?")) else ".")


def explain_without_a_page(refusal: Refusal) -> str:
    """Explain it for a command, which has no application or request."""
    app = Flask(__name__)
    install(app)
    with app.test_request_context():
        return explain(refusal)


def placeholders(template: str) -> set[str]:
    return {name for _text, name, *_rest in Formatter().parse(template) if name}


def _translated(refusal: Refusal, outermost: Refusal) -> str:
    template = for_page(refusal.template, has_reason=_form_has_reason())
    params = {name: _parameter(name, refusal, outermost) for name in placeholders(template)}
    return str(_(template).format(**params))


def _form_has_reason() -> bool:
    try:
        return "reason" in request.form
    except HTTPException:  # The refusal may be that the form is too large to read.
        return False


def _parameter(name: str, refusal: Refusal, outermost: Refusal) -> str:
    if name == "cause" and isinstance(refusal.__cause__, Refusal):
        return _translated(refusal.__cause__, outermost)
    if isinstance(refusal, Invalid):
        return " ".join(dict.fromkeys(map(_labelled, refusal.causes)))
    return in_words(name, refusal.params[name], outermost)


def _labelled(cause: Cause) -> str:
    label = labels().get(cause.field)
    if label is None:
        return str(_("The page sent something that cannot be used. Load it again."))
    if stage := re.match(r"stages\[(\d+)\]", cause.path):
        label = " · ".join((_("Stage %(number)s", number=int(stage[1]) + 1), label))
    return f"{label}{colon()} {_complaint(cause)}"


def _complaint(cause: Cause) -> str:
    if cause.missing:
        return str(_("This is needed."))
    if cause.refusal:
        return explain(cause.refusal)
    if cause.message == CONTROL_CHARACTERS:
        return str(_("Remove the invisible control characters."))
    match cause.constraint:
        case Length(min=int(least), max=int(most)):
            return str(_("The length must be from %(least)s to %(most)s.", least=least, most=most))
        case Range(min=int(least), max=int(most)):
            return str(_("It must be from %(least)s to %(most)s.", least=least, most=most))
        case OneOf():
            return str(_("Choose one of those on offer."))
    return str(_("This cannot be used."))
