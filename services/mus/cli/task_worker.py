"""A program: one Celery worker, which takes one task at a time.

With `--backups` it is also the one that makes the automatic backups.
"""

import os
import sys
import warnings

from celery import signals
from celery.exceptions import SecurityWarning

from mus.app.core.right_of_way import switch_threads_sooner
from mus.app.core.service import Service
from mus.app.ops.logs import start_logging
from mus.app.ops.settings import Settings
from mus.cli.automatic_backups import LOOK_SECONDS, BackupSchedule
from mus.cli.warming import spare_the_collector
from mus.workers.celery_app import create_worker
from mus.workers.chores import Chore

# Workers share nothing but Postgres, so they have no need to hear from each other.
_OPTIONS = ["--pool=solo", "--without-gossip", "--without-mingle", "--without-heartbeat"]


def run_worker(settings: Settings, *, backups: bool = False) -> None:
    # Celery's advice to root is to pass --uid, which `mus` lacks. Tasks are JSON, never pickles.
    warnings.simplefilter("ignore", SecurityWarning)
    start_logging()
    # Celery leaves the log alone only if this signal has a receiver.
    signals.setup_logging.connect(lambda **_: None, weak=False)
    name = f"--hostname=mus-{os.getpid()}@%h"
    with Service(settings) as service:
        celery = create_worker(service, _backing_up(service) if backups else [])
        spare_the_collector()
        switch_threads_sooner()
        celery.start(["--quiet", "worker", name, *_OPTIONS])


def _backing_up(service: Service) -> list[Chore]:
    look = BackupSchedule(service).look
    return [Chore("backup", LOOK_SECONDS, look)] if service.settings.backs_up else []


if __name__ == "__main__":
    run_worker(Settings.from_environment(), backups="--backups" in sys.argv)
