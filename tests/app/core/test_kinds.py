import pytest

from mus.app.core.kinds import KINDS, MATCH, TOURNAMENT, kind_of
from mus.app.history.integrity import verify_database
from mus.app.ops import health
from mus.app.projections.rebuild import rebuild_read_models
from mus.rules.refusal import Refusal
from tests.support.tampering import as_superuser


@pytest.mark.parametrize(
    ("stream", "kind"),
    [("t5k2m9xq0abc", TOURNAMENT), ("t5k2m9xq0abc-m3", MATCH), ("f5k2m9xq0abc", MATCH)],
)
def test_an_id_is_of_exactly_one_kind(stream, kind):
    assert [each for each in KINDS if each.matches(stream)] == [kind_of(stream)] == [kind]


def test_a_stream_of_an_unknown_kind_is_reported_and_never_taken_for_a_match(local, service):
    known, unknown = local.friendly()["id"], "z5k2m9xq0abc"
    as_superuser(
        service,
        "INSERT INTO streams (id, scope, version, pending_since) VALUES (%s, %s, 1, now())",
        [unknown, unknown],
    )
    local.work()
    cause = f"{unknown} is of a kind of stream that this release does not know"
    assert health.status(service).parked == {unknown: cause}
    assert {r.stream: r.fault for r in rebuild_read_models(service)} == {
        known: None,
        unknown: cause,
    }
    with pytest.raises(Refusal, match="does not know"):
        verify_database(service)
