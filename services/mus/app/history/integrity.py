"""Check every stream's chain in a database, as after a restore."""

from msgspec import Struct

from mus.app.core.kinds import UnknownStream
from mus.app.core.repository import whole
from mus.app.core.service import Service
from mus.audit.chain import BrokenHistory
from mus.rules.refusal import Refusal


class Verified(Struct, frozen=True):
    streams: int
    events: int


def verify_database(service: Service) -> Verified:
    streams = events = 0
    try:
        for scope in service.streams.scopes():
            for each in service.streams.of_scope(scope):
                events += whole(
                    service.repository_of(each.stream).replay(each.stream), each
                ).version
                streams += 1
    except (BrokenHistory, UnknownStream) as error:
        raise Refusal("history_damaged", "{fault}", fault=str(error)) from error
    return Verified(streams, events)
