"""Make and store read models. The workers and `mus rebuild` both come through here."""

from collections.abc import Mapping
from typing import Any

from msgspec import UNSET

from mus.app.core.ids import scope_of
from mus.app.core.kinds import kind_of
from mus.app.core.mirrored import is_mirror
from mus.app.core.read_models import ReadModel
from mus.app.core.repository import Snapshot
from mus.app.core.service import Service
from mus.tournament.memo import Memo


def project(service: Service, snapshot: Snapshot[Any], memo: Memo) -> ReadModel:
    read = service.text_cache.reader(scope_of(snapshot.stream))
    return kind_of(snapshot.stream).project(snapshot.now, read, memo)


def project_changes(service: Service, snapshot: Snapshot[Any]) -> ReadModel:
    """Give what `project` would, but reuse what is unchanged since this process last made it."""
    earlier, _ = service.memos.get(snapshot.stream) or (None, 0)
    memo = Memo(earlier)
    model = project(service, snapshot, memo)
    memo.close()
    if size := sum(len(part.body) for each in model.documents.values() for part in each.parts):
        service.memos.put(snapshot.stream, (memo, size))
    return model


def store_read_models(service: Service, scope: str, models: Mapping[str, ReadModel]) -> None:
    """Store each stream's read model, and tell Redis the documents' new tags.

    The scope's lock on read models must be held, since it also orders the writes to Redis.
    """
    states = {stream: model.match_state for stream, model in models.items() if model.match_state}
    service.read_models.put_match_states(scope, states)
    revisions = {stream: model.analysed_revision for stream, model in models.items()}
    service.analyses.follow_results(scope, {m: r for m, r in revisions.items() if r is not UNSET})
    if documents := {name: d for model in models.values() for name, d in model.documents.items()}:
        service.read_models.put_documents(scope, documents)
        service.read_models.put_alarm(
            scope, None if is_mirror(service, scope) else models[scope].alarm
        )
        tags = {name: document.tag for name, document in documents.items()}
        service.redis.keep_tags(scope, tags, replace=True)
