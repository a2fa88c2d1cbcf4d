"""Check a stranger's files in the background, and keep the report for ten minutes."""

import base64
import secrets
import zlib
from collections.abc import Sequence
from contextlib import ExitStack
from hashlib import sha256
from threading import Thread
from typing import IO, Literal, NamedTuple

import msgspec
from msgspec import Raw, Struct

from mus.app.core.context import RequestContext
from mus.app.core.service import Service
from mus.app.core.slices import blocks_of, in_thread
from mus.app.history.checking.child import broken_off, descriptor_of, run_child
from mus.app.history.checking.limits import LIMITS
from mus.app.history.checking.orders import CheckOrder
from mus.app.history.checking.turns import CheckTurn, checks_away
from mus.audit.chain import framed
from mus.audit.evidence import UnreadableEvidence, read_key
from mus.audit.faults import Parameter, ReportedFault
from mus.audit.verdict import as_json
from mus.rules.refusal import Malformed, NotFound, Refusal, TooLarge
from mus.store.checks import CheckQueue, CheckReports

KEPT_SECONDS = 600
MOST_FILES = 50


class UploadedFile(NamedTuple):
    name: str
    file: IO[bytes]


class CheckRequest(NamedTuple):
    export: IO[bytes] | None
    receipts: Sequence[UploadedFile]
    key: str
    """Any text that holds the public key or its id, or none."""

    closing: ExitStack
    """Closes the files. A check that starts takes this over."""


class CheckView(Struct, frozen=True):
    id: str
    status: Literal["queued", "running", "done", "failed"]
    """A check is `done` whatever it found. One that has `failed` says nothing of the files."""

    ahead: int = 0
    report: Raw = Raw(b"null")


class _Outcome(Struct, frozen=True):
    failed: bool
    packed_report: bytes


def start_check(context: RequestContext, request: CheckRequest, address: str) -> CheckView:
    """Take a place in the queue, and leave the rest to a thread."""
    is_admin = context.grant is not None and context.grant.role == "admin"
    service, order = context.service, _order_for(request)
    check_id = _id_for(context, request)
    if (known := _view(service, check_id)) and known.status != "failed":
        return known
    if not is_admin:
        service.rates.admit_check(address)
    turn = request.closing.enter_context(CheckTurn(service.redis, LIMITS.places, check_id))
    CheckReports(service.redis).keep(check_id, b"", LIMITS.places * LIMITS.seconds + KEPT_SECONDS)
    job = service, check_id, order, turn, request.closing.pop_all()
    Thread(target=_run, args=job, name="check", daemon=True).start()
    return CheckView(check_id, "queued" if turn.ahead else "running", turn.ahead)


def get_check(context: RequestContext, check_id: str) -> CheckView:
    if view := _view(context.service, check_id):
        return view
    if not context.service.redis.answers():
        raise checks_away()
    raise NotFound("no_such_check", "there is no such report: each is kept for ten minutes")


def _order_for(request: CheckRequest) -> CheckOrder:
    if request.export is None and not request.receipts:
        raise Malformed("nothing_to_check", "give an export, receipts or both")
    if len(request.receipts) > MOST_FILES:
        raise TooLarge("too_many_files", "a check takes {most} files of receipts", most=MOST_FILES)
    try:
        key = read_key(request.key) if request.key.strip() else None
    except UnreadableEvidence as error:
        raise Malformed("not_a_key", "a key has 64 or 32 of the characters 0–9 and a–f") from error
    receipts = tuple((each.name, descriptor_of(each.file)) for each in request.receipts)
    return CheckOrder(descriptor_of(request.export) if request.export else None, key, receipts)


def _id_for(context: RequestContext, request: CheckRequest) -> str:
    """Make the report's secret, in the form that logs leave out.

    Strangers may share an idempotency key, so only one with the same files leads to the same id.
    """
    if context.idempotency_key is None:
        secret = secrets.token_bytes(20)
    else:
        texts = context.idempotency_key, request.key, *(each.name for each in request.receipts)
        files = *filter(None, [request.export]), *(each.file for each in request.receipts)
        asked = framed(*(text.encode() for text in texts), *map(digest_of, files))
        secret = context.service.keys.derive("check", asked)[:20]
    return "check_" + base64.b32encode(secret).decode().lower()


def digest_of(file: IO[bytes]) -> bytes:
    """Hash a file, and leave it at its start."""
    digest = sha256()
    for block in blocks_of(file):
        digest.update(block)
    file.seek(0)
    return digest.digest()


def _run(
    service: Service,
    check_id: str,
    order: CheckOrder,
    turn: CheckTurn,
    closing: ExitStack,
) -> None:
    with closing:
        try:
            turn.wait()
            failed, report = False, run_child(order, LIMITS, turn.keep)
        except Refusal as refusal:
            failed, report = True, _as_report(refusal)
        outcome = _Outcome(failed, in_thread(lambda: zlib.compress(report, 1)))
        CheckReports(service.redis).keep(check_id, msgspec.msgpack.encode(outcome), KEPT_SECONDS)


def _view(service: Service, check_id: str) -> CheckView | None:
    # In this order, since a check stores its report and then leaves the queue.
    ahead = CheckQueue(service.redis).place_of(check_id)
    stored = CheckReports(service.redis).kept(check_id)
    if stored:
        outcome = msgspec.msgpack.decode(stored, type=_Outcome)
        report = Raw(in_thread(lambda: zlib.decompress(outcome.packed_report)))
        return CheckView(check_id, "failed" if outcome.failed else "done", report=report)
    if ahead is not None:
        return CheckView(check_id, "queued" if ahead else "running", ahead)
    if stored is None:
        return None
    return CheckView(check_id, "failed", report=Raw(_as_report(broken_off())))


def _as_report(refusal: Refusal) -> bytes:
    params = msgspec.convert(refusal.params, dict[str, Parameter])
    return as_json(ReportedFault(refusal.detail, None, None, refusal.code, params))
