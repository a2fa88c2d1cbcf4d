"""Pages whose forms post back to them, so that a refusal is shown beside what was typed."""

import secrets
from collections.abc import Callable
from typing import Any, TypeVar

from flask import Blueprint, Response, abort, g, get_flashed_messages, make_response, request
from flask.typing import ResponseReturnValue

from mus.http.statuses import status_of
from mus.rules.refusal import Refusal

View = Callable[..., ResponseReturnValue]
Action = TypeVar("Action", bound=Callable[..., ResponseReturnValue | None])


class FormPage:
    def __init__(self, show: View) -> None:
        self.show = show
        self._actions: dict[str, Callable[..., ResponseReturnValue | None]] = {}

    def action(self, act: Action) -> Action:
        """Handle the form named as the function is. Returning nothing leads back to the page."""
        self._actions[act.__name__] = act
        return act

    def answer(self, **path: Any) -> ResponseReturnValue:
        if request.method != "POST":
            return self.show(**path)
        act = self._actions.get(request.form.get("_action", "")) or abort(400)
        try:
            return act(**path) or see(request.full_path.removesuffix("?"))
        except Refusal as refusal:
            return self._refused(refusal, path)

    def _refused(self, refusal: Refusal, path: dict[str, Any]) -> Response:
        g.refusal = refusal
        shown = self.show(**path)
        if "refusal_shown" not in g:
            # Its form has gone from the page meanwhile, so the refusal goes at the top.
            g.stray_refusal = refusal
            shown = self.show(**path)
        return make_response(shown, status_of(refusal))


def page(blueprint: Blueprint, rule: str) -> Callable[[View], FormPage]:
    def register(show: View) -> FormPage:
        made = FormPage(show)
        blueprint.add_url_rule(rule, show.__name__, made.answer, methods=["GET", "POST"])
        return made

    return register


def see(address: str) -> Response:
    return Response(status=303, headers={"Location": address})


# The rest is for templates/forms.html and the layout.


def new_key() -> str:
    return secrets.token_urlsafe(12)


def enter(form: str) -> str:
    """Note which form the following fields belong to, and give its name."""
    g.form = form
    return form


def was_sent(form: str | None = None) -> bool:
    return request.method == "POST" and request.form.get("_form") == (form or g.get("form"))


def typed(name: str, otherwise: object = None) -> str:
    """What a field held when its form was sent, or else its usual value."""
    if was_sent():
        return request.form.get(name, "")
    return "" if otherwise is None else str(otherwise)


def ticked(name: str, value: object, otherwise: bool) -> bool:
    return str(value) in request.form.getlist(name) if was_sent() else otherwise


def own_refusal() -> Refusal | None:
    """The refusal that the form being rendered met with, if any."""
    if not was_sent():
        return None
    g.refusal_shown = True
    refusal: Refusal | None = g.get("refusal")
    return refusal


def notices() -> list[Any]:
    """Take the flashed notices, unless this is a background refresh, which would lose them."""
    return (
        [] if "X-Refresh" in request.headers else list(get_flashed_messages(with_categories=True))
    )
