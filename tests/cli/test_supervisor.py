"""The supervisor's own duties, shown on a program that only waits."""

import os
import shutil
import signal
import subprocess
from contextlib import contextmanager

import pytest

from mus.cli.launcher.child import Child, Program
from mus.cli.launcher.data_folder import DataFolder, LaunchRecord, RecordedChild
from mus.cli.launcher.errors import LaunchError
from mus.cli.launcher.processes import ProcessId, wait_until
from mus.cli.launcher.supervisor import supervising

IDLER = Program("Idler", ["sleep", "600"])


@contextmanager
def bystander():
    with subprocess.Popen(IDLER.command, start_new_session=True) as process:
        try:
            yield ProcessId.of(process.pid)
        finally:
            process.kill()


def leave_record(path, process):
    folder = DataFolder(path)
    children = {"Idler": RecordedChild(process, int(signal.SIGTERM), 5)}
    folder.write_record(LaunchRecord(folder.identity, process, children))


def test_a_child_that_dies_is_started_again(tmp_path):
    with supervising(tmp_path) as supervisor:
        child = supervisor.start(IDLER)
        first = child.process
        first.kill()

        assert wait_until(lambda: supervisor.revive() or child.process is not first, 30)
        assert child.is_running()
        assert supervisor.folder.read_record().children["Idler"].process.pid == child.process.pid


def test_a_child_gets_the_allocators_settings_unless_the_user_has_chosen(tmp_path):
    script = ["/bin/sh", "-c", "echo $MALLOC_ARENA_MAX $MALLOC_MMAP_THRESHOLD_"]
    log = tmp_path / "log"
    Child(Program("Echo", script, {"env": {"MALLOC_ARENA_MAX": "4"}}, log)).process.wait()

    assert log.read_text() == "4 1048576\n"


def test_a_child_that_will_not_stop_is_killed(tmp_path):
    with supervising(tmp_path) as supervisor:
        deaf = Program("Deaf", IDLER.command, stop_signal=signal.SIGCONT, patience=0.05)
        child = supervisor.start(deaf)

    assert child.process.returncode == -signal.SIGKILL
    assert not supervisor.sockets.exists()


def test_a_child_that_cannot_start_is_quoted(tmp_path):
    script = "echo 'FATAL: no room'; echo shutting down; exit 1"
    with supervising(tmp_path) as supervisor:
        child = supervisor.start(Program("Sulker", ["sh", "-c", script], log=tmp_path / "log"))

        with pytest.raises(LaunchError, match="Sulker could not start: FATAL: no room"):
            child.wait_for(lambda: False, 30)


def test_children_left_behind_are_ended_even_if_frozen(tmp_path):
    with bystander() as leftover:
        leave_record(tmp_path, leftover)
        os.kill(leftover.pid, signal.SIGSTOP)

        with supervising(tmp_path):
            assert not leftover.is_running()


def test_a_later_process_with_a_recorded_id_is_left_alone(tmp_path):
    with bystander() as stranger:
        leave_record(tmp_path, ProcessId(stranger.pid, stranger.started - 60))

        with supervising(tmp_path):
            assert stranger.is_running()


def test_starting_on_a_copied_folder_leaves_the_original_running(tmp_path):
    with supervising(tmp_path / "original") as original:
        child = original.start(IDLER)
        shutil.copytree(tmp_path / "original", tmp_path / "copy")

        with supervising(tmp_path / "copy") as copy:
            assert child.is_running()
            assert copy.sockets != original.sockets


@pytest.mark.parametrize("torn", [b"", b'{"folder": "1', b"\0" * 64])
def test_a_record_torn_by_a_power_cut_is_replaced(tmp_path, torn):
    (tmp_path / "running.json").write_bytes(torn)

    with supervising(tmp_path) as supervisor:
        assert supervisor.folder.read_record().launcher.pid == os.getpid()


def test_a_folder_is_held_once_by_whatever_name(tmp_path):
    (tmp_path / "link").symlink_to(tmp_path / "data")

    with (
        supervising(tmp_path / "data"),
        pytest.raises(LaunchError, match="already running"),
        supervising(tmp_path / "link"),
    ):
        pass
