from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from mus.app.core.service import Service
from mus.app.projections.rebuild import rebuild_read_models
from tests.chaos import checks
from tests.chaos.evening import play_through
from tests.support.api import Api


def test_rebuilding_during_play_loses_nothing_and_fails_no_read(start_server):
    server = start_server(arguments=["--api-processes", "1"])
    with closing(Api(server.url, server.admin_token)) as api, Service(server.settings) as service:

        def rebuild_by_command(_):
            assert server.mus("rebuild").returncode == 0

        def rebuild_under_a_reader(_):
            with ThreadPoolExecutor(1) as thread:
                rebuilt = thread.submit(lambda: list(rebuild_read_models(service)))
                while not rebuilt.done():
                    for tournament in api.get("/tournaments")["items"]:
                        assert "stages" in api.fresh(f"/tournaments/{tournament['id']}/standings")
            assert not any(each.fault for each in rebuilt.result())

        rebuilds = [rebuild_by_command, *[rebuild_under_a_reader] * 4]
        evening = play_through(server, rebuilds, seed=3, halls=1)

    assert all(write.attempts == 1 for write in evening.acknowledged)
    assert [finding for check in checks.CHECKS for finding in check(evening)] == []
