"""Routes that verify an export and receipts, of this server or of any other."""

from mus.api.operations import FILE
from mus.api.routing import Routes
from mus.app.core.context import RequestContext
from mus.app.history.checking import uploads
from mus.app.history.checking.uploads import CheckView
from mus.http.checks import check_request
from mus.http.requests import client_address
from mus.http.uploads import takes_uploads
from mus.schemas.checks import CheckSchema

route = Routes("verify", "Check a history from any server, as `mus verify` does.")

_FIELDS = {
    "export": FILE["schema"],
    "receipts": {"type": "array", "items": FILE["schema"]},
    "key": {"type": "string", "description": "The public key or its id."},
}
_FORM = {"multipart/form-data": {"schema": {"type": "object", "properties": _FIELDS}}}


@route("POST /verify", body=_FORM, reply=CheckSchema, status=202, for_strangers=True)
@takes_uploads
def start_check(context: RequestContext) -> CheckView:
    """Queue a check of an export, of receipts, or of both"""
    with check_request(pasted="pasted text") as request:
        return uploads.start_check(context, request, client_address())


@route("GET /verify/<check>", reply=CheckSchema)
def get_check(context: RequestContext, check: str) -> CheckView:
    """Read how a check stands, and for ten minutes its report"""
    return uploads.get_check(context, check)
