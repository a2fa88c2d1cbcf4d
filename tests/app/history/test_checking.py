"""An uploaded export is checked in a child process, within limits and one at a time."""

import subprocess
import sys
from contextlib import ExitStack
from tempfile import SpooledTemporaryFile

import pytest

from mus.app.core.service import Service
from mus.app.history.checking.exports import check_export
from mus.app.history.checking.limits import CheckLimits
from mus.app.history.checking.turns import CheckTurn
from mus.rules.refusal import Refusal
from mus.store.checks import CheckQueue
from tests.support.sharing import local

__all__ = ["local"]


@pytest.fixture
def service(local):
    local.service.redis.connection.flushdb()
    return local.service


def checked(service, data, key=None, **limits):
    with SpooledTemporaryFile() as file:
        file.write(data)
        return check_export(service, file, key, CheckLimits(**limits))


def export_of_a_cup(local):
    cup = local.tournament(2)
    local.result(cup.matches()[0]["id"])
    local.work()
    return cup.id, local.send("GET", f"{cup.path}/export").data


def test_a_sound_export_gives_a_report_and_a_changed_one_a_fault(local):
    cup, export = export_of_a_cup(local)
    key = local.service.keys.signer.key_id
    report = checked(local.service, export, key)
    assert (report.scope, report.key_id, report.matches) == (cup, key, 1)
    fault = checked(local.service, export.replace(b'"version":2,', b'"version":3,', 1))
    assert (fault.code, fault.stream, fault.version) == ("broken_chain", cup, 2)


@pytest.mark.parametrize(
    ("limit", "code"),
    [({"memory_bytes": 1}, "check_needs_memory"), ({"report_bytes": 10}, "report_too_large")],
)
def test_a_check_that_meets_a_limit_is_refused_and_gives_up_its_turn(service, limit, code):
    with pytest.raises(Refusal) as refused:
        checked(service, b"", **limit)
    assert refused.value.code == code
    assert CheckQueue(service.redis).stay("next") == 0


@pytest.mark.parametrize(
    ("work", "limit", "code"),
    [
        ("while True: pass", {"cpu_seconds": 1}, "check_too_long"),
        ("signal.pause()", {"seconds": 1}, "check_timed_out"),
    ],
)
def test_a_check_that_never_ends_is_ended(service, tmp_path, monkeypatch, work, limit, code):
    """No known file takes for ever, so the child's first library is one that does."""
    (tmp_path / "msgspec.py").write_text(f"import signal\n{work}")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    with pytest.raises(Refusal) as refused:
        checked(service, b"", **limit)
    assert refused.value.code == code


def test_the_child_imports_none_of_the_service():
    code = "import sys, mus.app.history.checking.orders; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"flask", "numpy", "psycopg", "redis", "mus.store", "mus.app.core"} & {*loaded}


def test_processes_share_one_queue_of_a_fixed_length(service):
    with Service(service.settings) as other, ExitStack() as turns:
        first = turns.enter_context(CheckTurn(service.redis, 2, "first"))
        turns.enter_context(CheckTurn(other.redis, 2, "second"))
        with pytest.raises(Refusal, match="2 checks are already"):
            CheckTurn(service.redis, 2)
        queue = CheckQueue(other.redis)
        assert queue.stay("second") == 1
        first.__exit__()
        assert queue.stay("second") == 0


def test_the_place_of_a_dead_process_lapses_and_a_flush_leaves_the_running_check_first(service):
    queue, redis = CheckQueue(service.redis), service.redis.connection
    assert [queue.stay(ticket) for ticket in ("dead", "running", "waiting")] == [0, 1, 2]
    redis.delete("mus:checks:lease:dead")
    assert queue.stay("running") == 0
    redis.flushdb()
    queue.stay("waiting")
    assert (queue.stay("running", running=True), queue.stay("waiting")) == (0, 1)
