"""Events to JSON and back. Old schema versions are upcast on read, never rewritten."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Generic, TypeVar

import msgspec

from mus.association import events as association_events
from mus.audit.chain import BrokenHistory, Record
from mus.rules import events as match_events
from mus.rules.commands import snake_case
from mus.rules.text import Json
from mus.tournament import events as tournament_events

E = TypeVar("E")

Upcaster = Callable[[Json], Json]


def type_name(kind: type) -> str:
    return snake_case(kind.__name__)


class Codec(Generic[E]):
    """Encodes and decodes events. `upcasters[name][0]` turns schema 1 into 2, and so on."""

    def __init__(
        self, kinds: Iterable[type[E]], upcasters: Mapping[str, Sequence[Upcaster]]
    ) -> None:
        self._upcasters = upcasters
        self.labels = {
            kind: (type_name(kind), len(upcasters.get(type_name(kind), ())) + 1) for kind in kinds
        }
        self._decoders = {label: msgspec.json.Decoder(kind) for kind, label in self.labels.items()}

    def encode(self, event: E) -> tuple[str, int, str]:
        """The event's type, schema version and body."""
        return *self.labels[type(event)], msgspec.json.encode(event).decode()

    def decode(self, record: Record) -> E:
        try:
            if decoder := self._decoders.get((record.type, record.schema)):
                return decoder.decode(record.body)
            return self._upcast(record)
        except msgspec.DecodeError as error:
            cause = f"cannot be read: {error}"
            raise BrokenHistory(record.stream, record.version, cause) from error

    def _upcast(self, record: Record) -> E:
        steps = self._upcasters.get(record.type, ())
        if not 1 <= record.schema <= len(steps):
            cause = f"is unknown to this release: {record.type}, schema {record.schema}"
            raise BrokenHistory(record.stream, record.version, cause)
        body = msgspec.json.decode(record.body)
        for step in steps[record.schema - 1 :]:
            body = step(body)
        return self._decoders[record.type, len(steps) + 1].decode(msgspec.json.encode(body))


MATCH_CODEC: Codec[match_events.Event] = Codec(match_events.EVENT_TYPES, upcasters={})
TOURNAMENT_CODEC: Codec[tournament_events.Event] = Codec(
    tournament_events.EVENT_TYPES, upcasters={}
)
ASSOCIATION_CODEC: Codec[association_events.AssociationEvent] = Codec(
    association_events.EVENT_TYPES, upcasters={}
)
