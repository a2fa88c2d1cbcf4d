"""Tell a tournament the time when a match's date comes, so that it calls the match to its table.

The alarms are in Postgres, so one that goes off while no worker runs is answered at the next start.
"""

import logging

from mus.app.core.context import RequestContext
from mus.app.core.handler import perform
from mus.app.core.service import Service
from mus.app.core.tournament_writer import TournamentWriter
from mus.app.core.unit_of_work import UnitOfWork
from mus.rules.refusal import Unavailable
from mus.tournament.commands import ReachTime
from mus.tournament.timetable import as_date

log = logging.getLogger(__name__)


def call_due_matches(service: Service) -> None:
    for scope in service.read_models.alarms_due(service.clock.now()):
        try:
            perform(RequestContext(service), scope, _tell_time)
        except Unavailable:
            raise
        except Exception:
            log.exception("the matches of %s could not be called", scope)


def _tell_time(unit: UnitOfWork) -> None:
    TournamentWriter(unit).decide(ReachTime(as_date(unit.now)))
