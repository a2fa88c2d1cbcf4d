"""What static/witness.js asks of the server, and how a page tells it when to ask."""

from collections.abc import Iterable

import msgspec
from flask import Blueprint, Response, request

from mus.app.core.mirrored import is_mirror
from mus.app.history.witnessing import names_behind, signed_since
from mus.app.matches.queries import ServedMatch
from mus.audit.evidence import receipt_text
from mus.audit.signing import Receipt
from mus.http.requests import current_service
from mus.tournament.fixture import Fixture
from mus.tournament.state import Tournament
from mus.web.common.fields import as_whole
from mus.web.common.keyring import context_for

blueprint = Blueprint("witness", __name__)


@blueprint.get("/evidence/<scope>.json")
def evidence(scope: str) -> Response:
    """The query gives each stream with the `seq` of the phone's latest receipt."""
    held = {stream: as_whole(seq) for stream, seq in request.args.items()}
    signed = signed_since(context_for(scope), scope, held)
    return Response(msgspec.json.encode(signed), mimetype="application/json")


@blueprint.get("/evidence/<scope>/names.json")
def names(scope: str) -> Response:
    """For a warning to show. The phone must keep no name, or an erasure would not reach it."""
    found = msgspec.json.encode(
        names_behind(context_for(scope), scope, request.args.getlist("ref"))
    )
    return Response(found, mimetype="application/json", headers={"Cache-Control": "no-store"})


@blueprint.app_template_global()
def is_of_mirror() -> bool:
    """Whether the address is a mirror's. It signs nothing, so a phone has nothing to keep."""
    named = request.view_args or {}
    return is_mirror(current_service(), named.get("t") or named.get("m") or "")


@blueprint.app_template_global()
def match_mark(match: ServedMatch) -> str:
    """A `stream:mark` for `data-witness`. The phone asks about a stream when its mark changes."""
    return f"{match.id}:{match.status}{match.receipt.hash[:8] if match.receipt else ''}"


def path_marks(state: Tournament, path: Iterable[Fixture], current: ServedMatch | None) -> str:
    """The marks of a pair's page. Nothing in them moves while only others play."""
    marks = [f"{state.id}:{state.status}{len(state.revealed)}"]
    for each in path:
        if current and each.id == current.id:
            marks.append(match_mark(current))
        elif each.status != "scheduled":
            marks.append(f"{each.id}:{each.status}{each.settled_revision}")
    return " ".join(marks)


@blueprint.app_template_filter()
def as_printed(receipt: Receipt) -> str:
    return receipt_text(receipt, current_service().keys.signer.public_key)
