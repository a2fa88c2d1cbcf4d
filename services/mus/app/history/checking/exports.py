"""Verify an export while the caller waits, and other requests go on."""

from typing import IO

from mus.app.core.service import Service
from mus.app.history.checking.child import descriptor_of, run_child
from mus.app.history.checking.limits import LIMITS, CheckLimits
from mus.app.history.checking.orders import CheckOrder
from mus.app.history.checking.turns import CheckTurn
from mus.audit.verdict import Verdict, from_json


def check_export(
    service: Service, export: IO[bytes], key: str | None = None, limits: CheckLimits = LIMITS
) -> Verdict:
    """Give a `Report`, or the `ReportedFault` that is wrong with the file.

    `export` is a real or a spooled file; `seek(0)` before reading it again. A Refusal says nothing
    of the file: the queue was full, or the check met a limit. This may take minutes, so hold no
    lock or transaction meanwhile.
    """
    with CheckTurn(service.redis, limits.places) as turn:
        turn.wait()
        return from_json(run_child(CheckOrder(descriptor_of(export), key), limits, turn.keep))
