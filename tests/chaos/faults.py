"""What goes wrong. Only the run's own `mus serve` and its descendants are ever signalled."""

import signal
import time
from contextlib import ExitStack, contextmanager, suppress
from random import Random
from typing import NamedTuple

import psutil
import psycopg
import redis

from mus.cli.launcher.processes import wait_until
from tests.chaos.bystander import Bystander
from tests.chaos.machine import has_small_disks
from tests.support.servers import PATIENCE, RunningServer


class Stage(NamedTuple):
    server: RunningServer
    bystander: Bystander
    chance: Random
    naps: tuple

    @property
    def launcher(self):
        return psutil.Process(self.server.process.pid)

    def part(self, name):
        """The launcher's own living child of that name, once there is one."""
        found = []

        def is_found():
            pid = self.server.pid_of(name)
            found[:] = [each for each in self.launcher.children() if each.pid == pid]
            return found and not _is_dead(found[0])

        assert wait_until(is_found, PATIENCE), f"{name} was not started again"
        return found[0]

    def in_mid_transaction(self, processes):
        """Freezes one of them at a moment when Postgres has a transaction of its open."""
        query = (
            "SELECT split_part(application_name, ' ', 2) FROM pg_stat_activity"
            " WHERE backend_xid IS NOT NULL OR state = 'idle in transaction'"
        )
        caught = []
        with psycopg.connect(self.server.settings.database_url, autocommit=True) as postgres:

            def at_work():
                pids = {pid for (pid,) in postgres.execute(query)}
                return [each for each in processes() if str(each.pid) in pids]

            def is_caught():
                for process in at_work():
                    process.suspend()
                    if process in at_work():
                        caught.append(process)
                        return True
                    process.resume()
                return False

            assert wait_until(is_caught, PATIENCE, every=0.002), "none was ever at work"
        return caught[0]


def kill_the_api(stage):
    _kill(_family(stage.part("API")))


def kill_an_api_process_in_mid_write(stage):
    processes = stage.part("API").children
    _kill([stage.in_mid_transaction(processes)])


def kill_a_worker_in_mid_task(stage):
    workers = [stage.part("Worker 1"), stage.part("Worker 2")]
    _kill([stage.in_mid_transaction(lambda: workers)])


def cut_the_connections_to_postgres(stage):
    """As when a pooler restarts. One of them is in the middle of a request's transaction."""
    process = stage.in_mid_transaction(stage.part("API").children)
    try:
        with psycopg.connect(stage.server.settings.database_url, autocommit=True) as postgres:
            postgres.execute(
                "SELECT pg_terminate_backend(pid) FROM pg_stat_activity"
                " WHERE datname = current_database() AND pid <> pg_backend_pid()"
            )
    finally:
        process.resume()


def flush_redis(stage):
    with redis.Redis.from_url(stage.server.settings.redis_url) as client:
        client.flushall()
        client.script_flush()


def kill_redis(stage):
    match, victim = _calm(stage), stage.part("Redis")
    with _frozen(stage.launcher):
        _kill([victim])
        stage.bystander.is_served(match, "Redis dead")


def freeze_redis(stage):
    match = _calm(stage)
    with _frozen(stage.part("Redis")):
        stage.bystander.is_served(match, "Redis frozen")


def kill_postgres(stage):
    match, victim = _calm(stage), stage.part("Postgres")
    url = stage.server.settings.database_url.encode()
    with _frozen(stage.launcher):
        victim.suspend()  # Or it could fork one more while its children are listed.
        _kill(_family(victim))
        stage.bystander.is_told_to_come_back(match)
    assert wait_until(lambda: psycopg.pq.PGconn.ping(url) == psycopg.pq.Ping.OK, PATIENCE)
    stage.bystander.is_served_again(match)


def kill_everything_at_once(stage):
    stage.launcher.suspend()
    _kill(_family(stage.launcher))
    stage.server.process.wait()
    stage.server.start()


def freeze_postgres(stage):
    match = _calm(stage)
    with _all_frozen(stage.part("Postgres")):
        stage.bystander.is_not_kept_waiting(match)
    stage.bystander.is_served_again(match)


def freeze_the_whole_server(stage):
    """As when a laptop's lid is closed."""
    match = _calm(stage)
    with _all_frozen(stage.launcher):
        time.sleep(stage.chance.choice(stage.naps))
    stage.bystander.is_served_again(match, "Whole server thawed")


def fill_the_disk(stage):
    match = _calm(stage)
    with stage.server.disk.full():
        stage.bystander.is_told_that_the_disk_is_full()
        status = stage.server.mus("status")
        assert (status.returncode, "FULL" in status.stdout) == (1, True), status
    stage.bystander.is_served_again(match, "Room on the disk again")


def set_the_clock_back(stage):
    match = _calm(stage)
    stage.server.clock.set_back(stage.chance.choice((3600, 86400)))
    stage.bystander.is_served(match, "Clock set back")
    with psycopg.connect(stage.server.settings.database_url) as postgres:
        query = "SELECT at FROM events WHERE stream = %s ORDER BY version"
        (first,), *_, (last,) = postgres.execute(query, [match])
    assert last < first, "the server's clock did not go back"


FAULTS = {
    kill_an_api_process_in_mid_write: 25,
    cut_the_connections_to_postgres: 20,
    kill_a_worker_in_mid_task: 15,
    kill_postgres: 10,
    flush_redis: 8,
    kill_the_api: 4,
    kill_redis: 4,
    freeze_redis: 4,
    set_the_clock_back: 4,
    kill_everything_at_once: 3,
    freeze_postgres: 1,
    freeze_the_whole_server: 1,
    fill_the_disk: 1,
}
"""How many of a hundred. Most strike a write; the fewest are those that are mostly waiting."""


def possible_faults():
    return [fault for fault in FAULTS if fault is not fill_the_disk or has_small_disks()]


def _calm(stage):
    """With the launcher held still, a worker that died just before would stay dead."""
    for name in ("Worker 1", "Worker 2"):
        stage.part(name)
    return stage.bystander.new_match()


def _family(process):
    return [process, *process.children(recursive=True)]


def _kill(processes):
    """All are frozen first, so that none sees another die and tidies up."""
    for number in (signal.SIGSTOP, signal.SIGKILL):
        for process in processes:
            with suppress(psutil.NoSuchProcess):
                process.send_signal(number)
    assert wait_until(lambda: all(map(_is_dead, processes)), PATIENCE)


def _is_dead(process):
    try:
        return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@contextmanager
def _all_frozen(parent):
    """Freezes a process before listing its children, so that it forks no more."""
    with ExitStack() as stack:
        with suppress(psutil.NoSuchProcess):
            stack.enter_context(_frozen(parent))
            for child in parent.children():
                stack.enter_context(_all_frozen(child))
        yield


@contextmanager
def _frozen(process):
    """Holding the launcher still keeps it from starting again what has died."""
    process.suspend()
    try:
        yield
    finally:
        with suppress(psutil.NoSuchProcess):
            process.resume()
