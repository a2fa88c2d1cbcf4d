from flask import Response
from werkzeug.wsgi import FileWrapper

from mus.api.operations import FILE
from mus.api.replies import download
from mus.api.routing import Routes
from mus.app import audit, erasure, exporting
from mus.app.call import Call
from mus.rules.text import Json
from mus.schemas.audit import (
    ErasedSchema,
    ErasureSchema,
    KeySchema,
    MatchAuditSchema,
    TournamentAuditSchema,
)
from mus.schemas.queries import DryRunQuery

route = Routes("audit", "Was that score right, and has anyone changed it since?")

JSON_LINES = "application/x-ndjson"


@route("GET /key", reply=KeySchema)
def get_key(call: Call) -> Json:
    """Read the public key that signs receipts and exports"""
    signer = call.service.keys.signer
    return {"algorithm": "Ed25519", "key_id": signer.key_id, "public_key": signer.public_key.hex()}


@route("GET /matches/<match>/audit", reply=MatchAuditSchema)
def audit_match(call: Call, match: str) -> Json:
    """Read a match's ledger of stones, its findings and its receipts"""
    return audit.audit_match(call, match)


@route("GET /tournaments/<tournament>/audit", reply=TournamentAuditSchema)
def audit_tournament(call: Call, tournament: str) -> Json:
    """List every intervention by the organiser"""
    return audit.audit_tournament(call, tournament)


@route("GET /tournaments/<tournament>/export", reply={JSON_LINES: FILE})
def export_tournament(call: Call, tournament: str) -> Response:
    """Download the signed bundle that `mus verify` reads"""
    return _served(exporting.export_tournament(call, tournament), tournament)


@route("GET /matches/<match>/export", reply={JSON_LINES: FILE})
def export_match(call: Call, match: str) -> Response:
    """Download the signed bundle of a friendly, or of the tournament that a match is in"""
    return _served(exporting.export_match(call, match), match)


@route(
    "POST /tournaments/<tournament>/players/<player>/erase",
    body=ErasureSchema,
    query=DryRunQuery,
    reply=ErasedSchema,
)
def erase_player(call: Call, tournament: str, player: str, body: Json, query: Json) -> Json:
    """Erase a player's name for good, wherever the tournament holds it (organiser)"""
    return erasure.erase_player(call, tournament, player, **body, **query)


@route(
    "POST /matches/<match>/players/<player>/erase",
    body=ErasureSchema,
    query=DryRunQuery,
    reply=ErasedSchema,
)
def erase_player_of_match(call: Call, match: str, player: str, body: Json, query: Json) -> Json:
    """Erase a player's name for good from a friendly (admin), or from the match's tournament"""
    return erasure.erase_player(call, match, player, **body, **query)


def _served(export: exporting.Export, name: str) -> Response:
    response = download(FileWrapper(export.file, 2**16), JSON_LINES, f"{name}.jsonl")
    response.content_length = export.size
    response.set_etag(export.digest[:32])
    return response
