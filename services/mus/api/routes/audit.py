"""Routes for keys, audits, exports, backups and erasure."""

from flask import Response

from mus.api.operations import FILE
from mus.api.queries import Rehearsal
from mus.api.replies import flattened, json_chunks
from mus.api.routing import Routes
from mus.app.core.context import RequestContext
from mus.app.core.shared_work import SharedFile
from mus.app.history import audit, backups, erasure, export
from mus.app.history.erasure import Erasure, ErasureRequest
from mus.http.responses import JSON_LINES, export_download, file_reply
from mus.rules.text import Json
from mus.schemas.audit import (
    ErasedSchema,
    ErasureSchema,
    KeySchema,
    MatchAuditSchema,
    TournamentAuditSchema,
)
from mus.schemas.backups import BackupListSchema
from mus.schemas.queries import DryRunQuery

route = Routes("audit", "Was that score right, and has anyone changed it since?")


@route("GET /key", reply=KeySchema)
def get_key(context: RequestContext) -> Json:
    """Read the public key that signs receipts and exports"""
    signer = context.service.keys.signer
    return {"algorithm": "Ed25519", "key_id": signer.key_id, "public_key": signer.public_key.hex()}


@route("GET /matches/<match>/audit", reply=MatchAuditSchema)
def audit_match(context: RequestContext, match: str) -> audit.MatchAudit:
    """Read a match's ledger of stones, its findings and its receipts"""
    return audit.audit_match(context, match)


@route("GET /tournaments/<tournament>/audit", reply=TournamentAuditSchema)
def audit_tournament(context: RequestContext, tournament: str) -> Response:
    """List every intervention by an organiser or a scorer"""
    found = audit.audit_tournament(context, tournament)
    acts = (flattened(act, "facts") for act in found.interventions)
    return file_reply(SharedFile(json_chunks(found, "interventions", acts)), "application/json")


@route("GET /tournaments/<tournament>/export", reply={JSON_LINES: FILE})
def export_tournament(context: RequestContext, tournament: str) -> Response:
    """Download the signed bundle that `mus verify` reads"""
    return export_download(export.export_tournament(context, tournament), tournament)


@route("GET /matches/<match>/export", reply={JSON_LINES: FILE})
def export_match(context: RequestContext, match: str) -> Response:
    """Download the signed bundle of a friendly, or of the tournament that a match is in"""
    return export_download(export.export_match(context, match), match)


@route("GET /backups", reply=BackupListSchema)
def list_backups(context: RequestContext) -> backups.BackupList:
    """List the automatic backups, whose files are never served (admin)"""
    return backups.list_backups(context)


@route(
    "POST /tournaments/<tournament>/players/<player>/erase",
    body=ErasureSchema,
    query=DryRunQuery,
    reply=ErasedSchema,
)
def erase_player(
    context: RequestContext, tournament: str, player: str, body: ErasureRequest, query: Rehearsal
) -> Erasure:
    """Erase a player's name for good, wherever the tournament holds it (organiser)"""
    return erasure.erase_player(context, tournament, player, body, dry_run=query.dry_run)


@route(
    "POST /matches/<match>/players/<player>/erase",
    body=ErasureSchema,
    query=DryRunQuery,
    reply=ErasedSchema,
)
def erase_player_of_match(
    context: RequestContext, match: str, player: str, body: ErasureRequest, query: Rehearsal
) -> Erasure:
    """Erase a player's name for good from a friendly (admin), or from the match's tournament"""
    return erasure.erase_player(context, match, player, body, dry_run=query.dry_run)
